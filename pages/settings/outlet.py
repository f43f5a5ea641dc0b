"""The outlet's name, its card, what it covers and how it sounds."""

from functools import cache
from zoneinfo import available_timezones

import streamlit as st

from core.card.font_file import MAX_FONT_MEGABYTES
from core.preferences import RATE_DAYS
from pages import kit
from pages.kit import _
from pages.settings.form import Form, group, side_by_side
from pipeline.desk import settings
from pipeline.desk.settings import SettingsView, Value


def identity(view: SettingsView) -> None:
    with group("outlet", view, _("The outlet")) as form:
        form.text("outlet_name", _("Name"))
        with side_by_side():
            form.text("x_handle", _("X handle"))
            form.text("instagram_handle", _("Instagram handle"))
            form.choice(
                "language", _("Caption language"), {"id": "Bahasa Indonesia", "en": "English"}
            )
            form.choice("timezone", _("Time zone"), _zones())


def card(view: SettingsView) -> None:
    """Not in an `st.form`, so that the preview follows each choice before it is saved."""
    form = Form("card", view)
    with kit.panel("card"):
        kit.heading(_("The card"))
        controls, preview = st.columns([3, 2], gap="medium")
        with controls:
            # A container each, so that one's button does not remount the other in mid-upload.
            with st.container():
                _logo(view)
            with st.container():
                _font(view)
            with st.container(horizontal=True):
                form.colour("accent_colour", _("Accent colour"))
                form.colour("base_colour", _("Base colour"))
            form.text(
                "card_footer",
                _("Footer"),
                _("One line at the foot of every card."),
                _("More gaming news at warta.example"),
            )
            form.choice("layout", _("Layout"), kit.layout_labels())
            arts = {"article": _("The article's own"), "generated": _("Generated")}
            form.choice("default_art", _("Art"), arts, _("Any story can use the other kind."))
            with st.container(horizontal=True, vertical_alignment="center"):
                kit.button(_("Save"), form.save, key="save-card")
                form.outcome()
        with preview, kit.guarded():
            saved = [view.values[name] for name in ("outlet_name", "instagram_handle", "language")]
            st.image(
                _preview(form.typed(), view.logo, view.font, saved),
                width="stretch",
                alt=_("Card preview"),
            )


def screening(view: SettingsView) -> None:
    with group("screening", view, _("What the outlet covers")) as form:
        form.lines(
            "editorial_line",
            _("Editorial line"),
            _("A language model scores the shortlist against this."),
            _("Mobile games and esports first. No celebrity gossip."),
        )
        with side_by_side():
            form.lines("boosted_topics", _("Boosted topics"), _("One a line, or with commas."))
            form.lines("muted_topics", _("Muted topics"), _("One a line, or with commas."))
            form.number(
                "draft_ahead",
                _("Stories to draft ahead"),
                _("After each automatic fetch. They still wait for approval."),
            )
            form.number(
                "review_limit",
                _("Most drafts awaiting review"),
                _("Beyond this, drafting ahead pauses."),
            )
        form.switch(
            "learn_from_results",
            _("Learn from results"),
            _("Topics that do well rank a little higher, and Schedule suggests better slots."),
        )


def voice(view: SettingsView) -> None:
    with group("voice", view, _("How the outlet sounds")) as form:
        form.lines("voice_notes", _("Voice notes"), example=_("Relaxed, but exact about dates."))
        form.lines(
            "voice_examples",
            _("Example captions"),
            _("Put a line of three dashes (---) between two examples."),
            height=200,
        )
        with side_by_side():
            form.lines(
                "glossary", _("Glossary"), _("One term and its wording a line."), "season = musim"
            )
            form.lines("banned_phrases", _("Banned phrases"), _("One a line, or with commas."))
        form.text(
            "fixed_hashtags",
            _("Fixed hashtags"),
            _("They end every new caption. X has room for the first two."),
            "#Warta #BeritaGame",
        )


def exchange_rate(view: SettingsView) -> None:
    lead = _("Lets a caption say “sekitar Rp…” for a dollar price that has no official one.")
    room = kit.room()
    preferences = room.preferences()
    with group("rate", view, _("Exchange rate"), lead) as form:
        if preferences.rupiah_rate and not preferences.rate_on(room.today(preferences)):
            stale = _("This rate is over {days} days old, so it is not used.", days=RATE_DAYS)
            kit.note(stale, "warn")
        with side_by_side():
            form.text("rupiah_rate", _("Rupiah for US$1"), _("Leave it empty for none."), "16.250")
            form.text("rupiah_rate_date", _("Date of the rate"), _("A new rate is dated today."))


def _logo(view: SettingsView) -> None:
    kit.uploader(_("Logo"), "logo", _set_logo, type=["png", "jpg", "jpeg", "webp"])
    if view.logo:
        kit.button(_("Remove the logo"), _set_logo, None)


def _set_logo(picture: bytes | None) -> None:
    settings.set_logo(kit.room(), kit.who(), picture)
    if picture:
        kit.toast(_("The logo is saved."))


def _font(view: SettingsView) -> None:
    kinds = ["ttf", "otf", "woff", "woff2"]
    kit.uploader(
        _("Headline font"), "font", _set_font, type=kinds, max_upload_size=MAX_FONT_MEGABYTES
    )
    if font := view.font:
        kit.byline(_("Headlines are in {name}.", name=font.name))
        if font.borrowed:
            lacks = _(
                "It lacks {marks}, which the built-in font draws.", marks=" ".join(font.borrowed)
            )
            kit.byline(lacks)
        kit.button(_("Remove the font"), _set_font, None)


def _set_font(file: bytes | None) -> None:
    settings.set_font(kit.room(), kit.who(), file)
    if file:
        kit.toast(_("The font is saved."))


@st.cache_data(max_entries=16, show_spinner=False)
def _preview(unsaved: dict[str, Value], *saved: object) -> bytes:
    """`saved` is what else the card shows, and only keys the cache."""
    return settings.card_preview(kit.room(), unsaved)


@cache
def _zones() -> dict[str, str]:
    first = {"Asia/Jakarta": "WIB", "Asia/Makassar": "WITA", "Asia/Jayapura": "WIT"}
    others = sorted(available_timezones() - first.keys())
    return {zone: f"{zone} ({short})" for zone, short in first.items()} | {z: z for z in others}
