"""Gets the full text of a story's best articles."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from connectors.sources.articles import PartlyRead
from core.briefing.planted import without_planted_text
from core.contracts.items import RawItem
from core.contracts.research import Article
from core.facts.words import stems
from core.messages import Message, WartaError, msg
from core.text.sentences import sentence_spans

ArticleReader = Callable[[str], RawItem]

MAX_ARTICLES = 3
MAX_CHARACTERS = 40_000  # of all the articles together; about 11,000 tokens
_LEAST_CHARACTERS = 4_000  # left for each article, however long a more trusted one is


def read_best(
    articles: Sequence[Article], read_article: ArticleReader
) -> tuple[list[Article], list[Message]]:
    """The articles, and what a reviewer should know about reading them."""
    with ThreadPoolExecutor(MAX_ARTICLES) as pool:
        read = list(pool.map(lambda article: _read(article, read_article), _best(articles)))
    kept = _within_limit([article for article, _ in read])
    notes = [note for _, notes in read for note in notes]
    cut = [left for left, (whole, _) in zip(kept, read, strict=True) if left.text != whole.text]
    return kept, [*notes, *map(_cut_note, cut)]


def _within_limit(articles: Sequence[Article]) -> list[Article]:
    kept, room = [], MAX_CHARACTERS
    for place, article in enumerate(articles, 1):
        reserved = sum(min(len(later.text), _LEAST_CHARACTERS) for later in articles[place:])
        text = leading_text(article.text, room - reserved)
        cut = article.cut or text != article.text
        kept.append(article.model_copy(update={"text": text, "cut": cut}))
        room -= len(text)
    return kept


def _cut_note(article: Article) -> Message:
    return msg(
        "Only the first {count} characters of the article from {outlet} were read, since a story "
        "has room for {limit}. Look through the rest yourself.",
        count=len(article.text),
        outlet=article.outlet,
        limit=MAX_CHARACTERS,
    )


def leading_text(text: str, characters: int) -> str:
    """Cut at the end of a sentence or paragraph."""
    if len(text) <= characters:
        return text
    whole = sentence_spans(text[:characters])[:-1]
    return text[: whole[-1][1]] if whole else text[:characters] + "…"


def _best(articles: Sequence[Article]) -> list[Article]:
    """By trust, and another outlet before a second piece from the same one."""
    ranked = sorted({each.url: each for each in articles}.values(), key=lambda each: each.tier)
    outlets = [each.outlet for each in ranked]
    places = sorted(range(len(ranked)), key=lambda place: outlets[place] in outlets[:place])
    return [ranked[place] for place in places[:MAX_ARTICLES]]


def _read(article: Article, read_article: ArticleReader) -> tuple[Article, list[Message]]:
    notes: list[Message] = []
    if not article.resolved:
        try:
            article, notes = _with_pages(article, read_article)
        except WartaError as error:
            notes.append(
                msg(
                    "Only the feed's text from {outlet} was used. {cause}",
                    outlet=article.outlet,
                    cause=error.message,
                )
            )
    # Enough to show that it is too long, without searching a whole book for planted text.
    whole = leading_text(article.text, 2 * MAX_CHARACTERS)
    title, text = without_planted_text(article.title), without_planted_text(whole)
    if (title, text) != (article.title, whole):
        notes.append(
            msg(
                "The text from {outlet} gives orders to an AI model. That passage was left out.",
                outlet=article.outlet,
            )
        )
    if article.game.casefold() not in title.casefold():
        title = f"{article.game}: {title}"
    return article.model_copy(update={"title": title, "text": text}), notes


def _with_pages(article: Article, read_article: ArticleReader) -> tuple[Article, list[Message]]:
    try:
        return _with_page(article, read_article(article.url)), []
    except PartlyRead as partly:
        note = msg("{name}: {problem}", name=article.outlet, problem=partly.message)
        return _with_page(article, partly.item).model_copy(update={"cut": True}), [note]


def _with_page(article: Article, page: RawItem) -> Article:
    # Consent walls and paywalls answer 200, with text that has nothing to do with the story.
    subject = stems(f"{article.title} {article.text[:300]}")
    if len(subject & stems(page.content)) < len(subject) / 4:
        raise WartaError(msg("Its page shows something other than the article."))
    # The page shows what has since been struck out. But behind a paywall, the feed has more.
    is_teaser = len(page.content) < len(article.text) / 2
    return article.model_copy(
        update={
            "text": article.text if is_teaser else page.content,
            "published": article.published or page.published,
            "image_urls": list(dict.fromkeys([*article.image_urls, *page.image_urls])),
            "video": article.video or page.video,
            "resolved": True,
        }
    )
