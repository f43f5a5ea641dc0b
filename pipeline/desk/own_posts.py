"""Writing an own post: a giveaway, a question, a sponsored post. No agent has a part in it."""

from collections.abc import Callable, Mapping, Sequence

from sqlalchemy.orm import Session

from core.card import render_card
from core.card.editing import with_art
from core.checks.fixed_hashtags import with_fixed_hashtags
from core.contracts.base import CAPTION_OF, Part, Platform, Status
from core.contracts.drafts import Card, DraftContent, DraftKind
from core.contracts.images import MAX_ALT_TEXT, MAX_SLIDES, Art, CardSpec
from core.draft_rules import value_of, with_value
from core.messages import WartaError, msg
from core.own_posts import sponsorship
from core.own_posts.fitting import uploaded_art
from core.own_posts.naming import title_of
from core.slides.words import described
from core.text.typed_values import read_text
from pipeline.desk import card_edits
from pipeline.drafts import cards
from pipeline.drafts.kept_texts import MAX_TEXT_CHARACTERS
from pipeline.drafts.revisions import changes_since, require_current, revise
from pipeline.newsroom import Newsroom
from pipeline.stages import scheduling
from pipeline.store import drafts, key_values
from pipeline.store.database import lock
from pipeline.store.drafts import Draft

_URGENCY = 0.5  # among the day's stories, whose scores run from 0 to 1

_Drawn = tuple[CardSpec, bytes, Art]
# Gives the draft's id. A blank composer makes its draft only then, so a refusal leaves none behind.
Post = Callable[[], int]


def begun_in(room: Newsroom, browser: str) -> list[int]:
    """The posts that were begun on this browser's blank composer, oldest first."""
    with room.db.read() as session:
        return list(key_values.get(session, f"composer:{browser}", []))


def begin(room: Newsroom, browser: str, turn: int, by: str) -> int:
    """The draft behind the browser's blank composer number `turn`. The first to ask makes it."""
    with room.db.write() as session:
        lock(session, "new drafts")
        begun: list[int] = key_values.get(session, f"composer:{browser}", [])
        if turn < len(begun):
            return begun[turn]
        draft = _open(room, session, by, DraftContent())
        key_values.put(session, f"composer:{browser}", [*begun, draft.id])
        return draft.id


def compose(room: Newsroom, caption: str, files: Sequence[tuple[str, bytes]], by: str) -> int:
    """A whole post, or nothing. `files` has each picture's name and bytes."""
    caption, preferences = read_text(caption, MAX_TEXT_CHARACTERS).strip(), room.preferences()
    captions = {p: with_fixed_hashtags(caption, p, preferences, keep_own=True) for p in Platform}
    drawn = _pictures_of(room, files)
    with room.db.write() as session:
        content = DraftContent(captions=captions, pictures=_stored(room, session, drawn))
        return _open(room, session, by, content).id


def copy(room: Newsroom, draft_id: int, by: str) -> int:
    """A new own post that starts from any draft's captions and pictures."""
    with room.db.write() as session:
        original = drafts.get(session, draft_id)
        content = drafts.content(session, original)
        pictures = [
            card.model_copy(update={"spec": card.spec.model_copy(update={"story_id": None})})
            for card in (cards.revived(room, session, each) for each in content.pictures)
        ]
        copied = DraftContent(
            captions=content.captions, pictures=pictures, sponsored=content.sponsored
        )
        return _open(room, session, by, copied, sample=original.sample).id


def add_pictures(room: Newsroom, post: Post, files: Sequence[tuple[str, bytes]], by: str) -> None:
    """All of them, or none."""
    _append(room, post, _pictures_of(room, files), by)


def add_card(room: Newsroom, post: Post, headline: str, sponsored: bool, by: str) -> None:
    preferences = room.preferences()
    if not (headline := " ".join(read_text(headline, MAX_ALT_TEXT).split())):
        raise WartaError(msg("Write the card's headline first."))
    spec = CardSpec(
        headline=headline,
        category=sponsorship.category(sponsored, preferences.language),
        status=Status.OFFICIAL,
        layout=preferences.layout,
    )
    _append(room, post, [_drawn(room, spec, Art())], by)


def copy_caption(
    room: Newsroom, draft_id: int, source: Platform, target: Platform, seen: int, by: str
) -> None:
    """`seen` is the revision on the editor's screen. The replaced caption stays in the history."""
    with room.db.write() as session:
        draft = _own(session, draft_id)
        changes = changes_since(session, draft, CAPTION_OF[target], seen)
        if any(each.author != by for each in changes):
            require_current(session, draft, CAPTION_OF[target], seen)
        if not (caption := drafts.content(session, draft).caption(source)).strip():
            raise WartaError(msg("The caption is empty."))
        _put_captions(room, session, draft, {target: caption}, by)


