import re

import typer

from core.settings import Connections, Environment, variable
from tests.support.shared import ROOT
from warta.cli import cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def variables_in(path):
    return set(re.findall(r"\b(?:WARTA|ANTHROPIC)_[A-Z0-9_]*[A-Z0-9]\b", path.read_text()))


def test_the_docs_name_every_setting_and_no_other():
    real = set(map(variable, Environment.model_fields | Connections.model_fields))
    assert variables_in(ROOT / "docs" / "settings.md") == real
    for path in [*PAGES, ROOT / ".env.example"]:
        assert variables_in(path) <= real, path


def test_the_example_env_file_works_as_it_is():
    for kind in (Environment, Connections):
        assert kind(_env_file=ROOT / ".env.example") == kind()


def test_the_docs_list_every_command():
    listed = re.findall(r"\| `warta (\w+)", (ROOT / "docs" / "command-line.md").read_text())
    assert set(listed) == set(typer.main.get_command(cli).commands)


def test_links_between_pages_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            path = page.parent / target if target else page
            assert path.exists(), (page.name, target)
            if anchor:
                headings = re.findall(r"^#+ (.+)", path.read_text(), re.MULTILINE)
                slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert anchor in slugs, (page.name, anchor)
