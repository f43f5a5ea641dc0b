import json
import subprocess
import sys

import pytest

from tests.core.checks.stories import ARTICLE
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
    assert (done.returncode, json.loads(done.stdout)) == (0, {"length": 20, "findings": []})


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
