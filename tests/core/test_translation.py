"""The Indonesian catalogue has every sentence that the source shows to people, and no other."""

import ast
from io import BytesIO
from string import Formatter

import pytest
from babel.messages.extract import extract_python
from babel.messages.pofile import read_po

from core.messages import msg
from core.translation import LOCALES
from tests.support.shared import ROOT

PACKAGES = ("agents", "cache", "connectors", "core", "pages", "pipeline", "warta")
MARKERS = ("_", "msg")
CATALOGUE = LOCALES / "id" / "LC_MESSAGES" / "warta.po"


def extracted(source):
    found = extract_python(BytesIO(source), dict.fromkeys(MARKERS), (), {})
    return [(line, said[0] if isinstance(said, tuple) else said) for line, _, said, _ in found]


def templates(source):
    """Each call's line and literal, or None. Babel alone would read "a" + name as "a"."""
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.Call):
            continue
        if getattr(node.func, "id", getattr(node.func, "attr", None)) in MARKERS:
            first = node.args[0] if node.args else None
            literal = isinstance(first, ast.Constant) and isinstance(first.value, str)
            yield node.lineno, first.value if literal else None


def placeholders(text):
    return {tuple(field) for _, *field in Formatter().parse(text) if field[0] is not None}


def assert_none(faults):
    assert not faults, "\n" + "\n".join(faults)


@pytest.fixture(scope="module")
def sources():
    paths = [ROOT / "app.py", *(path for name in PACKAGES for path in (ROOT / name).rglob("*.py"))]
    return {path.relative_to(ROOT): path.read_bytes() for path in sorted(paths)}


@pytest.fixture(scope="module")
def messages(sources):
    """Each template, with one place where it is used."""
    return {
        text: f"{path}:{line}"
        for path, source in sources.items()
        for line, text in extracted(source)
        if text
    }


@pytest.fixture(scope="module")
def catalogue():
    return read_po(BytesIO(CATALOGUE.read_bytes()), abort_invalid=True)


def test_every_message_is_translated(messages, catalogue):
    done = {entry.id for entry in catalogue if entry.string and not entry.fuzzy}
    assert_none([f"{place}: {text}" for text, place in messages.items() if text not in done])


def test_no_entry_is_stale(messages, catalogue):
    assert_none([entry.id for entry in catalogue if entry.id and entry.id not in messages])


def test_translations_keep_their_placeholders(catalogue):
    assert_none(
        [
            f"{entry.id} -> {entry.string}"
            for entry in catalogue
            if entry.id and placeholders(entry.id) != placeholders(entry.string)
        ]
    )


def test_every_template_is_a_literal_that_babel_finds(sources, messages):
    assert_none(
        [
            f"{path}:{line}: {text or 'not a literal'}"
            for path, source in sources.items()
            for line, text in templates(source)
            if text not in messages
        ]
    )


@pytest.mark.parametrize("call", ["_(name)", '_(f"{n} new")', 'msg("a" + b)', "kit._(name)"])
def test_a_template_that_is_built_is_noticed(call):
    assert list(templates(call)) == [(1, None)]


def test_the_catalogue_is_sorted_and_has_one_line_for_each_text(catalogue):
    lines = CATALOGUE.read_text("utf-8").split("\n\n", 1)[1].splitlines()
    assert_none([line for line in lines if line and not line.startswith(("msgid ", "msgstr "))])
    ids = [entry.id for entry in catalogue if entry.id]
    assert ids == sorted(ids)
    assert len(ids) == sum(line.startswith("msgid ") for line in lines), "an entry is repeated"


def test_a_message_and_the_messages_inside_it_are_said_in_indonesian():
    message = msg("{stage} failed: {why}", stage=msg("Research"), why="{HTTP 500}")
    assert message.render("id") == "Riset gagal: {HTTP 500}"
    assert message.render("en") == "Research failed: {HTTP 500}"


@pytest.mark.parametrize(
    ("count", "said"), [(0, "0 drafts are"), (1, "1 draft is"), (21, "21 drafts are")]
)
def test_english_agrees_with_the_number(count, said):
    message = msg("{count} drafts are waiting for review.", count=count)
    assert str(message) == f"{said} waiting for review."
    assert message.render("id").startswith(f"{count} draf ")


def test_every_english_singular_is_in_use_and_is_said_for_one(messages):
    english = read_po(BytesIO((LOCALES / "en" / "LC_MESSAGES" / "warta.po").read_bytes()))
    for entry in filter(lambda entry: entry.id, english):
        template, (one, many) = entry.id[0], entry.string
        names = [name for name, *_ in placeholders(template)]
        assert template in messages
        for figure, form in ((1, one), ("1", one), ("1.5", many), (2, template)):
            values = dict.fromkeys(names, figure)
            assert str(msg(template, **values)) == form.format(**values)
