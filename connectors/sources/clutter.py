"""Removes what a reader would not take for the article: struck-out text and other stories."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from lxml import etree

from connectors.sources.markup import Element, remove, text_of
from core.text.urls import site_of

BLOCKS = (
    *("p", "div", "br", "hr", "li", "ul", "ol", "dt", "dd", "tr", "table", "blockquote", "pre"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "aside", "figure", "figcaption"),
)
_LONGEST_HEADLINE = 220

# These announce another story even where its link has been stripped.
_SURE = (
    r"(?:baca|lihat|simak|tonton|cek|saksikan) (?:juga|pula)(?: (?:video|artikel|berita)\w*)?"
    r"|baca (?:selengkapnya|lainnya|lagi|berikutnya)|pilihan (?:editor|redaksi)"
    r"|(?:baca |simak )?(?:artikel|berita|konten|postingan|video) (?:terkait|lainnya|rekomendasi)"
    r"|related(?: (?:articles?|stor(?:y|ies)|posts?|news|reading|content|links?|coverage))?"
    r"|read (?:more|next|also|this next)|also (?:read|see)|see also|further reading"
    r"|you (?:may|might) (?:also )?(?:like|enjoy)|recommended (?:reading|stories|articles|for you)"
)
# These do so only before a link: "Recommended: 16 GB" is part of the news.
_LIKELY = (
    r"more(?: (?:from|on|like|stories|news)\b[^:.]{0,30}(?=:|$))?|see more|recommended|trending"
    r"|up next|next|don['’]t miss|must[ -]read|icymi|watch|read"
    r"|baca|simak|tonton|terkait|rekomendasi|jangan lewatkan"
    r"|most (?:read|popular)|(?:berita |artikel )?(?:ter)?populer"
)
_COLON = r"\s*(?:[:|»›>→]+|[-–—]\s)"
_LABEL = re.compile(rf"\W*(?:(?P<sure>{_SURE})|{_LIKELY})\b(?P<colon>{_COLON})?\W*", re.IGNORECASE)
_LAST_LABEL = re.compile(
    rf"(?:(?<=[.!?”\"])\s*[(\[]?|[(\[])(?:{_SURE}|baca|read|more){_COLON}\s*$", re.IGNORECASE
)
# A whole line that stands for an advertisement, or for a video about another story.
_SLOT = re.compile(
    r"advertisement|iklan|\[gambas:.*\]|scroll to continue with content"
    r"|(?:article|story) continues (?:below|after)(?: this)?(?: ad\w*)?"
    r"|(?:simak|tonton|saksikan|lihat)(?: juga| pula)? video"
    r"(?: pilihan\b.*| ?:.*| [\"“'‘].*[\"”'’](?: di ?sini| di bawah ini| berikut)?\W*)",
    re.IGNORECASE,
)
_BOX = re.compile(
    r"related|terkait|(?:baca|lihat)[-_]?juga|read[-_]?(?:more|also|next)|also[-_]?read"
    r"|recommend|recirc|sisip|wp-embedded-content"
)
_LINK_PARAGRAPH = re.compile(r"<p>(?:<\w+>)*<a [^<>]*>(?:<\w+>)*[^<>]{30,}+(?:</\w+>)*</p>")
_STRUCK_TAG = re.compile(r"<(?i:s|del|strike)[\s>]")
_STRUCK_HINTS = ("-through", "-THROUGH", "strike", "struck")
_LABEL_END = re.compile(r":(?<=(?i:juga|uga |pula|baca|kait|pnya|ated|more|also|read|next):)")
_CLASS = re.compile(r'class="[^"]*')
_STRUCK_CLASS = re.compile(r"(?:^|[-_])(?:strike(?:[-_]?(?:through|out))?|line-through|struck)$")
_STRUCK_STYLE = re.compile(r"text-decoration[\w-]*\s*:[^;]*line-through", re.IGNORECASE)
_MAYBE_STRUCK = (
    "//del | //@style/.. | //@class[contains(., 'str') or contains(., 'line-through')]/.."
)
_LONE_CLASS = re.compile(r"(?:^|,)\s*\w*\.([\w-]+)\s*(?=,|$)")


def remove_struck(root: Element) -> int:
    """Returns how many characters were struck."""
    rules = "".join(root.xpath("//style/text()")).split("}")
    struck_rules = (rule.rpartition("{")[0] for rule in rules if _STRUCK_STYLE.search(rule))
    # A rule with more to its selector may not apply here, and true text must not be lost.
    classes = {name for selectors in struck_rules for name in _LONE_CLASS.findall(selectors)}
    removed = 0
    for element in root.xpath("//del | //body//*[@style or @class]" if classes else _MAYBE_STRUCK):
        names = element.get("class", "").split()
        if (
            element.tag == "del"
            or _STRUCK_STYLE.search(element.get("style", ""))
            or any(name in classes or _is_struck_class(name) for name in names)
        ):
            removed += len(text_of(element)) + 1  # and the space beside it
            remove(element)
    return removed


def _is_struck_class(name: str) -> bool:
    # WordPress gives a post its tags as classes, and news is often about a strike.
    return bool(_STRUCK_CLASS.search(name)) and (name == "strike" or not name.endswith("strike"))


def without_pointers(text: str) -> str:
    """For plain paragraphs, in which no link shows where another story's headline is."""
    kept, after_label = [], False
    for line in text.split("\n\n"):
        label = _LABEL.match(line)
        is_pointer = bool((label and label["sure"] and label["colon"]) or _SLOT.fullmatch(line))
        is_headline = after_label and not line.endswith((".", '"', "”"))
        after_label = bool(label and label["sure"] and label.end() == len(line))
        if len(line) > _LONGEST_HEADLINE or not (is_pointer or after_label or is_headline):
            kept.append(line)
    return "\n\n".join(kept)


