"""What is true in a brief reaches the writer, with its subject and its age."""

import pytest

from core.contracts.base import Platform, Status
from tests.support.articles import (
    ANNOUNCEMENT,
    DATE,
    LEAK,
    PRICE,
    article,
    brief_of,
    caption_of,
    checker,
)


def finding(quote, text):
    return {"quote": quote, "text": text, "status": "official"}


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Ashen Tide has a new harbour.", "Pada Desember 2026, Ashen Tide mendapat pelabuhan."),
        ("Ashen Tide runs on Win and Mac.", "Ashen Tide tersedia di Windows dan Mac."),
    ],
)
def test_a_finding_that_code_only_doubts_is_kept(claude, writer, source, text):
    claude.script("research", {"key_findings": [finding(source, text)], "topic_summary": text})
    brief = brief_of(article("Ashen Tide news", source), writer=writer)
    assert [each.text for each in brief.key_findings] == [text]
    assert len(claude.calls()) == 1


def test_a_brief_that_loses_its_first_finding_is_asked_for_again(claude, writer):
    rest = finding(DATE, "Rilisnya 12 Februari 2027.")
    wrong, right = (finding(PRICE, f"Ashen Tide dijual US${n},99.") for n in (19, 29))
    claude.script("research", {"key_findings": [wrong, rest]}, {"key_findings": [right, rest]})
    assert brief_of(ANNOUNCEMENT, writer=writer).key_findings[0].text == right["text"]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Studio Kabut menyatakan tidak mengomentari rumor.", Status.OFFICIAL),
        ("Studio Kabut declined to comment.", Status.OFFICIAL),
        ("Sekuelnya kabarnya digarap, tetapi Studio Kabut menolak berkomentar.", Status.RUMOUR),
        ("Studio Kabut sedang menggarap sekuelnya.", Status.RUMOUR),
    ],
)
def test_a_refusal_to_comment_on_a_rumour_is_no_rumour(claude, writer, text, status):
    quote = "Studio Kabut told us that it does not comment on rumours."
    claude.script("research", {"key_findings": [finding(quote, text)]})
    brief = brief_of(article(LEAK.title, f"{LEAK.text} {quote}"), writer=writer)
    assert (brief.status, brief.key_findings[0].status) == (Status.RUMOUR, status)


def test_a_value_that_tells_the_writer_nothing_is_no_data_point(claude, writer):
    quote = "Kupon Rp30.000 berlaku untuk belanja minimal Rp250.000, dan ongkosnya Rp9.000."
    text = "Ada kupon Rp30.000 untuk belanja minimal Rp250.000."
    claude.script("research", {"key_findings": [finding(quote, text)], "data_points": []})
    brief = brief_of(article("Kupon Ashen Tide", quote), writer=writer)
    assert [each.value for each in brief.data_points] == ["Rp30.000"]


@pytest.mark.parametrize(
    "line", ["{} Maret: Ashen Tide", "- {} Maret: Ashen Tide", "March {}: Tide"]
)
def test_a_dated_list_does_not_repeat_itself(line):
    caption = "\n".join(line.format(day) for day in (4, 9, 16))
    found = checker(brief_of(ANNOUNCEMENT), Platform.INSTAGRAM)(caption).findings
    assert "repeated_opener" not in [each.code for each in found]


def test_the_writer_has_the_subject_and_the_date_that_the_findings_lack(claude, writer):
    claude.script("research", {"key_findings": [finding(PRICE, "Harganya US$29,99.")]})
    caption_of(brief_of(ANNOUNCEMENT, writer=writer), Platform.X, writer)
    given = claude.calls()[1].json("brief")
    assert (given["headline"], given["published"]) == (ANNOUNCEMENT.title, "2026-12-20")


def test_a_date_is_not_given_the_time_of_another_event(claude, writer):
    source = "Update hadir pada 6 Januari 2027, setelah pemeliharaan pukul 05.00 hingga 10.00 WIB."
    point = {"quote": source, "claim": "rilis", "value": "6 Januari 2027", "status": "official"}
    claude.script("research", {"key_findings": [finding(source, source)], "data_points": [point]})
    brief = brief_of(article("Update Ashen Tide", source), writer=writer)
    assert [each.value for each in brief.data_points if each.claim == "rilis"] == ["6 Januari 2027"]
