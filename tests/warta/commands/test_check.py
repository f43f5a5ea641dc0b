import json
import subprocess
import sys

import pytest

from tests.core.checks.stories import ARTICLE
from tests.standins.model_replies import judging
from warta.cli import main


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    def run(caption, *options, source=ARTICLE):
        for name, content in (("caption.txt", caption), ("source.txt", source)):
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        command = ["warta", "check", "--platform", "x", "--source", "source.txt", "caption.txt"]
        monkeypatch.setattr(sys, "argv", [*command, *options])
        with pytest.raises(SystemExit) as ended:
            main()
        return subprocess.CompletedProcess(command, ended.value.code, *capsys.readouterr())

    return run


def test_a_sound_caption_as_notepad_saves_it(check):
    done = check("\ufeffAshen Tide\r\ndi PS5 🎮\r\n", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["length"], report["findings"]) == (0, 20, [])


def test_an_error_exits_with_one(check):
    done = check("Ashen Tide dijual US$39,99.", "--json")
    [finding] = json.loads(done.stdout)["findings"]
    assert (done.returncode, finding["layer"], finding["severity"]) == (1, "content", "error")
    assert "US$39,99" in finding["message"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [(b"", "is empty"), (b"Pok\xe9mon", "not UTF-8"), (b"a" * 500_001, "larger than")],
    ids=["empty", "latin-1", "large"],
)
def test_a_bad_source_file_is_named(check, source, cause):
    done = check("Ashen Tide", source=source)
    assert done.returncode == 1
    assert "source.txt" in done.stderr
    assert cause in done.stderr


def test_without_a_model_only_the_sources_own_sentence_is_supported(check):
    own = "It costs $29.99 and has passed 1.5 million wishlists."
    done = check(f"{own} Harganya US$29,99. #AshenTide", "--json")
    assert json.loads(done.stdout)["statements"] == [
        {"text": own, "verdict": "supported", "quote": own},
        {"text": "Harganya US$29,99.", "verdict": "unchecked", "quote": own},
        {"text": "#AshenTide", "verdict": "no_claim", "quote": ""},
    ]
    assert done.returncode == 0


def test_meaning_needs_a_model(check):
    done = check("Ashen Tide", "--meaning")
    assert done.returncode == 1
    assert "needs a model" in done.stderr


@pytest.mark.parametrize(
    ("verdict", "quote", "shown", "code"),
    [
        ("supported", "has passed 1.5 million wishlists", "supported", 0),
        ("contradicted", "has passed 1.5 million wishlists", "contradicted", 1),
        ("supported", "has sold 1.5 million copies", "unchecked", 1),
    ],
)
def test_meaning_asks_the_model(check, claude, monkeypatch, verdict, quote, shown, code):
    for name, value in claude.env.items():
        monkeypatch.setenv(name, value)
    claude.always("fact_check", judging("1,5 juta", verdict, quote))
    done = check("Ashen Tide sudah tembus 1,5 juta.", "--meaning", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["statements"][0]["verdict"]) == (code, shown)
    assert [finding["layer"] for finding in report["findings"]] == ["content"] * code
