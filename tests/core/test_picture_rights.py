import pytest

from core.contracts.base import Status
from core.contracts.drafts import Card
from core.contracts.images import NO_ART, UPLOADED, CardSpec
from core.contracts.items import Tier
from core.contracts.research import Article
from core.picture_rights import PictureRight, picture_rights

ARTICLES = [
    Article(title="", url="", text="", outlet=outlet, tier=tier, image_urls=urls)
    for outlet, tier, urls in (
        ("PixelWire", Tier.PRESS, ["press.jpg", "shared.jpg"]),
        ("Studio Kabut", Tier.OFFICIAL, ["key.jpg", "shared.jpg"]),
        ("r/Games", Tier.COMMUNITY, ["fan.jpg"]),
    )
]


def card(origin, **said):
    spec = CardSpec(headline="", category="", status=Status.OFFICIAL, art_origin=origin, **said)
    return Card(spec=spec, jpeg="jpeg", art=None if origin in ("", NO_ART) else "art")


@pytest.mark.parametrize(
    ("picture", "provenance", "owner"),
    [
        (card("key.jpg"), "official", "Studio Kabut"),
        (card("shared.jpg"), "official", "Studio Kabut"),
        (card("press.jpg", credit="Studio Kabut"), "borrowed", "PixelWire"),
        (card("fan.jpg"), "borrowed", "r/Games"),
        (card("gone.jpg", credit="Studio Kabut"), "borrowed", "Studio Kabut"),
        (card("a-model", ai_art=True), "generated", ""),
    ],
)
def test_a_picture_belongs_to_the_source_that_carried_it(picture, provenance, owner):
    assert picture_rights([picture], ARTICLES) == [PictureRight(provenance, owner, ())]


def test_nothing_is_said_of_uploads_or_cards_with_no_art():
    assert picture_rights([card(UPLOADED, credit="Us"), card(NO_ART), card("")], ARTICLES) == []


@pytest.mark.parametrize(
    ("origins", "slides"),
    [
        (["press.jpg", "", "press.jpg"], [()]),
        (["press.jpg", "key.jpg", "", "press.jpg"], [(1, 4), (2,)]),
        ([UPLOADED, "press.jpg"], [(2,)]),
    ],
)
def test_slides_are_named_only_where_their_pictures_differ(origins, slides):
    rights = picture_rights([card(origin) for origin in origins], ARTICLES)
    assert [right.slides for right in rights] == slides
