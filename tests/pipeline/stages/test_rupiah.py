"""The official price on Steam, and conversions at the saved rate."""

import json
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from agents import store_price
from connectors.steam_store import SteamStore
from core.checks import CheckContext, check_caption
from core.contracts.base import CAPTION_OF, Platform, Status
from core.contracts.items import FetchOrder, PastedText, Tier
from core.contracts.research import Article, ResearchBrief
from core.preferences import Preferences
from pipeline.desk import drafts, review, runs, settings
from tests.standins.server import Reply
from tests.support.line import drafted, drain, prefer, step

TODAY = date(2027, 1, 5)
RATE = Preferences(rupiah_rate=16_250, rupiah_rate_date=TODAY)
NEWS = "Ashen Tide is out now\nStudio Kabut has released Ashen Tide on PC. The game costs $29.99."


def price_of(store, headline, text, url="https://example.org/a"):
    lead = Article(title=headline, url=url, outlet="PixelWire", tier=Tier.PRESS, text=text)
    brief = ResearchBrief(
        topic_summary="", status=Status.REPORT, key_findings=[], sources=[lead], originator=""
    )
    return store_price.run(brief, SteamStore(store.url), TODAY)


def draft_of(room, text=NEWS):
    order = FetchOrder(text=PastedText(text=text, outlet="PixelWire"))
    run_id = runs.fetch(room, order, "editor", draft_top=1)
    drain(room)
    return drafts.view(room, runs.drafted(room, run_id)[0])


def test_only_a_game_of_exactly_that_name_gives_a_price(steam_store):
    for name in ("ASHEN TIDE™", "Ashen Tide Soundtrack", "Ashen Tide: Low Water", "Ashen Tide Ebb"):
        steam_store.sell(name)
    for name in ("Moth", "Twin", "Twin", "Orbit 2", "Stock"):
        steam_store.sell(name)
    rows = [
        ("Ashen Tide is out now", "The puzzler Ashen Tide is out.", "ASHEN TIDE"),
        ("Studio Kabut Launches Ashen Tide® Today", "Ashen Tide® is out.", "ASHEN TIDE"),
        ("Ashen Tide: Low Water is out", "Ashen Tide: Low Water is out.", "Ashen Tide: Low Water"),
        ("Orbit 2 Gets A Patch", "A patch for Orbit 2 is out.", "Orbit 2"),
        ("Orbit gets a patch", "A patch for Orbit is out.", None),
        ("Ashen Tide 2 announced", "It follows Ashen Tide.", None),
        ("Ashen Tide II announced", "It follows Ashen Tide.", None),
        ("Ashen Tide: High Noon announced", "It follows Ashen Tide.", None),
        ("Ashen Tide Nightfall Gets A Date", "Ashen Tide goes on in Nightfall.", None),
        ("Ashen Tide Ebb Gets A Date", "It follows Ashen Tide.", None),
        ("Ashen Tide sequel announced", "It follows Ashen Tide.", None),
        ("Ashen Tide's first DLC is out", "It adds to Ashen Tide.", None),
        ("Ashen Tide demo is out", "Try Ashen Tide today.", None),
        ("Ashen Tide movie finds its star", "It adapts Ashen Tide.", None),
        ("Ashen Tide crosses over with Moth", "Ashen Tide meets Moth.", None),
        ("Twin is out now", "The puzzler Twin is out.", None),
        ("Consoles Are Back In Stock", "Stock is short, but they are in stock.", None),
    ]
    found = [price_of(steam_store, headline, text) for headline, text, _ in rows]
    assert [price and price.game for price in found] == [game for *_, game in rows]


def test_what_is_not_on_sale_in_rupiah_gives_no_price(steam_store):
    unsold = [{"is_free": True}, {"release_date": {"coming_soon": True}}, {"currency": "USD"}]
    unsold += [{"price_overview": None}, {"type": "dlc"}]
    for details in unsold:
        steam_store.apps.clear()
        steam_store.sell("Moth", **details)
        assert price_of(steam_store, "Moth is out", "Moth is out.") is None, details
    for body in ({"1000": {"success": False}}, {"1000": {"success": True, "data": []}}, b"null"):
        steam_store.instead["/api/appdetails"] = Reply(body)
        assert price_of(steam_store, "Moth is out", "Moth is out.") is None


def test_a_games_own_page_needs_no_name(make_room, steam_store, sites):
    app = steam_store.sell("Moth", 124_500, usual=249_000)
    post = {"gid": 1, "title": "Patch 3", "url": f"{sites.url}/post", "feed_type": 1}
    post |= {"date": datetime.now(UTC).timestamp()}
    post["contents"] = "[p]This patch adds a new forest map and fixes a crash in the menu.[/p]"
    feed = sites.serve("/news", json.dumps({"appnews": {"appid": app, "newsitems": [post]}}))
    room = make_room(steam_store_url=steam_store.url)
    run_id = runs.fetch(room, FetchOrder(addresses=[feed]), "editor", draft_top=1)
    while step(room, "scrape") or step(room, "screen") or step(room, "research"):
        pass  # the card would fetch Steam's art
    brief = drafts.view(room, runs.drafted(room, run_id)[0]).brief
    assert brief.data_points[-1].value == "Rp124.500 (diskon 50% dari Rp249.000)"


