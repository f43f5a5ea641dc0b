"""What a well-behaved model answers each agent, built from nothing but the request."""

import re

from core.builtin_writer.findings import key_sentences
from core.builtin_writer.prose import closed, whole_headline
from core.card.headlines import pick_headline
from core.contracts.checks import CheckResult
from core.facts.status import status_of
from core.facts.words import stems
from core.text.sentences import split_sentences

_OPENERS = ("Kabar baru: ", "Info terkini: ", "Buat kamu: ")


def agent_of(schema):
    fields = schema["properties"]
    if "caption" in fields:
        return "caption_ig" if "Instagram" in schema["description"] else "caption_x"
    signs = {"key_findings": "research", "accuracy": "editor", "headline": "image"}
    signs |= {"statements": "fact_check", "slides": "slides"}
    return next((agent for field, agent in signs.items() if field in fields), "screening")


def good_reply(call):
    if "ready" in call.schema["properties"]:  # the test of a connection
        return {"ready": True}
    return _REPLIES[call.agent](call)


def _research(call):
    article = re.fullmatch(
        r"Outlet: (.*?) \(\w+\)\n.*?Title: (.*?)\n\n(.*)", call.text("article 1"), re.DOTALL
    )
    outlet, title, text = article.groups()
    quotes = key_sentences(title, text) or [title]
    conversions = call.json("conversions")

    def retold(sentence):
        words = "|".join(map(re.escape, sorted(conversions, key=len, reverse=True)))
        if not words:
            return closed(sentence)
        return closed(re.sub(rf"(?<!\w)(?:{words})(?!\w)", lambda m: conversions[m[0]], sentence))

    return {
        "key_findings": [
            {"quote": quote, "text": retold(quote), "status": status_of(quote)} for quote in quotes
        ],
        "data_points": [],
        "topic_summary": retold(whole_headline(title) or quotes[0]),
        "status": status_of(f"{title}\n{quotes[0]}"),
        "originator": outlet,
        "gaps": [],
    }


def _caption(call):
    brief = call.json("brief")
    asked = re.search(r"but not the facts: (.*)", call.user)
    instruction = asked[1].lower() if asked else ""
    shorter = re.search("short|singkat|pendek", instruction)

    previous = call.text("previous caption")
    turn = next((place + 1 for place, each in enumerate(_OPENERS) if each in previous), 0)
    label = "UPDATE: " if 'Open with "UPDATE:"' in call.user else ""
    label += {"rumour": "RUMOR: ", "report": "Menurut laporan, "}.get(brief["status"], "")
    paragraphs = [label + _OPENERS[turn % len(_OPENERS)] + brief["summary"]]

    room = 0 if shorter else 620 if call.agent == "caption_x" else 400
    for finding in brief["findings"]:
        if finding["text"] != brief["summary"] and len(finding["text"]) <= room:
            paragraphs.append(finding["text"])
            room -= len(finding["text"])
    told = " ".join(paragraphs)
    values = [each["value"] for each in brief["data_points"] if each["status"] == brief["status"]]
    if values := [value for value in values if value not in told]:
        paragraphs.append(f"Catat ya: {'; '.join(values[:4])}.")
    if brief["status"] == "rumour":
        paragraphs.append("Kabar ini belum dikonfirmasi.")
    if instruction and not shorter:
        paragraphs.append(f"Sesuai catatan: {closed(instruction)}")
    tags = "\n#BeritaGame" if call.agent == "caption_ig" else ""
    caption = "\n\n".join([*paragraphs, brief["credit"] + tags])
    return {"caption": re.sub(" ?— ?", ", ", caption)}


def _fact_check(call):
    """It finds support for whatever stands in a post, in the sentence most like it."""
    articles = [text for name, text in call.blocks.items() if name.startswith("article")]
    sentences = [s for text in articles for s in split_sentences(text.partition("\n\n")[2])]
    posts = "\n".join(text for name, text in call.blocks.items() if name != "statements")
    verdicts = []
    for number, text in call.json("statements").items():
        quote = max(sentences, key=lambda sentence: len(stems(sentence) & stems(text)))
        verdict = "supported" if text in posts else "unsupported"
        verdicts.append(
            {"number": int(number), "quotes": [quote], "problem": "", "verdict": verdict}
        )
    return {"statements": verdicts}


def judging(words, verdict, *quotes, problem=""):
    """A scripted reply: this verdict on each statement that holds `words`."""

    def reply(call):
        texts, said = call.json("statements"), _fact_check(call)
        for each in said["statements"]:
            if words in texts[str(each["number"])]:
                each.update(verdict=verdict, quotes=quotes, problem=problem)
        return said

    return reply


def _editor(call):
    scores = dict.fromkeys(("accuracy", "attribution", "hook", "natural_language"), 9)
    verdicts = _fact_check(call) if "statements" in call.schema["properties"] else {}
    return {**verdicts, "spans": [], **scores, "platform_fit": 8, "feedback": ""}


def _image(call):
    caption = re.sub("|".join(_OPENERS), "", call.text("caption"))
    headline = pick_headline(caption, "", lambda _: CheckResult(length=0, findings=[]))
    if headline is None:
        opening = caption.split("\n")[0]
        headline = opening[:52].rpartition(" ")[0].rstrip(",:;") or opening
    return {
        "headline": headline,
        "category": "BERITA",
        "alt_text": f"Kartu berita bertuliskan: {headline}",
        "image_prompt": f"A painted landscape that suggests: {headline}",
    }


def _slides(call):
    texts = [each["text"] for each in call.json("findings") if len(each["text"]) <= 200]
    return {"slides": [{"kind": "point", "body": text} for text in texts[:8]]}


def _screening(call):
    def same(a, b):
        a, b = stems(a["title"]), stems(b["title"])
        return len(a & b) > len(a | b) / 3

    if call.text("comparisons"):
        return {"judgements": []}  # it cannot tell, which leaves each case to its wording
    if call.text("pairs"):
        pairs = call.json("pairs")
        return {"verdicts": [{"pair": p["pair"], "same": same(p["a"], p["b"])} for p in pairs]}
    ratings = [
        {
            "story": story["story"],
            "score": min(10, 5 + len(story["outlets"])),
            "reason": "Menarik bagi pemain.",
            "summary": f"Ringkasan: {story['title']}",
        }
        for story in call.json("stories")
    ]
    return {"ratings": ratings}


_REPLIES = {
    "screening": _screening,
    "research": _research,
    "caption_x": _caption,
    "caption_ig": _caption,
    "editor": _editor,
    "fact_check": _fact_check,
    "image": _image,
    "slides": _slides,
}
