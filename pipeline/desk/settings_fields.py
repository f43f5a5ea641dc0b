"""Turns preferences and saved settings into the Settings page's fields, and back.

A field is named after its preference or setting, or is `models.AGENT`, `prompts.NAME`, or
`members.ROLE`.
"""

import re
from collections.abc import Callable, Collection, Mapping
from datetime import date
from typing import Any

from pydantic import ValidationError

from agents.shared.prompting import shipped_prompts, validate_prompt
from connectors import chat
from core.card.wording import set_footer
from core.contracts.base import AGENTS
from core.messages import Message, WartaError, msg
from core.preferences import Preferences
from core.text import typed_values

Value = str | bool | int | float

ROLES = ("owner", "editor")
LONGEST_TEXT = 20_000
_MODEL_CHOICE = re.compile(r"builtin|(?:claude|local):\S+")

_AS_TEXT: dict[str, tuple[Callable[[str], Any], Callable[[Any], str]]] = {
    "x_handle": (typed_values.read_handle, str),
    "instagram_handle": (typed_values.read_handle, str),
    "card_footer": (set_footer, str),
    "boosted_topics": (typed_values.read_list, typed_values.write_list),
    "muted_topics": (typed_values.read_list, typed_values.write_list),
    "banned_phrases": (typed_values.read_list, typed_values.write_list),
    "fixed_hashtags": (typed_values.read_hashtags, " ".join),
    "rupiah_rate": (typed_values.read_rate, typed_values.write_rate),
    "rupiah_rate_date": (typed_values.read_date, lambda day: str(day or "")),
    "voice_examples": (typed_values.read_examples, typed_values.write_examples),
    "glossary": (typed_values.read_glossary, typed_values.write_glossary),
    "slots": (typed_values.read_times, typed_values.write_times),
    "model_prices": (typed_values.read_prices, typed_values.write_prices),
}


def _read_notice_urls(text: str) -> str:
    urls = chat.destinations(text)
    for url in urls:
        chat.service_name(url)
    return " ".join(urls)


# Only what is read afresh at each use: everything else would need a restart.
CONNECTIONS: dict[str, Callable[[str], str]] = {
    "anthropic_api_key": typed_values.read_key,
    "local_model_url": typed_values.read_address,
    "local_model": typed_values.read_key,
    "image_api_url": typed_values.read_address,
    "image_api_key": typed_values.read_key,
    "reddit_client_id": typed_values.read_key,
    "reddit_client_secret": typed_values.read_key,
    "reddit_username": typed_values.read_key,
    "x_client_id": typed_values.read_key,
    "x_client_secret": typed_values.read_key,
    "public_url": typed_values.read_address,
    "s3_endpoint_url": typed_values.read_address,
    "s3_bucket": typed_values.read_key,
    "s3_region": typed_values.read_key,
    "s3_access_key": typed_values.read_key,
    "s3_secret_key": typed_values.read_key,
    "s3_public_url": typed_values.read_address,
    "notice_urls": _read_notice_urls,
}


def fields_of(preferences: Preferences) -> dict[str, Value]:
    fields = preferences.model_dump(exclude={"logo", "font", "models", "prompts", "members"})
    fields |= {name: write(fields[name]) for name, (_, write) in _AS_TEXT.items()}
    fields |= {f"models.{agent}": preferences.models.get(agent, "") for agent in AGENTS}
    for name, shipped in shipped_prompts().items():
        fields[f"prompts.{name}"] = preferences.prompts.get(name, shipped)
    for role in ROLES:
        emails = [email for email, held in preferences.members.items() if held == role]
        fields[f"members.{role}"] = "\n".join(sorted(emails))
    return fields


def with_field(preferences: Preferences, field: str, value: Value) -> Preferences:
    name, _, key = field.partition(".")
    kind = Preferences.model_fields[name].annotation
    stored: Any = value
    if isinstance(value, str):
        stored = tidy(value)
    if name == "models":
        if stored and not _MODEL_CHOICE.fullmatch(stored):
            raise WartaError(msg("Choose a model, or write claude:NAME or local:NAME."))
        stored = _with_entry(preferences.models, key, stored)
    elif name == "prompts":
        if stored == shipped_prompts()[key].strip():
            stored = ""  # so that it follows the shipped prompt through upgrades
        if stored:
            validate_prompt(key, stored)
        stored = _with_entry(preferences.prompts, key, stored)
    elif name == "members":
        others = {email: role for email, role in preferences.members.items() if role != key}
        stored = others | dict.fromkeys(typed_values.read_emails(stored), key)
    elif name in _AS_TEXT:
        stored = _AS_TEXT[name][0](stored)
    elif kind in (int, float) and isinstance(value, str):
        stored = typed_values.read_number(stored, whole=kind is int)
    elif name.endswith("_model") and not (stored := typed_values.read_key(stored)):
        raise WartaError(msg("This cannot be empty."))
    try:
        return Preferences.model_validate(preferences.model_dump() | {name: stored})
    except ValidationError as error:
        raise WartaError(_explained(name, error)) from None


def with_dated_rate(preferences: Preferences, changed: Collection[str], today: date) -> Preferences:
    """A new rate is today's, unless the owner gives its date."""
    day = preferences.rupiah_rate_date
    if "rupiah_rate_date" in changed and day and day > today:
        raise WartaError(msg("That date is still to come."))
    if not day or ("rupiah_rate" in changed and "rupiah_rate_date" not in changed):
        day = today
    return preferences.model_copy(update={"rupiah_rate_date": preferences.rupiah_rate and day})


def listed_twice(fields: Mapping[str, Value | None], always_owners: set[str]) -> Message | None:
    """Which list won would otherwise depend on the order of saving."""
    owners, editors = (
        set(typed_values.read_emails(tidy(str(fields[f"members.{r}"] or "")))) for r in ROLES
    )
    if not (both := editors & (owners | always_owners)):
        return None
    return msg("{email} is listed as both owner and editor. Keep one.", email=min(both))


def tidy(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise WartaError(msg("Keep this within {limit} characters.", limit=LONGEST_TEXT))
    return re.sub("[\0\r\ufeff\u200b]", "", text).strip()


def _with_entry(mapping: dict[Any, str], key: str, value: str) -> dict[str, str]:
    return {name: entry for name, entry in (mapping | {key: value}).items() if entry}


def _explained(name: str, error: ValidationError) -> Message:
    fault = error.errors()[0]
    limits = fault.get("ctx", {})
    if "ge" in limits:
        return msg("Enter {limit} or more.", limit=f"{limits['ge']:g}")
    if "le" in limits:
        return msg("Enter {limit} or less.", limit=f"{limits['le']:g}")
    if "max_length" in limits:
        return msg("Keep this within {limit} characters.", limit=limits["max_length"])
    if fault["input"] == "":
        return msg("This cannot be empty.")
    if name == "timezone":
        return msg("Choose a time zone such as Asia/Jakarta.")
    if name.endswith("_colour"):
        return msg("Write a colour like #E8382F.")
    return msg("Warta cannot use this value. Enter another.")
