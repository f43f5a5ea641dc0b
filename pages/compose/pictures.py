"""Adding uploaded pictures or a drawn card. The Image page's slide editor does the rest."""

import streamlit as st

from core.card.pictures import MAX_MEGABYTES
from core.contracts.base import Part
from core.contracts.images import MAX_SLIDES
from core.own_posts.fitting import notes_on
from pages import kit
from pages.compose.post import OpenPost
from pages.kit import _
from pipeline.desk import own_posts, thumbnails
from pipeline.desk.drafts import DraftView


def pictures_panel(post: OpenPost, view: DraftView | None) -> None:
    pictures = view.content.pictures if view else []
    with kit.panel("own-pictures"):
        kit.heading(_("Pictures"), _("{place} of {count}", place=len(pictures), count=MAX_SLIDES))
        with st.container(gap="xsmall"):
            if view and pictures:
                _shown(view)
            else:
                kit.byline(_("With no picture, the post can go only to X."))
        if len(pictures) < MAX_SLIDES and not (view and Part.IMAGE in view.frozen):
            _uploader(post)
            _card_form(post)


def _shown(view: DraftView) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for card in view.content.pictures:
            if small := thumbnails.of_card(kit.room(), card.jpeg):
                st.image(small, width=88, alt=card.spec.alt_text or _("The card"))
    for note in notes_on(view.content.pictures):
        kit.note(note)
    kit.link("image", _("Arrange, crop and describe"), draft=view.id, icon=":material/edit:")


def _uploader(post: OpenPost) -> None:
    turn = st.session_state.get("own-uploads", 0)
    key = f"own-upload-{post.name}-{turn}"

    def arrived() -> None:
        if files := [(file.name, file.getvalue()) for file in st.session_state[key]]:
            st.session_state["own-uploads"] = turn + 1  # a new key empties the uploader
            kit.attempt(own_posts.add_pictures, kit.room(), post.made, files, kit.who())

    st.file_uploader(
        _("JPEG, PNG or WebP, up to {limit} MB", limit=MAX_MEGABYTES),
        type=["jpg", "jpeg", "png", "webp"],
        max_upload_size=MAX_MEGABYTES,
        accept_multiple_files=True,
        key=key,
        on_change=arrived,
    )


def _card_form(post: OpenPost) -> None:
    key = f"own-headline-{post.name}"

    def draw() -> None:
        state = st.session_state
        sponsored = state[f"sponsored-{post.name}"]
        own_posts.add_card(kit.room(), post.made, state[key], sponsored, kit.who())
        state[key] = ""

    with st.form(f"own-card-{post.name}", border=False):
        st.text_input(_("Or a headline, for a card in your colours"), key=key, autocomplete="off")
        kit.submit(_("Draw a card"), draw)
