"""The benchmark that takes whole articles to Review."""

from bench import first_drafts
from tests.support.articles import ANNOUNCEMENT, PRICE


def test_it_reports_what_was_sent_back_and_writes_the_draft_beside_its_article(
    claude, monkeypatch, tmp_path, capsys
):
    for name, value in claude.env.items():
        monkeypatch.setenv(name, value)
    source = tmp_path / "ashen.txt"
    source.write_text(f"{ANNOUNCEMENT.title}\n{ANNOUNCEMENT.text}")
    claude.script("caption_x", {"caption": "Harga Ashen Tide US$19,99.\n\nSumber: Joypad"})

    first_drafts.main([str(tmp_path / "drafts"), f"{source}@Joypad"])

    report = capsys.readouterr().out
    assert f"ashen: {len(claude.calls())} calls" in report
    assert "caption_x sent back" in report and "US$19,99" in report
    assert "first captions sent back: 1 of 2" in report
    page = (tmp_path / "drafts" / "ashen.md").read_text()
    assert PRICE in page and "Sumber: Joypad" in page


def test_an_article_keeps_its_own_outlet_and_the_models_know_the_day(claude, monkeypatch, tmp_path):
    for name, value in claude.env.items():
        monkeypatch.setenv(name, value)
    source = tmp_path / "ashen.txt"
    source.write_text(f"{ANNOUNCEMENT.title}\n{ANNOUNCEMENT.text}\n\nPublished by Joypad Daily.\n")

    first_drafts.main([str(tmp_path / "drafts"), str(source)])

    calls = {call.agent: call for call in reversed(claude.calls())}
    brief = calls["caption_x"].json("brief")
    assert "Joypad Daily" in brief["credit"]
    assert brief["today"] in calls["research"].user
    assert brief["today"] == calls["editor"].json("story")["today"]
