"""A connection's state in words, as the home and Settings pages show it."""

from markupsafe import Markup

from pages import kit
from pages.kit import _
from pipeline.desk.accounts import Connection


def connection_badge(connection: Connection) -> Markup:
    looks: dict[str, tuple[str, kit.Tone]] = {
        "off": (_("Not set up"), "plain"),
        "ok": (_("Connected"), "good") if connection.tested_at else (_("Configured"), "info"),
        "warning": (_("Needs attention"), "warn"),
        "broken": (_("Not working"), "bad"),
    }
    return kit.badge(*looks[connection.state])


def connection_heading(connection: Connection) -> None:
    kit.heading(connection.title, connection_badge(connection))


def connection_facts(connection: Connection) -> None:
    facts: list[kit.Text] = []
    if connection.state in ("warning", "broken"):
        kit.note(connection.detail, "warn" if connection.state == "warning" else "bad")
    else:
        facts.append(connection.detail)
    if connection.expires_at:
        facts.append(_("The token lasts until {time}.", time=kit.moment(connection.expires_at)))
    if facts:
        kit.byline(*facts)
