"""What an owner changes on the Settings page."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy.orm import Session

from core.card import render_card
from core.card.font_file import borrowed_letters, check_font, font_name
from core.card.pictures import clean_logo
from core.contracts.base import AGENTS, Status
from core.contracts.images import CardSpec
from core.messages import Message, WartaError, msg
from core.preferences import Preferences
from core.settings import SECRETS, Connections, variable
from core.text.credentials import without_password
from pipeline.desk import members, settings_fields
from pipeline.desk.settings_fields import CONNECTIONS, Value
from pipeline.drafts.cards import brand_from
from pipeline.monitoring import secret_key
from pipeline.newsroom import Newsroom
from pipeline.store import blobs, key_values, saved_connections
from pipeline.store.database import lock
from pipeline.store.migrations import awaiting_key
from pipeline.store.vault import UnreadableSecret

__all__ = ["AGENTS", "SECRETS", "Invalid", "Value", "variable"]


@dataclass(frozen=True)
class OwnFont:
    file: str  # changes with the file
    name: str
    borrowed: str  # the usual marks that it lacks


@dataclass(frozen=True)
class SettingsView:
    values: dict[str, Value]  # by field name; a secret is always ""
    secrets_set: frozenset[str]
    unreadable: frozenset[str]  # secrets that another key sealed
    fixed: frozenset[str]  # set in the environment
    logo: str | None  # changes with the picture
    font: OwnFont | None
    key_problem: Message | None
    has_old_connections: bool  # sealed as one, by a key that has not come back
    model_choices: list[str]
    own_prompts: frozenset[str]


class Invalid(WartaError):
    """Nothing was saved. `current` holds the fields that someone else has changed meanwhile."""

    def __init__(self, errors: dict[str, Message], current: dict[str, Value]) -> None:
        super().__init__(next(iter(errors.values())))
        self.errors, self.current = errors, current


def require_owner(room: Newsroom, by: str) -> None:
    if members.role_of(room, by) != "owner":
        raise WartaError(msg("Only an owner can change settings. Ask one."))


def view(room: Newsroom, by: str) -> SettingsView:
    require_owner(room, by)
    with room.db.read() as session:
        preferences = key_values.preferences(session)
        connections = room.connections(session)
        key_problem = secret_key.unreadable(room, session) or room.vault.weakness
        has_old_connections = awaiting_key.holds_connections(session)
        font = _own_font(session, preferences.font) if preferences.font else None
    return SettingsView(
        values=_fields(preferences, connections),
        secrets_set=frozenset(name for name in SECRETS if getattr(connections, name)),
        unreadable=frozenset(n for n, v in connections if isinstance(v, UnreadableSecret)),
        fixed=frozenset(room.given.model_fields_set),
        logo=preferences.logo,
        font=font,
        key_problem=key_problem,
        has_old_connections=has_old_connections,
        model_choices=[
            *(f"claude:{name}" for name in preferences.model_prices),
            f"local:{connections.local_model}",
        ],
        own_prompts=frozenset(preferences.prompts),
    )


def save(
    room: Newsroom, by: str, entered: Mapping[str, Value | None], shown: Mapping[str, Value]
) -> None:
    """Saves, all or none, the fields that differ from what the owner was `shown`.

    An empty secret is kept, and None removes one.
    """
    require_owner(room, by)
    changed = {name: value for name, value in entered.items() if value != shown.get(name)}
    errors: dict[str, Message] = {}
    current: dict[str, Value] = {}
    with room.db.write() as session:
        lock(session, "settings")
        preferences = key_values.preferences(session)
        stored = _fields(preferences, room.connections(session))
        for name, value in changed.items():
            try:
                if name not in stored:
                    raise WartaError(msg("There is no setting {name}.", name=name))
                if stored[name] not in (shown.get(name, stored[name]), value):
                    current[name] = stored[name]
                    raise WartaError(_overtaken(stored[name]))
                if name in CONNECTIONS:
                    _set_connection(room, session, name, value)
                else:
                    preferences = settings_fields.with_field(preferences, name, _given(value))
            except WartaError as error:
                errors[name] = error.message
        try:
            preferences = settings_fields.with_dated_rate(
                preferences, changed, room.today(preferences)
            )
        except WartaError as error:
            errors["rupiah_rate_date"] = error.message
        errors = _clashes(room, by, preferences, room.connections(session), changed) | errors
        if not errors and changed.keys() & {"members.owner", "members.editor"}:
            lists = {"members.owner": stored["members.owner"], "members.editor": ""} | {**entered}
            if twice := settings_fields.listed_twice(lists, room.environment.named_owners):
                errors["members.editor"] = twice
        if errors:
            raise Invalid(errors, current)
        _store(session, preferences)
        if changed.keys() & {"members.owner", "members.editor"}:
            members.shut_out_former(room, session)
            key_values.put(session, key_values.PEOPLE_CHANGED, True)


def give_up_old_connections(room: Newsroom, by: str) -> None:
    require_owner(room, by)
    with room.db.write() as session:
        awaiting_key.give_up_connections(session)
    room.settle_secrets()


def set_logo(room: Newsroom, by: str, picture: bytes | None) -> None:
    require_owner(room, by)
    _keep_file(room, "logo", None if picture is None else clean_logo(picture))


def set_font(room: Newsroom, by: str, file: bytes | None) -> None:
    require_owner(room, by)
    if file is not None:
        check_font(file)
    _keep_file(room, "font", file)


def _own_font(session: Session, name: str) -> OwnFont:
    file = blobs.get(session, name)
    return OwnFont(name, font_name(file), borrowed_letters(file))


def _keep_file(room: Newsroom, field: str, file: bytes | None) -> None:
    with room.db.write() as session:
        lock(session, "settings")
        name = None if file is None else blobs.put(session, file, room.now())
        _store(session, key_values.preferences(session).model_copy(update={field: name}))


def card_preview(room: Newsroom, unsaved: Mapping[str, Value]) -> bytes:
    """A card in the outlet's style, with the values that are being tried."""
    with room.db.read() as session:
        preferences = key_values.preferences(session)
        for name, value in unsaved.items():
            preferences = settings_fields.with_field(preferences, name, value)
        brand = brand_from(session, preferences)
    spec = CardSpec(
        headline=msg("This is how your headlines will look").render(preferences.language),
        category=msg("Example").render(preferences.language),
        status=Status.OFFICIAL,
        layout=preferences.layout,
    )
    return render_card(spec, brand, None)


