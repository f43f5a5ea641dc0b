"""What there is to know about the pictures, and the choices that go with them."""

import streamlit as st
from markupsafe import Markup

from core.contracts.base import Part
from core.contracts.drafts import DraftKind
from core.own_posts.fitting import notes_on
from core.picture_rights import PictureRight
from core.slides.words import is_undescribed
from pages import kit
from pages.kit import _
from pages.review.story_option import story_tick
from pages.shared.draft import verdicts
from pages.shared.draft.carousel_switch import carousel_switch
from pages.shared.draft.reruns import rerun_button, work_on
from pipeline.desk import picture_rights
from pipeline.desk.drafts import DraftView


def card_panel(view: DraftView) -> None:
    if view.kind is DraftKind.OWN:
        _own_pictures(view)
        return
    with kit.panel("card"):
        # On a phone, review.css shows "card-details" only while this is open.
        kit.html(
            '<details class="w-card-fold"><summary>{more}</summary></details>', more=_("Details")
        )
        verdicts.of_part(view, Part.IMAGE)
        work_on(view, Part.IMAGE)
        if rights := picture_rights.of_draft(kit.room(), view):
            kit.html("{rows}", rows=Markup().join(map(_right, rights)))
        with st.container(key="post-options", horizontal=True, vertical_alignment="center"):
            carousel_switch(view)
            story_tick(view)
        with st.container(key="card-details", gap="xsmall"):
            verdicts.card_words(view)
            with st.container(horizontal=True, gap="xsmall"):
                kit.link("image", _("Edit the card"), draft=view.id)
                kit.link("captions", _("Edit the facts"), draft=view.id)
                rerun_button(view, Part.IMAGE)
                rerun_button(view, Part.RESEARCH)


def _own_pictures(view: DraftView) -> None:
    with kit.panel("own-pictures"):
        for note in notes_on(view.content.pictures):
            kit.byline(note)
        if any(map(is_undescribed, (card.spec for card in view.content.pictures))):
            kit.byline(_("A picture's alt text does not yet say what it shows."))
        if view.content.sponsored:
            kit.byline(_("Once it is live, turn on the paid partnership label in each app."))
        if view.content.pictures:
            with st.container(horizontal=True, vertical_alignment="center"):
                kit.link("image", _("Arrange, crop and describe"), draft=view.id)
                story_tick(view)
        else:
            kit.byline(_("With no picture, the post can go only to X."))


def _right(right: PictureRight) -> Markup:
    owner = right.owner or _("another site")
    whose, duty = {
        "official": (_("Official art from {owner}.", owner=owner), ""),
        "borrowed": (_("Picture from {owner}.", owner=owner), _("It needs their permission.")),
        "generated": (_("An AI illustration, not a real picture."), ""),
    }[right.provenance]
    numbers = ", ".join(map(str, right.slides))
    slides = (
        _("Slides {numbers}:", numbers=numbers)
        if right.slides[1:]
        else _("Slide {numbers}:", numbers=numbers)
    )
    return kit.markup(
        '<div class="w-reason w-right w-warn">{slides} {whose} <b>{duty}</b></div>',
        slides=slides if right.slides else "",
        whose=whose,
        duty=duty,
    )
