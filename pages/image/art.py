"""Choosing the art: the story's pictures, an upload, generated art or none."""

import streamlit as st

from core.card.pictures import MAX_MEGABYTES
from core.contracts.base import Part
from core.contracts.drafts import Card, DraftKind
from core.text.hashing import digest
from pages import kit
from pages.kit import _
from pages.shared.draft.reruns import work_on
from pipeline.desk import art, card_edits, draft_edits
from pipeline.desk.art import ArtChoice
from pipeline.desk.drafts import DraftView


def draw_art(draft: DraftView, card: Card, locked: bool, *, painting: bool) -> None:
    """With `painting`, the card's latest task began at the button here, and reports beside it."""
    room, origin = kit.room(), card.spec.art_origin
    with kit.panel("card-art"):
        linked = origin.startswith(("http://", "https://"))
        kit.heading(_("Art"), kit.outside_link(origin, _("Original")) if linked else "")
        if locked:
            kit.byline(
                _("AI illustration") if card.spec.ai_art else card.spec.credit or _("No art")
            )
            return
        with st.container(key="art-choices"):
            for choice in art.choices(room, draft.id, card.id):
                _draw_choice(draft.id, card.id, choice)
        generation = None if draft.kind is DraftKind.OWN else card_edits.generation(room)
        # Above the button: below it, a phone's action bar could cover the answer.
        with st.container(key="art-news"):
            if painting:
                work_on(draft, Part.IMAGE)
        with st.container(horizontal=True):
            if generation:
                st.button(
                    _("Generate AI art (US${price})", price=f"{generation.dollars:.2f}")
                    if generation.dollars
                    else _("Generate AI art"),
                    icon=":material/auto_awesome:",
                    disabled=bool(generation.obstacle) or Part.IMAGE in draft.busy,
                    **kit.acts_on(
                        draft.id, f"generate-art-{card.id}", _generate, draft.id, card.id
                    ),
                )
            what = room, draft.id, kit.who(), card.id
            st.button(
                _("Use no art"),
                icon=":material/hide_image:",
                disabled=not card.art,
                **kit.acts_on(draft.id, f"no-art-{card.id}", card_edits.remove_art, *what),
            )
        if generation:
            labelled = _("AI art is labelled as such on the card and in both captions.")
            kit.byline(generation.obstacle or labelled)
        _draw_upload(draft.id, card.id)


def _draw_choice(draft_id: int, slide: int, choice: ArtChoice) -> None:
    name = digest(choice.key)[:12]
    with st.container(key=f"art-{'used' if choice.in_use else 'free'}-{name}", gap="xsmall"):
        if choice.thumbnail.jpeg:
            st.image(
                choice.thumbnail.jpeg,
                width="stretch",
                output_format="JPEG",
                alt=choice.credit or _("Art"),
            )
        else:
            kit.html('<div class="w-no-picture">{why}</div>', why=choice.thumbnail.problem)
        kit.byline(_("AI illustration") if choice.generated else choice.credit)
        st.button(
            _("In use") if choice.in_use else _("Use this"),
            width="stretch",
            disabled=choice.in_use,
            **kit.acts_on(
                draft_id,
                f"use-{name}-{slide}",
                art.choose,
                kit.room(),
                draft_id,
                choice.key,
                kit.who(),
                slide,
            ),
        )


def _generate(draft_id: int, slide: int) -> None:
    # Only the art changes, so there are no edits to ask about.
    draft_edits.rerun(
        kit.room(),
        draft_id,
        Part.IMAGE,
        kit.who(),
        generate_art=True,
        slide=slide,
        replace_edits=True,
    )


def _draw_upload(draft_id: int, slide: int) -> None:
    # The key changes only after a success, so a refused upload keeps its file and credit.
    key = f"upload-{draft_id}-{slide}-{st.session_state.get('card-uploads', 0)}"
    with (
        st.expander(_("Upload a picture"), icon=":material/upload:"),
        st.form(key, border=False),
    ):
        st.file_uploader(
            _("JPEG, PNG or WebP, up to {limit} MB", limit=MAX_MEGABYTES),
            type=["jpg", "jpeg", "png", "webp"],
            max_upload_size=MAX_MEGABYTES,
            key=f"{key}-file",
        )
        st.text_input(_("Who made or published it"), key=f"{key}-credit")
        st.form_submit_button(
            _("Put it on the card"), on_click=_upload, args=(draft_id, slide, key)
        )


def _upload(draft_id: int, slide: int, key: str) -> None:
    state = st.session_state
    file, credit = state.get(f"{key}-file"), state.get(f"{key}-credit", "")
    data = file.getvalue() if file else None
    what = kit.room(), draft_id, data, credit, kit.who(), slide
    if kit.attempt_on(draft_id, card_edits.upload_art, *what, done=_("Art uploaded.")):
        state["card-uploads"] = state.get("card-uploads", 0) + 1