def adopt_handle(room: Newsroom, field: str, handle: str, earlier: list[str]) -> None:
    """A new account's handle replaces the default or an `earlier` account's, not a chosen one."""
    with room.db.write() as session:
        lock(session, "settings")
        preferences = key_values.preferences(session)
        replaceable = (Preferences.model_fields[field].default, *earlier)
        if getattr(preferences, field).casefold() in map(str.casefold, replaceable):
            _store(session, settings_fields.with_field(preferences, field, handle))


def _store(session: Session, preferences: Preferences) -> None:
    # What is left at its default follows the default of later releases, as prices must.
    key_values.put(
        session, "preferences", preferences.model_dump(mode="json", exclude_defaults=True)
    )


def _fields(preferences: Preferences, connections: Connections) -> dict[str, Value]:
    return settings_fields.fields_of(preferences) | {
        name: "" if name in SECRETS else without_password(getattr(connections, name) or "")
        for name in CONNECTIONS
    }


def _set_connection(room: Newsroom, session: Session, name: str, value: Value | None) -> None:
    if name in room.given.model_fields_set:
        raise WartaError(msg("This is set in the environment. Change it there."))
    if text := CONNECTIONS[name](settings_fields.tidy(str(value or ""))):
        saved_connections.put(session, room.vault, name, text)
    elif value is None or name not in SECRETS:
        saved_connections.remove(session, name)


def _given(value: Value | None) -> Value:
    if value is None:
        raise WartaError(msg("This cannot be empty."))
    return value


def _overtaken(theirs: Value) -> Message:
    if isinstance(theirs, bool):
        return msg("Someone else has just changed this. Save again to replace their choice.")
    return msg(
        "Someone else has just changed this to “{theirs}”. Save again to replace it.",
        theirs=str(theirs),
    )


def _clashes(
    room: Newsroom,
    by: str,
    preferences: Preferences,
    connections: Connections,
    changed: Mapping[str, Value | None],
) -> dict[str, Message]:
    """Values that are each valid, but would stop the desk or lock its owner out."""
    errors = {}
    needs = {"claude": "anthropic_api_key", "local": "local_model_url"}
    for agent, choice in preferences.models.items():
        need = needs.get(choice.partition(":")[0])
        if need and not getattr(connections, need) and changed.keys() & {need, f"models.{agent}"}:
            errors[f"models.{agent}"] = msg(
                "The model {choice} is not connected. Connect it, or choose another.", choice=choice
            )
    environment = room.environment
    by_list = environment.has_sign_in and by not in environment.named_owners
    if by_list and preferences.members.get(by.lower()) != "owner":
        errors["members.owner"] = msg("You cannot give up your own role. Ask another owner.")
    return errors
