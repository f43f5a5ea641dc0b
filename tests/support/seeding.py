"""Drafts that are ready for approval, made without running the line."""

import io
import uuid

from PIL import Image

from core.contracts.base import Platform, Status
from core.contracts.drafts import Card, DraftContent, DraftState
from core.contracts.images import CardSpec
from core.contracts.items import Tier
from core.contracts.research import Article, ResearchBrief
from pipeline.drafts.revisions import store_brief
from pipeline.store import blobs, key_values
from pipeline.store.drafts import Draft, Revision
from pipeline.store.stories import Story
from pipeline.store.tasks import Run

CREDIT = "Sumber: Studio Kabut"
SOURCE_URL = "https://kabut.example.com/ashen-tide"
ALT_TEXT = "Kapal di tengah kabut"
FIRST = (
    "Studio Kabut mengumumkan Ashen Tide, game petualangan laut tentang awak kapal yang"
    " menyusuri pulau berkabut & mencari jalan pulang sebelum badai besar menelan seluruh"
    " pelabuhan tua di ujung dunia."
)
SECOND = (
    "Pemain bisa merakit kapal sendiri, merekrut awak dari tiap pelabuhan, lalu berdagang rempah"
    f" dengan penduduk pulau yang ditemui di sepanjang perjalanan. {CREDIT}"
)
THREAD = f"{FIRST}\n\n{SECOND}"
SINGLE = f"Studio Kabut mengumumkan Ashen Tide, game petualangan laut. {CREDIT}"
CAPTION = f"Studio Kabut mengumumkan Ashen Tide, game tentang awak kapal.\n\n{CREDIT}\n#AshenTide"


def jpeg(colour="navy"):
    file = io.BytesIO()
    Image.new("RGB", (108, 135), colour).save(file, "JPEG")
    return file.getvalue()


def slide_alt_text(place):
    return f"{ALT_TEXT} {'.' * (place + 1)}"


def slide_files(count):
    return tuple(jpeg((20 * number, 200, 0)) for number in range(count))


def seed(
    room,
    x=SINGLE,
    ig=CAPTION,
    *,
    title="Ashen Tide",
    headline="Ashen Tide",
    card=None,
    slides=(),
    ai_art=False,
    sample=False,
):
    """The source says just what the captions say, so that nothing blocks them.

    `slides` are the files that follow the card.
    """
    now = room.now()
    article = Article(
        title="Ashen Tide",
        url=SOURCE_URL,
        outlet="Studio Kabut",
        tier=Tier.OFFICIAL,
        text=f"{x}\n\n{ig}",
    )
    brief = ResearchBrief(
        topic_summary=title,
        status=Status.OFFICIAL,
        key_findings=[],
        sources=[article],
        originator="Studio Kabut",
    )
    spec = CardSpec(
        headline=headline,
        category="Rilis",
        status=Status.OFFICIAL,
        alt_text=ALT_TEXT,
        ai_art=ai_art,
    )
    with room.db.write() as session:
        story = Story(title=title, summary=title, updated_at=now, sample=sample)
        run = Run(id=uuid.uuid4().hex, started_by="test", started_at=now)
        session.add_all([story, run])
        session.flush()
        draft = Draft(
            story_id=story.id,
            run_id=run.id,
            title=title,
            sample=sample,
            state=DraftState.READY,
            created_at=now,
            updated_at=now,
        )
        session.add(draft)
        session.flush()
        later = [
            Card(
                id=place + 1,
                spec=spec.model_copy(update={"kind": "point", "alt_text": slide_alt_text(place)}),
                jpeg=blobs.put(session, file, now),
            )
            for place, file in enumerate(slides)
        ]
        content = DraftContent(
            research=store_brief(room, session, brief),
            captions={Platform.X: x, Platform.INSTAGRAM: ig},
            pictures=[Card(spec=spec, jpeg=blobs.put(session, card or jpeg(), now)), *later],
        )
        session.add(
            Revision(
                draft_id=draft.id,
                number=1,
                author="test",
                by_hand=False,
                created_at=now,
                content=content,
            )
        )
    return draft.id


def prefer(room, **choices):
    preferences = room.preferences().model_copy(update=choices)
    with room.db.write() as session:
        key_values.put(session, "preferences", preferences.model_dump(mode="json"))
