"""The posts as X and Instagram will show them, with each statement marked."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from urllib.parse import quote

import streamlit as st
from markupsafe import Markup

from core.contracts.base import CAPTION_OF, Platform
from core.contracts.checks import Statement
from core.contracts.publishing import Parcel
from core.platforms.table import RULES
from core.platforms.x_links import link_spans
from core.platforms.x_text import POST_LIMIT, weighted_length
from core.preferences import Preferences
from pages import kit
from pages.kit import _, autosave
from pages.shared.pictures import picture_address
from pipeline.desk.drafts import DraftView

_TAG = re.compile(r"(?<![\w&])[#@]\w*[^\W\d]\w*")

Span = tuple[int, int, Callable[[Markup], Markup]]
Stretch = Callable[[int, int], Markup]


def preview(view: DraftView, platform: Platform, parcel: Parcel, preferences: Preferences) -> None:
    """A platform with no look of its own shows its texts, pictures and statements plainly."""
    if look := {Platform.X: _x, Platform.INSTAGRAM: _instagram}.get(platform):
        look(view, parcel, preferences)
        return
    for text in parcel.parts:
        kit.html('<p class="w-post">{text}</p>', text=text)
    _picture_grid(parcel)
    fact_chips(view, platform)


def swiped(platform: Platform, parcel: Parcel) -> list[str]:
    """The names of the pictures, where the preview shows one at a time."""
    one_at_a_time = platform is Platform.INSTAGRAM and parcel.pictures[1:]
    return [picture.jpeg for picture in parcel.pictures] if one_at_a_time else []


def _x(view: DraftView, parcel: Parcel, preferences: Preferences) -> None:
    caption, position = view.content.caption(Platform.X), 0
    with st.container(key="preview-x", gap=None):
        for number, text in enumerate(parcel.parts or [""], 1):
            # A post is a slice of the caption, to which the source's link may have been added.
            start = caption.find(text, position)
            if start < 0:
                start = caption.find(text.rpartition("\n")[0], position)
            position = start + len(text)
            with st.container(key=f"x-post-{number}", gap="xsmall"):
                length = weighted_length(text)
                fold = POST_LIMIT if length > POST_LIMIT else None
                kit.html(
                    '<div class="w-x-head">{avatar}<b>{name}</b><span>@{handle}</span>'
                    '<small>{count}</small></div><p class="w-post">{text}</p>',
                    avatar=_avatar(preferences),
                    name=preferences.outlet_name,
                    handle=preferences.x_handle,
                    count=f"{number}/{len(parcel.parts)} · {length}" if parcel.parts[1:] else "",
                    text=marked(
                        text, start, _statements(view, Platform.X), fold, list(link_spans(text))
                    ),
                )
                if number == 1:
                    _picture_grid(parcel)


def _instagram(view: DraftView, parcel: Parcel, preferences: Preferences) -> None:
    text, fold = parcel.parts[0], RULES[Platform.INSTAGRAM].opening
    start = view.content.caption(Platform.INSTAGRAM).find(text)
    with st.container(key="preview-instagram", gap=None):
        kit.html(
            '<div class="w-ig-head">{avatar}<b>{handle}</b></div>',
            avatar=_avatar(preferences),
            handle=preferences.instagram_handle,
        )
        if parcel.card:
            _slides(view, parcel)
        else:
            kit.html('<div class="w-no-card">{words}</div>', words=_("No card yet"))
        kit.html(
            '<p class="w-post"><b>{handle}</b> {text}</p>',
            handle=preferences.instagram_handle,
            text=marked(text, start, _statements(view, Platform.INSTAGRAM), fold, []),
        )


def _statements(view: DraftView, platform: Platform) -> list[Statement]:
    check = view.checks.get(CAPTION_OF[platform])
    return [each for each in check.statements if each.verdict != "no_claim"] if check else []


def fact_chips(view: DraftView, platform: Platform) -> None:
    """The same marks, where there is no preview to hold them."""
    if chips := Markup().join(mark(each, each.text) for each in _statements(view, platform)):
        kit.html('<div class="w-chips">{chips}</div>', chips=chips)


def _pictures(parcel: Parcel) -> list[dict[str, str]]:
    return [
        {
            "name": picture.jpeg,
            "url": picture_address(picture.jpeg),
            "alt": picture.alt_text or _("The card"),
        }
        for picture in parcel.pictures
    ]


def _picture_grid(parcel: Parcel) -> None:
    """One picture is shown whole. Several share one frame, which crops them as X does."""
    tiles = [kit.markup('<img src="{url}" alt="{alt}">', **each) for each in _pictures(parcel)]
    if tiles:
        kit.html('<div class="w-x-pictures">{tiles}</div>', tiles=Markup().join(tiles))


def _slides(view: DraftView, parcel: Parcel) -> None:
    words = {"previous": _("Previous slide"), "next": _("Next slide"), "alt": _("Alt text")}
    data = {"key": view.id, "pictures": _pictures(parcel), "words": words}
    autosave.mount("slides", "preview-slides", data)


def _avatar(preferences: Preferences) -> Markup:
    return kit.markup(
        '<i class="w-avatar" aria-hidden="true" style="background:{colour}">{initial}</i>',
        colour=preferences.accent_colour,
        initial=preferences.outlet_name[0].upper(),
    )


def marked(
    text: str,
    offset: int,
    statements: Sequence[Statement],
    fold: int | None,
    links: Sequence[tuple[int, int]],
) -> Markup:
    """`text` starts at `offset` in the caption, which is what `statements` point into."""
    marks = [(s.start - offset, s.end - offset, partial(mark, s)) for s in statements]
    tags = [(*span, _tag) for span in (*links, *(tag.span() for tag in _TAG.finditer(text)))]
    folded = None
    if fold is not None and len(text) > fold:  # before the word that the fold would cut
        folded = len(re.sub(r"\S+\Z", "", text[: fold + 1])) or fold

    def words(start: int, end: int) -> Markup:
        if folded is None or not start <= folded < end:
            return kit.markup("{words}", words=text[start:end])
        return kit.markup(
            '{before}<span class="w-fold" data-label="{label}"></span>{after}',
            before=text[start:folded],
            label=_("… more"),
            after=text[folded:end],
        )

    return _wrapped(0, len(text), marks, lambda start, end: _wrapped(start, end, tags, words))


def _wrapped(start: int, end: int, spans: Sequence[Span], plain: Stretch) -> Markup:
    """A stretch of the text, with each span that lies in it wrapped as the span says."""
    pieces, position = [], start
    for first, last, wrap in sorted(spans, key=lambda span: span[0]):
        first, last = max(first, start), min(last, end)
        if position <= first < last:
            pieces += [plain(position, first), wrap(plain(first, last))]
            position = last
    return Markup().join([*pieces, plain(position, end)])


def _tag(words: Markup) -> Markup:
    return kit.markup('<span class="w-tag">{words}</span>', words=words)


def mark(statement: Statement, words: str) -> Markup:
    """One tap on it shows the verdict and the source's sentence."""
    tone, label = {
        "supported": ("good", _("Supported by the source")),
        "contradicted": ("bad", _("Contradicted by the source")),
        "unsupported": ("bad", _("Not in the source.")),
        "unchecked": ("plain", _("Not checked.")),
        "no_claim": ("plain", _("It states no fact.")),
    }[statement.verdict]
    if statement.quote and statement.verdict in ("unsupported", "unchecked"):
        label = _("{verdict} The closest sentence:", verdict=label)
    return kit.markup(
        '<mark class="w-fact w-{tone}" role="button" tabindex="0" data-verdict="{label}"'
        ' data-sentence="{sentence}" data-outlet="{outlet}">{words}</mark>',
        tone="bad" if statement.has_error else tone,
        label=label,
        # The page's sanitiser drops an attribute that holds something like a closing tag.
        sentence=quote(statement.quote),
        outlet=quote(statement.outlet),
        words=words,
    )
