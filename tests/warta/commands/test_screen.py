"""`warta screen`, and its accuracy on real news."""

import json
import unicodedata

import pytest
from typer.testing import CliRunner

from bench.screening_data import Scores
from core.messages import WartaError
from pipeline.news import screen_file
from tests.support.news import ASHEN, LEAK, MODEL
from tests.support.shared import shared
from warta.cli import cli

ROWS = [
    {"url": f"https://site{n}.example/a", "title": title, "summary": summary, "outlet": f"Site {n}",
     "published": f"2021-03-0{day}T10:00:00Z"}
    for n, (day, (title, summary)) in enumerate(zip((1, 1, 1, 2), [*ASHEN, LEAK], strict=True))
]  # fmt: skip


def lines(rows):
    return "\n".join(map(json.dumps, rows))


@pytest.fixture
def run(tmp_path):
    def screen(content):
        path = tmp_path / "items.jsonl"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        result = CliRunner().invoke(cli, ["screen", str(path), "--json"], catch_exceptions=False)
        return json.loads(result.stdout)

    return screen


def test_it_ranks_as_of_the_newest_item_and_stores_nothing(run, tmp_path):
    first, second = run(lines(ROWS))
    assert (len(first["urls"]), first["kind"], second["kind"]) == (3, "news", "rumour")
    assert 1 >= first["quality_score"] > second["quality_score"] > 0
    assert "Under three hours old" in second["reasons"]
    assert not (tmp_path / "home").exists()


def test_a_file_as_people_save_it_gives_the_same_result(run):
    untidy = [{name.title(): value for name, value in row.items()} for row in ROWS]
    untidy[3]["Published"] = "Tue, 02 Mar 2021 17:00:00 WIB"
    text = "\ufeff" + "\r\n\r\n".join(map(json.dumps, [*reversed(untidy), ROWS[0]])) + "\r\n"
    assert run(text) == run(lines(ROWS))
    assert run("\n") == []


def test_an_accent_reads_the_same_however_it_is_stored(run):
    def rows(*forms):
        names = (unicodedata.normalize(form, "Pokémon Café") for form in forms)
        return lines(
            row | {"title": f"{name}: {row['title']}", "outlet": name}
            for row, name in zip(ROWS, names, strict=False)
        )

    assert run(rows("NFD", "NFC", "NFD")) == run(rows("NFC", "NFC", "NFC"))


@pytest.mark.parametrize("published", [None, "2999-01-01T00:00:00Z"])
def test_a_missing_or_future_date_does_not_age_the_rest(run, published):
    odd = {"url": "https://odd.example/", "title": "Frostline review", "published": published}
    assert "Under three hours old" in run(lines([*ROWS, odd]))[1]["reasons"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lines(ROWS) + '\n{"url": "https://x.example/", "ti', "line 5: This is not a JSON object"),
        (lines([{"url": "https://x.example/"}]), 'line 1: The field "title"'),
        (lines([ROWS[0] | {"summary": 7}]), 'The field "summary"'),
        (lines([ROWS[0] | {"published": "soon"}]), '"soon" is not a clear date'),
        (lines(ROWS).encode("utf-16"), "not UTF-8"),
        ("{}\n" * (screen_file.MAX_ITEMS + 1), "over the limit"),
    ],
    ids=["cut off", "no title", "wrong type", "date", "utf-16", "too many"],
)
def test_bad_input_names_its_cause(run, content, cause):
    with pytest.raises(WartaError, match=cause):
        run(content)


@pytest.mark.parametrize(("model", "least_f1"), [(MODEL, 0.88), ("none", 0.8)])
def test_accuracy_on_two_days_of_real_news(run, monkeypatch, model, least_f1):
    monkeypatch.setenv("WARTA_EMBEDDING_MODEL", model)
    content = shared("stories.jsonl").read_bytes()
    rows, listed = list(map(json.loads, content.splitlines())), run(content)
    scores = Scores(rows, listed)
    assert sorted(url for story in listed for url in story["urls"]) == sorted(
        r["url"] for r in rows
    )
    assert scores.pairs.f1 >= least_f1
    assert scores.top[20] >= 19
    assert scores.caught.rate >= 0.9
    assert scores.lost.rate <= 0.1
