import json
import logging
import re
import shutil
import subprocess

import httpx
import pytest
import yaml

from core.contracts.base import Stage
from tests.support.app import free_port
from tests.support.line import drafted
from tests.support.rooms import wait_for
from tests.support.shared import ROOT
from warta import logs

OPS = ROOT / "ops"
needs_prometheus = pytest.mark.skipif(not shutil.which("promtool"), reason="needs Prometheus")


@needs_prometheus
def test_the_alert_rules_pass_their_tests():
    done = subprocess.run(
        ["promtool", "test", "rules", OPS / "alerts_test.yml"], capture_output=True
    )
    assert done.returncode == 0, done


def test_every_alert_links_to_a_section_of_the_runbook():
    sections = re.findall(r"^## (.+)", (ROOT / "docs" / "runbook.md").read_text(), re.MULTILINE)
    [group] = yaml.safe_load((OPS / "alerts.yml").read_text())["groups"]
    anchors = {rule["annotations"]["runbook_url"].partition("#")[2] for rule in group["rules"]}
    assert (anchors - {"{{ $labels.stage }}"}) | set(Stage) <= {name.lower() for name in sections}


@needs_prometheus
def test_prometheus_scrapes_the_app_and_answers_every_dashboard_query(
    room,
    sites,
    start_app,
    stack,
    tmp_path,
):
    drafted(room, sites)
    app = start_app(WARTA_METRICS_TOKEN="open-sesame")
    assert httpx.get(f"{app.url}/healthz").json() == {"status": "ok"}
    assert httpx.get(f"{app.url}/metrics").status_code == 401

    config = (OPS / "prometheus.yml").read_text().replace("8501", str(app.port))
    (tmp_path / "prometheus.yml").write_text(config.replace("30s", "2s"))
    (tmp_path / "metrics-token").write_text("open-sesame")
    shutil.copy(OPS / "alerts.yml", tmp_path)
    address = f"127.0.0.1:{free_port()}"
    options = ["--config.file=prometheus.yml", "--storage.tsdb.path=data"]
    server = subprocess.Popen(["prometheus", *options, f"--web.listen-address={address}"])
    stack.callback(server.wait)
    stack.callback(server.kill)

    def query(expression):
        try:
            reply = httpx.get(f"http://{address}/api/v1/query", params={"query": expression})
        except httpx.TransportError:
            return []
        return reply.json()["data"]["result"] if reply.is_success else []

    depths = wait_for(lambda: query("warta_queue_depth"))
    assert {row["metric"]["stage"] for row in depths} == set(Stage)
    assert query("warta_drafts_awaiting_review")[0]["value"][1] == "1"
    for panel in json.loads((OPS / "grafana.json").read_text())["panels"]:
        assert query(panel["targets"][0]["expr"]), panel["title"]


@pytest.mark.parametrize(
    "leak",
    [
        "GET /me?access_token=hunter2&fields=id",
        "Authorization: Bearer hunter2",
        "postgresql://warta:hunter2@db/warta",
        "https://bucket/card.jpg?X-Amz-Signature=hunter2",
    ],
)
def test_a_secret_that_a_library_quotes_is_kept_out_of_the_log(leak):
    line = logs._as_json(None, "error", {"event": "failed", "exception": leak})
    assert "hunter2" not in line
    assert json.loads(line)["event"] == "failed"


def test_the_queue_librarys_errors_reach_our_log(room, workers, caplog):
    workers(room)
    logging.getLogger("dbos").error("a workflow failed")
    assert logging.getLogger("dbos").propagate and "a workflow failed" in caplog.text
