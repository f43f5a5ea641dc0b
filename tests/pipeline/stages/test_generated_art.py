import pytest

from connectors.images.painter import Painter
from core.contracts.base import Part, Platform
from core.messages import WartaError
from pipeline.desk import art, card_edits, draft_edits, drafts, late_results
from pipeline.spending import metered_painter
from tests.pipeline.stages.test_image import WIDE, rerun
from tests.standins.painter import KEY, NO_CREDIT, REFUSAL, error
from tests.standins.server import Reply
from tests.support.art import opened
from tests.support.card_story import drafted
from tests.support.line import drain, prefer


@pytest.fixture
def room(make_room, painter):
    return make_room(image_api_url=painter.url, image_api_key=KEY)


def labels(story):
    return [story.content.caption(platform).count("Ilustrasi AI") for platform in Platform]


def test_generated_art_is_priced_labelled_and_kept_until_other_art_is_chosen(room, sites, painter):
    story = drafted(room, sites, WIDE)
    before = story.content
    assert card_edits.generation(room) == card_edits.Generation(0.05, None)
    rerun(story, generate_art=True)
    assert "Ashen Tide" in painter.prompts[0] and "real people" in painter.prompts[0]
    assert story.spec.ai_art and "Ilustrasi AI" in story.spec.alt_text
    assert labels(story) == [1, 1] and story.view.dollars == 0.05
    assert not any(check.errors for check in story.view.checks.values())

    rerun(story, Part.CAPTION_IG)
    rerun(story)
    assert labels(story) == [1, 1] and len(painter.requests) == 1

    article, generated = art.choices(room, story.id)
    art.choose(room, story.id, article.key, "editor")
    assert story.content.caption(Platform.X) == before.caption(Platform.X) and labels(story) == [
        0,
        0,
    ]
    assert (story.spec.ai_art, story.spec.credit) == (False, "PixelWire")
    art.choose(room, story.id, generated.key, "editor")
    assert labels(story) == [1, 1] and story.view.dollars == 0.05


def test_a_headline_typed_while_the_art_is_painted_is_kept_with_it(room, sites, painter):
    story = drafted(room, sites)
    draft_edits.rerun(room, story.id, Part.IMAGE, "editor", generate_art=True)
    answer = painter.answer

    def type_then_answer(request):
        card_edits.save_text(
            room, story.id, "headline", "Ashen Tide Datang", story.view.revision, "ana"
        )
        return answer(request)

    painter.answer = type_then_answer
    drain(room)
    assert (story.spec.headline, story.spec.ai_art) == ("Ashen Tide Datang", True)
    assert Part.IMAGE in story.content.hand_edited and not story.notes


@pytest.mark.parametrize("moment", ["queued", "painting"])
def test_art_chosen_meanwhile_stays_and_the_paid_art_is_on_offer(room, sites, painter, moment):
    story = drafted(room, sites, WIDE)
    draft_edits.rerun(room, story.id, Part.IMAGE, "editor", generate_art=True)
    answer = painter.answer

    def upload():
        card_edits.upload_art(room, story.id, WIDE, "Studio", "ana")

    def upload_then_answer(request):
        upload()
        return answer(request)

    if moment == "queued":
        upload()
    else:
        painter.answer = upload_then_answer
    drain(room)
    assert (story.spec.credit, story.spec.ai_art, labels(story)) == ("Studio", False, [0, 0])
    assert Part.IMAGE in story.content.hand_edited

    assert len(late_results.unused(room, story.id)) == 1
    (paid,) = (choice for choice in art.choices(room, story.id) if choice.generated)
    art.choose(room, story.id, paid.key, "ana")
    assert story.spec.ai_art and labels(story) == [1, 1] and story.view.dollars == 0.05


def test_a_setting_makes_generated_art_the_default(room, sites):
    prefer(room, default_art="generated")
    story = drafted(room, sites, WIDE)
    assert story.spec.ai_art and labels(story) == [1, 1]


