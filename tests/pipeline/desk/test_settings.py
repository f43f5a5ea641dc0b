import io
from concurrent.futures import ThreadPoolExecutor
from datetime import time

import pytest
from PIL import Image
from streamlit.testing.v1 import AppTest

from core.contracts.base import Platform
from core.messages import WartaError
from core.preferences import Preferences
from pipeline import newsroom
from pipeline.desk import connecting, members, pause, settings, sign_ins
from pipeline.desk.settings import Invalid
from pipeline.store.saved_connections import SavedConnection
from tests.support.rooms import on_both_databases

OWNER, EDITOR = "owner@example.org", "writer@example.org"


def save(room, entered, by="editor", shown=None):
    settings.save(room, by, entered, shown or settings.view(room, by).values)


def refusals(room, entered, **options):
    with pytest.raises(Invalid) as invalid:
        save(room, entered, **options)
    return {name: str(error) for name, error in invalid.value.errors.items()}


def test_every_preference_has_a_field_that_reads_back_its_own_value(room):
    values = settings.view(room, "editor").values
    assert {name.partition(".")[0] for name in values} >= set(Preferences.model_fields) - {
        "logo",
        "font",
    }
    settings.save(room, "editor", values, {})
    assert room.preferences() == Preferences()


@on_both_databases
def test_saved_values_take_effect_at_once_and_secrets_are_sealed(room):
    save(room, {"slots": "19.30, 7", "voice_notes": "Santai\0", "anthropic_api_key": " sk-hush\n"})
    assert room.preferences().slots == [time(7), time(19, 30)]
    assert room.connections().anthropic_api_key.get_secret_value() == "sk-hush"
    with room.db.read() as session:
        assert "sk-hush" not in session.get(SavedConnection, "anthropic_api_key").value
    view = settings.view(room, "editor")
    assert "anthropic_api_key" in view.secrets_set
    assert "sk-hush" not in repr(view)

    save(room, {"anthropic_api_key": " ", "local_model": "qwen"})
    assert room.connections().anthropic_api_key
    save(room, {"anthropic_api_key": None, "local_model": ""})
    assert (room.connections().anthropic_api_key, room.connections().local_model) == (None, "local")


def test_each_invalid_field_is_named_and_nothing_is_saved(room):
    wrong = {
        "outlet_name": (" ", "cannot be empty"),
        "timezone": ("Jakarta", "Asia/Jakarta"),
        "accent_colour": ("red", "#E8382F"),
        "draft_ahead": (21, "20 or less"),
        "daily_cap": (-1, "0 or more"),
        "slots": ("25:00", "25:00"),
        "voice_notes": ("a" * 20_001, "20000 characters"),
        "public_url": ("cards.example.org", "https://"),
        "local_model_url": ("http://name:word@host", "password"),
        "notice_urls": ("nonsense://hush", "Apprise"),
        "members.editor": ("someone", "not an e-mail address"),
        "models.editor": ("claude:any", "not connected"),
        "models.research": ("gpt", "claude:NAME"),
        "prompts.caption_x": ("Write {{nonsense}}", "{{nonsense}}"),
    }
    errors = refusals(room, {name: typed for name, (typed, _) in wrong.items()} | {"x_handle": "a"})
    assert errors.keys() == wrong.keys()
    for name, (_, cause) in wrong.items():
        assert cause in errors[name]
    assert "hush" not in errors["notice_urls"]
    assert room.preferences() == Preferences()


@on_both_databases
def test_owners_who_save_at_once_keep_each_others_changes(room):
    shown = settings.view(room, "editor").values
    changes = [
        {"outlet_name": "Kabar"}, {"daily_cap": 9.0}, {"models.editor": "builtin"},
        {"models.research": "builtin"}, {"s3_bucket": "cards"}, {"x_client_id": "app"},
    ]  # fmt: skip
    with ThreadPoolExecutor(len(changes)) as pool:
        list(pool.map(lambda change: save(room, shown | change, shown=shown), changes))
    values = settings.view(room, "editor").values
    assert all(change.items() <= values.items() for change in changes)


def test_a_change_to_the_same_field_is_shown_before_it_is_replaced(room):
    shown = settings.view(room, "editor").values
    save(room, {"voice_notes": "Theirs"})
    with pytest.raises(Invalid, match="Theirs") as clash:
        save(room, {"voice_notes": "Mine"}, shown=shown)
    assert room.preferences().voice_notes == "Theirs"
    save(room, {"voice_notes": "Mine"}, shown=shown | clash.value.current)
    assert room.preferences().voice_notes == "Mine"