@pytest.mark.parametrize("with_model", [False, True])
def test_captions_give_the_official_price_and_no_conversion(
    make_room, steam_store, claude, with_model
):
    steam_store.sell("Ashen Tide", 124_500, usual=249_000)
    room = make_room(steam_store_url=steam_store.url, **(claude.settings if with_model else {}))
    prefer(room, rupiah_rate=16_250, rupiah_rate_date=room.now().date())
    view = draft_of(room)
    point = view.brief.data_points[-1]
    assert point.source.endswith("/app/1000/") and str(room.now().year) in point.quote
    for platform in Platform:
        caption = view.content.caption(platform).replace(",", ".")
        assert "Rp124.500" in caption and "Rp487" not in caption
        assert with_model or view.checks[CAPTION_OF[platform]].verdict == "PASS"
    assert review.blockers_of(room, view.id, list(Platform)) == []


def test_a_dead_store_costs_one_wait_and_samples_never_ask(
    make_room, steam_store, sites, monkeypatch
):
    monkeypatch.setattr("connectors.steam_store.DEADLINE_SECONDS", 0.3)
    steam_store.instead["/api/storesearch/"] = lambda: steam_store.closing.wait() and None
    room = make_room(steam_store_url=steam_store.url)
    runs.fetch(room, FetchOrder(sample=True), "editor", draft_top=1)
    drain(room)
    assert drafts.recent(room) and steam_store.requests == []
    views = [drafts.view(room, draft_id) for draft_id in drafted(room, sites, 2)]
    assert [(view.state, view.brief.price) for view in views] == [("ready", None)] * 2
    assert len(steam_store.requests) == 1


@pytest.mark.parametrize(
    ("words", "codes"),
    [
        ("US$29,99 (sekitar Rp487.000)", []),
        ("sekitar Rp490 ribu", []),
        ("sekitar Rp487.000 dengan kurs Rp16.250", []),
        ("sekitar Rp487.000 hingga Rp1,14 juta", []),
        ("Rp487.000", ["lost_bound"]),
        ("sekitar Rp450.000", ["unsupported_price"]),
        ("sekitar Rp450.000 menurut kurs", ["unsupported_price"]),
        ("US$69,99 (sekitar Rp487.000)", ["unsupported_price"]),
    ],
)
def test_only_a_right_conversion_with_its_sekitar_passes(words, codes):
    context = CheckContext.of_text(f"{NEWS} A bundle costs $69.99.", RATE)
    result = check_caption(f"Harga Ashen Tide {words}.", Platform.X, replace(context, today=TODAY))
    assert [error.code for error in result.errors] == codes


def test_the_rate_is_read_as_people_write_it(room):
    for typed in ("16.250", "16,250", "16250", "Rp16.250,-", "IDR 16 250", "16.250,00"):
        settings.save(room, "editor", {"rupiah_rate": typed}, {})
        assert room.preferences().rupiah_rate == 16_250
    for typed in ("2026-03-02", "2/3/2026", "2 Maret 2026"):
        settings.save(room, "editor", {"rupiah_rate_date": typed}, {})
        assert room.preferences().rupiah_rate_date == date(2026, 3, 2)
    for name, typed in [("rupiah_rate", "16,25"), ("rupiah_rate_date", "2099-01-01")]:
        with pytest.raises(settings.Invalid):
            settings.save(room, "editor", {name: typed}, {})
    settings.save(room, "editor", {"rupiah_rate": ""}, {})
    assert room.preferences().rupiah_rate_date is None


@pytest.mark.parametrize("with_model", [False, True])
def test_a_saved_rate_is_used_until_it_is_stale(make_room, claude, clock, with_model):
    room = make_room(**(claude.settings if with_model else {}))
    settings.save(room, "editor", {"rupiah_rate": "Rp 16.250"}, {})
    view = draft_of(room)
    assert ("sekitar Rp487.000" if with_model else "about Rp487,000") in view.content.caption("x")
    assert review.blockers_of(room, view.id, list(Platform)) == []
    if with_model:
        assert claude.calls("editor")[0].json("prices")["$29.99"] == "sekitar Rp487.000"
    clock.advance(days=8)
    assert "unsupported_price" in review.blockers_of(room, view.id, [Platform.X])[0].key
    assert "Rp" not in draft_of(
        room, "Moth is out\nThe puzzler Moth costs $9.99 on PC from today."
    ).content.caption("x")