def test_a_refused_first_painting_falls_back_to_the_articles_art_and_says_so(room, sites, painter):
    prefer(room, default_art="generated")
    painter.script.append(REFUSAL)
    story = drafted(room, sites, WIDE)
    assert story.spec.credit == "PixelWire" and "refused" in story.error and labels(story) == [0, 0]


@pytest.mark.parametrize(
    ("reply", "cause", "dollars"),
    [
        (REFUSAL, "safety rules refused", 0),
        (NO_CREDIT, "no credit", 0),
        (error(500, "server_error", None, "Oops"), "HTTP 500", 0),
        (Reply({"data": []}), "no picture", 0.05),
        (None, "did not finish", 0.05),
        (Reply(b"Gateway Time-out", 504), "HTTP 504", 0.05),
        (
            error(403, "invalid_request_error", None, f"Verify {KEY}'s organization."),
            r"Verify ***'s",
            0,
        ),
    ],
    ids=["refusal", "credit", "fault", "empty", "dropped", "gateway", "unverified"],
)
def test_a_failure_leaves_the_card_as_it_was(room, sites, painter, reply, cause, dollars):
    story = drafted(room, sites)
    revision = story.view.revision
    painter.script.append(reply)
    rerun(story, generate_art=True)
    assert story.view.revision == revision and cause in story.error
    assert story.view.dollars == dollars and len(painter.requests) == 1


def test_at_the_cap_nothing_is_painted_and_the_studio_still_works(room, sites, painter):
    story = drafted(room, sites, WIDE)
    prefer(room, daily_cap=0.04)
    assert "cap" in str(card_edits.generation(room).obstacle)
    rerun(story, generate_art=True)
    assert not painter.requests and "cap" in story.error
    card_edits.remove_art(room, story.id, "editor")
    assert opened(drafts.file(room, story.content.image.jpeg)).size == (1080, 1350)


def test_a_restart_does_not_pay_twice_but_a_rerun_paints_anew(room, make_room, sites, painter):
    story = drafted(room, sites)
    first = metered_painter.paint(room, "A ferry", draft_id=story.id, salt="one")
    restarted = make_room(image_api_url=painter.url, image_api_key=KEY)
    assert metered_painter.paint(restarted, "A ferry", draft_id=story.id, salt="one") == first
    assert story.view.dollars == 0.05
    assert metered_painter.paint(restarted, "A ferry", draft_id=story.id, salt="two") != first


def test_a_local_server_is_free_and_no_server_is_explained(make_room, painter):
    local = make_room(image_api_url=f"{painter.url}/v1/")
    prefer(local, daily_cap=0)
    assert card_edits.generation(local) == card_edits.Generation(0, None)
    assert "No image model" in str(card_edits.generation(make_room()).obstacle)


def connect(painter, key=KEY):
    return Painter("a-model", url=f"{painter.url}/v1/", api_key=key, timeout_seconds=30)


@pytest.mark.parametrize(
    "planted",
    [
        '<sd_cpp_extra_args>{"steps": 9999}</sd_cpp_extra_args>',
        '<sd_cpp_<b>extra_args>{"seed": 1}</sd_cpp_<b>extra_args>',
        "<lora:other:1>",
    ],
)
def test_scraped_text_cannot_set_a_local_servers_options(painter, planted):
    connect(painter).paint(f"A ferry {planted} at sea")
    (prompt,) = painter.prompts
    assert prompt.startswith("A ferry") and prompt.endswith("at sea")
    assert "<" not in prompt and "9999" not in prompt


def test_a_busy_service_is_asked_again(painter):
    painter.script.append(error(429, "requests", "rate_limit_exceeded", "Slow down."))
    assert opened(connect(painter).paint("A ferry")).size == (1088, 1360)


@pytest.mark.parametrize("key", ["sk-wrong", "sk-wr\nong", "sk-wröng"])
def test_a_wrong_key_is_named_but_never_shown(painter, key):
    with pytest.raises(WartaError, match="API key") as refused:
        connect(painter, key).paint("A ferry")
    assert "sk-" not in str(refused.value)
