"""Publishing rules, spend, people and housekeeping."""

import streamlit as st

from pages import kit
from pages.kit import _
from pages.settings.form import group, side_by_side
from pipeline.desk.settings import SettingsView


def publishing(view: SettingsView) -> None:
    with group("on-x", view, _("Posts on X")) as form:
        form.switch("x_attach_card", _("Attach the card"))
        form.switch("x_premium", _("X Premium"), _("One long post in place of a thread."))
        form.switch(
            "x_one_post",
            _("One post only"),
            _("Without Premium, a caption must fit one post of 280 characters."),
        )
        form.switch(
            "x_source_link",
            _("End with the source's link"),
            _(
                "X charges US${link_price} for a post with a link, and US${price} without.",
                link_price=f"{view.values['x_link_post_price']:.2f}",
                price=f"{view.values['x_post_price']:g}",
            ),
        )
    with group("schedule", view, _("Posting times")) as form:
        form.text("slots", _("Daily slots"), _("In the outlet's time zone."), "07:00, 12:00, 19:00")
        form.number(
            "late_minutes",
            _("Minutes late before a post is held"),
            _("A held post waits for a fresh decision."),
        )


def spend(view: SettingsView) -> None:
    lead = _("Warta warns at 80% and starts no paid work at 100%. Editing by hand keeps working.")
    with group("caps", view, _("Caps"), lead) as form, side_by_side():
        form.number("daily_cap", _("US$ a day"))
        form.number("monthly_cap", _("US$ a month"))
    lead = _("In US dollars. Spend is counted with these, so keep them as the services charge.")
    with group("prices", view, _("Prices"), lead) as form:
        form.lines("model_prices", _("Models"), _("For a million tokens: name = in / out."))
        with st.grid(min_column_width=200):
            form.number("image_price", _("A generated image"))
            form.number("x_post_price", _("An X post"))
            form.number("x_link_post_price", _("An X post with a link"))
            form.number("x_alt_text_price", _("Alt text on X"))
            form.number("x_read_price", _("Reading an X post"))
            form.number("x_own_read_price", _("Reading an X post's results"))
            form.number("x_user_read_price", _("Reading an X account"))
            form.number("x_delete_price", _("Deleting an X post"))


def reddit(view: SettingsView) -> None:
    lead = _("Optional, as a news source. Reddit takes no new apps, so this needs an existing one.")
    with group("reddit", view, _("Reddit"), lead) as form, side_by_side():
        form.text("reddit_client_id", _("Reddit client ID"))
        form.secret("reddit_client_secret", _("Reddit client secret"))
        form.text("reddit_username", _("Reddit username of the app's owner"))


def people(view: SettingsView) -> None:
    environment = kit.room().environment
    lead = _("Owners change settings. Editors do everything else.")
    with group("people", view, _("People"), lead) as form:
        if not environment.has_sign_in:
            kit.note(_("Sign-in is off. These lists count once it is on: see Phone."))
        fixed = ", ".join(sorted(environment.named_owners))
        hint = _("E-mail addresses, one a line.")
        always = _("Always owners, by WARTA_OWNERS: {emails}", emails=fixed)
        with side_by_side():
            form.lines("members.owner", _("Owners"), always if fixed else hint)
            form.lines("members.editor", _("Editors"), hint)


def housekeeping(view: SettingsView) -> None:
    with group("keeping", view, _("Housekeeping")) as form:
        form.number(
            "retention_days",
            _("Days to keep old news and run files"),
            _("Published posts are kept for ever."),
        )
