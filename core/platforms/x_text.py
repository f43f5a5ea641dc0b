"""Text as X counts it, and how one caption becomes a thread."""

import re
import unicodedata
from collections.abc import Callable, Iterator

import regex

from core.platforms.x_links import link_spans
from core.text.sentences import Span, paragraph_spans, sentence_spans

_Cut = Callable[[str], list[Span]]

POST_LIMIT = 280
PREMIUM_LIMIT = 25_000
WIDOW_CHARACTERS = 60
_LINK_WEIGHT = 23

_PICTURE = r"\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}\U000e0020-\U000e007f]*+"
# © and ® are plain characters unless a selector asks for the picture.
EMOJI = regex.compile(
    rf"[0-9#*]\ufe0f?\u20e3|\p{{Regional_Indicator}}{{2}}"
    rf"|(?![©®](?!\ufe0f)){_PICTURE}(?:\u200d{_PICTURE}){{0,3}}"
)
_HEAVY = re.compile("[^\u0000-\u10ff\u2000-\u200d\u2010-\u201f\u2032-\u2037]")


def find_urls(text: str) -> list[str]:
    return [text[start:end] for start, end in link_spans(text)]


def weighted_length(text: str) -> int:
    text = unicodedata.normalize("NFC", text)
    length = position = 0
    for start, end in link_spans(text):
        length += _plain_length(text[position:start]) + _LINK_WEIGHT
        position = end
    return length + _plain_length(text[position:])


def _plain_length(text: str) -> int:
    if text.isascii():
        return len(text)
    rest, emoji = EMOJI.subn("", text)
    return 2 * int(emoji) + len(rest) + len(_HEAVY.findall(rest))


def split_thread(text: str, *, premium: bool, link: str | None = None) -> list[str]:
    """The posts for a caption. Only white space between posts is dropped."""
    text = text.strip()
    if not text:
        return []
    link = None if link in find_urls(text) else link
    if premium:
        return _with_link([text], link, PREMIUM_LIMIT)
    # Each post is billed, so paragraphs stay whole only where that costs no further post.
    threads = (_thread(text, cuts) for cuts in (_CUTS, _CUTS[1:]))
    return min((_with_link(posts, link, POST_LIMIT) for posts in threads), key=len)


def split_at_paragraphs(text: str) -> list[str]:
    """A post for each paragraph. One of nothing but hashtags joins the post before, if it fits."""
    posts: list[str] = []
    for start, end in paragraph_spans(text):
        paragraph = text[start:end]
        together = "\n\n".join([*posts[-1:], paragraph])
        only_tags = all(word.startswith("#") for word in paragraph.split())
        if only_tags and weighted_length(together) <= POST_LIMIT:
            posts[-1:] = [together]
        else:
            posts.append(paragraph)
    return posts


def ending_with(posts: list[str], link: str, *, premium: bool) -> list[str]:
    if not posts or any(link in find_urls(post) for post in posts):
        return posts
    return _with_link(posts, link, PREMIUM_LIMIT if premium else POST_LIMIT)


def one_post_limit(*, with_link: bool) -> int:
    return POST_LIMIT - (_LINK_WEIGHT + 1 if with_link else 0)


def _with_link(posts: list[str], link: str | None, limit: int) -> list[str]:
    if not link:
        return posts
    last = f"{posts[-1]}\n{link}"
    return [*posts[:-1], last] if weighted_length(last) <= limit else [*posts, link]


def _thread(text: str, cuts: tuple[_Cut, ...]) -> list[str]:
    spans = _without_widow(text, list(_pack(text, (0, len(text)), cuts)))
    return [text[start:end] for start, end in spans]


def _pack(text: str, span: Span, cuts: tuple[_Cut, ...]) -> Iterator[Span]:
    """Fills posts with the largest pieces that fit, cutting finer only those that do not."""

    def fits(start: int, end: int) -> bool:
        return weighted_length(text[start:end]) <= POST_LIMIT

    if not cuts or fits(*span):
        yield span
        return
    post: Span | None = None
    for start, end in cuts[0](text[span[0] : span[1]]):
        for piece in _pack(text, (span[0] + start, span[0] + end), cuts[1:]):
            if post and fits(post[0], piece[1]):
                post = (post[0], piece[1])
                continue
            if post:
                yield post
            post = piece
    if post:
        yield post


def _without_widow(text: str, posts: list[Span]) -> list[Span]:
    """A last post of only the credit and hashtags takes a paragraph or sentence along."""
    if len(posts) < 2 or posts[-1][1] - posts[-1][0] > WIDOW_CHARACTERS:
        return posts
    (start, end), last_end = posts[-2], posts[-1][1]
    for cut in _CUTS[:2]:
        pieces = [(start + first, start + last) for first, last in cut(text[start:end])]
        if pieces[1:] and weighted_length(text[pieces[-1][0] : last_end]) <= POST_LIMIT:
            return [*posts[:-2], (start, pieces[-2][1]), (pieces[-1][0], last_end)]
    return posts


def _sentences(text: str) -> list[Span]:
    """The number of a list's item stays with the item."""
    spans: list[Span] = []
    for start, end in sentence_spans(text):
        numbered = spans and re.fullmatch(r"\d{1,2}\.", text[slice(*spans[-1])])
        spans.append((spans.pop()[0] if numbered else start, end))
    return spans


def _matches(pattern: str) -> _Cut:
    compiled = regex.compile(pattern)
    return lambda text: [found.span() for found in compiled.finditer(text) if found[0].strip()]


_CUTS = (
    paragraph_spans,
    _sentences,
    _matches(r"\S++"),
    _matches(r"\X"),
    _matches(r"."),  # a letter under hundreds of accents
)