def may_hold_struck(markup: str) -> bool:
    """A quick look, since most articles in a fetch are clean and a full search is slow."""
    return bool(_STRUCK_TAG.search(markup)) or any(hint in markup for hint in _STRUCK_HINTS)


def may_hold_other_stories(markup: str, text: str) -> bool:
    short = [line for line in text.split("\n\n") if len(line) <= _LONGEST_HEADLINE]
    labels = filter(None, map(_LABEL.match, short))
    return bool(
        any(label["sure"] or label["colon"] or label.end() == label.endpos for label in labels)
        or any(map(_SLOT.fullmatch, short))
        or any(_ends_in_label(text[: colon.end()][-60:]) for colon in _LABEL_END.finditer(text))
        or _BOX.search(" ".join(set(_CLASS.findall(markup))).lower())
        or _LINK_PARAGRAPH.search(markup)
    )


def _ends_in_label(text: str) -> bool:
    return bool(_LAST_LABEL.search(text) or _LABEL.fullmatch(text.rpartition("\n")[2]))


@dataclass
class _Run:
    """The text at the start of an element, or just after it."""

    element: Element
    side: str  # "text" or "tail"
    link: Element | None

    @property
    def text(self) -> str:
        return getattr(self.element, self.side) or ""

    def write(self, text: str) -> None:
        setattr(self.element, self.side, text)


@dataclass
class _Line:
    runs: list[_Run] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        return " ".join("".join(run.text for run in self.runs).split())

    @property
    def links(self) -> list[Element]:
        return [run.link for run in self.runs if run.link is not None and run.text.strip()]

    def linked_share(self, skipped: int = 0) -> float:
        """Of its text after the first `skipped` characters."""
        linked = sum(len(run.text.strip()) for run in self.runs if run.link is not None)
        return linked / max(len(self.text) - skipped, 1)

    def erase(self) -> None:
        for link in self.links:
            remove(link)  # with the other story's picture
        for run in self.runs:
            run.write("")
        self.text = ""


def remove_other_stories(root: Element, url: str) -> None:
    for box in root.xpath("//body//*[@class or @id][.//a]"):
        if _BOX.search(f"{box.get('class')} {box.get('id')}".lower()) and _is_box(box):
            remove(box)
    lines = [line for line in _lines(root) if line.text]
    for place, line in enumerate(lines):
        label = _LABEL.match(line.text)
        if label and label.end() == len(line.text):
            _remove_list(line, lines[place + 1 :], bool(label["sure"]))
        elif (label and _is_pointer(line, label)) or _is_bare_headline(line, url):
            line.erase()
        else:
            _remove_inner_pointers(line)


def _lines(root: Element) -> Iterator[_Line]:
    line, links = _Line(), [None]
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if element.tag in BLOCKS or element.tag == "td":
            yield line
            line = _Line()
        if element.tag == "a" and element.get("href"):
            links = [*links, element] if event == "start" else links[:-1]
        if event == "end" or element.tag not in ("script", "style", "title"):
            line.runs.append(_Run(element, "text" if event == "start" else "tail", links[-1]))
    yield line


def _is_box(element: Element) -> bool:
    """Links with little around them. A "read-more" wrapper may hold the rest of the article."""
    linked = sum(len(text_of(link)) for link in element.iter("a"))
    return element.find(".//h1") is None and linked > 0.3 * len(text_of(element))


def _is_pointer(line: _Line, label: re.Match[str]) -> bool:
    if label["sure"] and label["colon"] and not line.links:
        return len(line.text) <= _LONGEST_HEADLINE
    is_label = label["sure"] or label["colon"]
    return bool(is_label) and line.linked_share(label.end()) > 0.7


def _is_bare_headline(line: _Line, url: str) -> bool:
    """A paragraph that is one long link into the same site, and no sentence."""
    return (
        not line.text.endswith(".")
        and len(line.text.split()) > 6
        and line.linked_share() > 0.95
        and site_of(line.links[0].get("href", "")) in ("", site_of(url))
        and bool(line.links[0].xpath("ancestor::p[not(ancestor::li or ancestor::blockquote)]"))
    )


def _remove_list(label: _Line, following: list[_Line], is_sure: bool) -> None:
    """A label on a line of its own, and the links below it."""
    listed = list(takewhile(lambda line: line.linked_share() > 0.7, following))
    if not listed:
        return
    # A box that opens with the label may also give each story a date or a teaser.
    around = listed[0].links[0].xpath("ancestor::*[self::div or self::aside or self::section]")
    boxes = [box for box in around if is_sure and text_of(box).startswith(label.text)]
    if boxes and _is_teasers(boxes[-1]):
        remove(boxes[-1])
    for line in (label, *listed):
        line.erase()


def _is_teasers(box: Element) -> bool:
    links = {link.get("href") for link in box.iter("a")}
    return len(text_of(box)) < 300 * len(links)


def _remove_inner_pointers(line: _Line) -> None:
    """As in "… pada Maret. (Baca juga: headline) Harganya …"."""
    for place, run in enumerate(line.runs):
        if run.link is not run.element or run.side != "text":
            continue
        before = "".join(earlier.text for earlier in line.runs[:place])
        opens = _LABEL.fullmatch(before)
        label = opens if opens and opens["colon"] and opens["sure"] else _LAST_LABEL.search(before)
        if not label:
            continue
        room = label.start()
        for earlier in line.runs[:place]:
            earlier.write(earlier.text[:room])
            room -= len(earlier.text)
        remove(run.link)
        run.link.tail = re.sub(r"^\s*[)\].]*", " ", run.link.tail or "")