def add_fixed_hashtags(room: Newsroom, draft_id: int, by: str) -> None:
    with room.db.write() as session:
        draft, preferences = _own(session, draft_id), room.preferences()
        tagged = {
            platform: with_fixed_hashtags(caption, platform, preferences, keep_own=True)
            for platform, caption in drafts.content(session, draft).captions.items()
        }
        _put_captions(room, session, draft, tagged, by)


def set_sponsored(room: Newsroom, draft_id: int, sponsored: bool, by: str) -> None:
    """Puts the label on both captions and on every drawn card, or takes it off them."""
    language = room.preferences().language
    with room.db.write() as session:
        draft = _own(session, draft_id)
        for platform, part in CAPTION_OF.items():
            before = drafts.content(session, draft)
            caption = sponsorship.without_label(before.caption(platform))
            caption = sponsorship.with_label(caption, language) if sponsored else caption
            after = with_value(before, part, caption).model_copy(update={"sponsored": sponsored})
            if (caption, sponsored) != (before.caption(platform), before.sponsored):
                revise(room, session, draft, part, after, author=by, by_hand=True)
        pictures, revision = drafts.content(session, draft).pictures, draft.revision
    for card in pictures:
        if sponsorship.is_drawn(card.spec) and sponsorship.shows_label(card.spec) != sponsored:
            category = sponsorship.category(sponsored, language)
            card_edits.put_text(room, draft_id, "category", category, revision, by, card.id)


def _own(session: Session, draft_id: int) -> Draft:
    draft = drafts.get(session, draft_id, lock=True)
    if draft.kind is not DraftKind.OWN:
        raise WartaError(msg("Draft {id} is not an own post.", id=draft_id))
    return draft


def _open(
    room: Newsroom, session: Session, by: str, content: DraftContent, *, sample: bool = False
) -> Draft:
    run_id = scheduling.new_run(room, session, by)
    title = title_of(content, room.preferences().language)
    draft = Draft(kind=DraftKind.OWN, run_id=run_id, title=title, sample=sample)
    scheduling.open_draft(room, session, draft, _URGENCY)
    # One revision for each part, so that History can bring each back.
    for part in filter(lambda part: value_of(content, part), Part):
        now = drafts.content(session, draft).model_copy(update={"sponsored": content.sponsored})
        grown = with_value(now, part, value_of(content, part))
        revise(room, session, draft, part, grown, author=by, by_hand=True)
    return draft


def _put_captions(
    room: Newsroom, session: Session, draft: Draft, captions: Mapping[Platform, str], by: str
) -> None:
    for platform, caption in captions.items():
        content, part = drafts.content(session, draft), CAPTION_OF[platform]
        if caption != content.caption(platform):
            changed = with_value(content, part, caption)
            revise(room, session, draft, part, changed, author=by, by_hand=True)


def _pictures_of(room: Newsroom, files: Sequence[tuple[str, bytes]]) -> list[_Drawn]:
    _require_room(len(files))
    spec = CardSpec(kind="picture", headline="", category="", status=Status.OFFICIAL)
    drawn = []
    for name, file in files:
        try:
            drawn.append(_drawn(room, spec, uploaded_art(file)))
        except WartaError as error:
            raise WartaError(msg("{name}: {problem}", name=name, problem=error.message)) from None
    return drawn


def _drawn(room: Newsroom, spec: CardSpec, art: Art) -> _Drawn:
    with room.db.read() as session:
        brand = cards.brand_of(room, session)
    spec = described(with_art(spec, art, brand.language), brand.language)
    return spec, render_card(spec, brand, art.picture), art


def _stored(room: Newsroom, session: Session, drawn: Sequence[_Drawn]) -> list[Card]:
    return [cards.store_card(room, session, *each, slide_id=cards.new_slide_id()) for each in drawn]


def _append(room: Newsroom, post: Post, drawn: Sequence[_Drawn], by: str) -> None:
    draft_id = post()
    with room.db.write() as session:
        draft = _own(session, draft_id)
        pictures = [*drafts.content(session, draft).pictures, *_stored(room, session, drawn)]
        _require_room(len(pictures))
        cards.replace_pictures(room, session, draft, pictures, author=by, by_hand=True)


def _require_room(pictures: int) -> None:
    if pictures > MAX_SLIDES:
        raise WartaError(
            msg(
                "A post holds {limit} pictures at most, and that makes {count}.",
                limit=MAX_SLIDES,
                count=pictures,
            )
        )