def test_the_environment_is_fixed_and_only_live_settings_can_be_saved(make_room):
    room = make_room(local_model_url="http://name:hush@host")
    view = settings.view(room, "editor")
    assert "local_model_url" in view.fixed
    assert view.values["local_model_url"] == "http://host"
    errors = refusals(room, {"local_model_url": "http://other", "card_port": 1})
    assert "environment" in errors["local_model_url"]
    assert "no setting" in errors["card_port"]


def test_a_prompt_is_edited_and_put_back(room):
    shipped = settings.view(room, "editor").values["prompts.research"]
    save(room, {"prompts.research": f"{shipped}\nBe brief."})
    assert room.preferences().prompts["research"].endswith("Be brief.")
    save(room, {"prompts.research": ""})
    assert room.preferences().prompts == {}


def test_the_logo_shows_in_the_preview_and_a_bad_file_leaves_it(room):
    plain = settings.card_preview(room, {})
    Image.new("RGB", (200, 80), "yellow").save(file := io.BytesIO(), "PNG")
    settings.set_logo(room, "editor", file.getvalue())
    with pytest.raises(WartaError):
        settings.set_logo(room, "editor", b"not a picture")
    assert settings.card_preview(room, {}) != plain
    settings.set_logo(room, "editor", None)
    assert (
        settings.card_preview(room, {}) == plain != settings.card_preview(room, {"layout": "panel"})
    )


@pytest.fixture
def team(make_room):
    room = make_room(oidc_issuer="http://127.0.0.1", owners="first@example.org")
    save(room, {"members.owner": OWNER.upper(), "members.editor": EDITOR}, "first@example.org")
    return room


@pytest.mark.parametrize("by", [EDITOR, "stranger@example.org"])
def test_only_an_owner_sees_or_changes_anything(team, by):
    for action, *arguments in [
        (settings.view,),
        (settings.save, {"members.owner": by}, {}),
        (settings.set_logo, None),
        (settings.set_font, None),
        (connecting.x_login_url,),
        (connecting.connect_instagram, "token", "", ""),
        (connecting.disconnect, Platform.X),
        (connecting.check_connection, Platform.X),
        (connecting.check_notices,),
    ]:
        with pytest.raises(WartaError, match="Only an owner"):
            action(team, by, *arguments)


def test_an_editor_is_shown_no_settings_but_can_pause(team, monkeypatch):
    monkeypatch.setattr(newsroom, "_serving", team)
    monkeypatch.setattr(sign_ins, "admit", lambda *_: members.Member(EDITOR, "editor"))
    script = "from pages import kit, settings; kit.times.read_zone(); settings.render()"
    page = AppTest.from_string(script, default_timeout=120).run()
    assert not (page.exception or page.tabs or page.text_input)
    [button] = page.button
    button.click().run()
    assert pause.status(team).by == EDITOR


def test_an_owner_changes_roles_but_cannot_lock_themselves_out(team):
    assert "own role" in refusals(team, {"members.owner": ""}, by=OWNER)["members.owner"]
    save(team, {"members.owner": f"{OWNER}, {EDITOR}"}, OWNER)
    assert team.preferences().members == {OWNER: "owner", EDITOR: "owner"}


def test_one_address_is_not_both_owner_and_editor(team):
    before = team.preferences().members
    for lists in (
        {"members.owner": f"{OWNER}\n{EDITOR.upper()}", "members.editor": EDITOR},
        {"members.owner": f"{OWNER}, new@example.org", "members.editor": "new@example.org"},
    ):
        assert "both owner and editor" in refusals(team, lists, by=OWNER)["members.editor"]
    assert team.preferences().members == before


def test_every_number_is_read_as_it_is_typed(room):
    values = settings.view(room, "editor").values
    amounts = [name for name, value in values.items() if type(value) is float]
    counts = [name for name, value in values.items() if type(value) is int]
    assert "daily_cap" in amounts and "late_minutes" in counts
    for typed, meant in {
        "7,5": 7.5,
        "US$ 0,015": 0.015,
        "1.200,50": 1200.5,
        "1,200.5": 1200.5,
    }.items():
        save(room, dict.fromkeys(amounts, typed))
        assert {getattr(room.preferences(), name) for name in amounts} == {meant}
    for typed in ("1.500", "1,500", "7,5,0", "nan", "1e3", ""):
        assert list(refusals(room, dict.fromkeys(amounts, typed))) == amounts
    assert set(refusals(room, dict.fromkeys(counts, "7,5")).values()) == {"Enter a whole number."}
    save(room, {"retention_days": "1.000", "model_prices": "big = 1,1250 / 7,5"})
    save(room, {"model_prices": settings.view(room, "editor").values["model_prices"] + "\n"})
    assert room.preferences().retention_days == 1000
    assert room.preferences().model_prices == {"big": (1.125, 7.5)}
