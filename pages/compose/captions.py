"""The composer's two captions, and what goes on both."""

import streamlit as st

from core.contracts.base import CAPTION_OF, Platform, Stage
from core.own_posts.sponsorship import opens_with_label
from core.platforms.table import RULES
from pages import kit
from pages.compose.post import OpenPost
from pages.kit import _
from pages.shared.draft.caption_editor import caption_editor
from pipeline.desk import draft_edits, own_posts
from pipeline.desk.drafts import DraftView

_FIRST_REVISION = 1


def caption_panel(post: OpenPost, view: DraftView | None, platform: Platform) -> None:
    key = f"caption-{post.name}-{platform}"
    with st.container(gap="xsmall"):
        if view:
            caption_editor(view, platform, key)
        else:
            _blank_box(post, platform, key)
    for target in (each for each in Platform if each is not platform):
        kit.button(
            _("Copy to {platform}", platform=target.label),
            _copy,
            post,
            platform,
            target,
            view.revision if view else _FIRST_REVISION,
            done=_("Copied to {platform}.", platform=target.label),
            key=f"copy-{key}-{target}",
            icon=":material/content_copy:",
            type="tertiary",
            disabled=bool(view and CAPTION_OF[target] in view.frozen),
        )


def sponsored_switch(post: OpenPost, view: DraftView | None) -> None:
    key, sponsored = f"sponsored-{post.name}", bool(view and view.content.sponsored)
    st.session_state[key] = sponsored

    def put(on: bool) -> None:
        own_posts.set_sponsored(kit.room(), post.made(), on, kit.who())

    st.toggle(
        _("Sponsored"),
        key=key,
        on_change=lambda: kit.attempt(put, st.session_state[key]),
        disabled=bool(view and view.frozen),
    )
    if view and sponsored and not all(map(opens_with_label, view.content.captions.values())):
        kit.button(_("Put the label back"), put, True, key=f"relabel-{post.name}")


def hashtags_button(post: OpenPost) -> None:
    def add() -> None:
        own_posts.add_fixed_hashtags(kit.room(), post.written(), kit.who())

    if tags := kit.room().preferences().fixed_hashtags:
        label = kit.plain(_("Add {hashtags}", hashtags=" ".join(tags)))
        kit.button(label, add, key=f"hashtags-{post.name}", type="tertiary", wrap=True)


def _blank_box(post: OpenPost, platform: Platform, key: str) -> None:
    room, name, typist = kit.room(), kit.who(), kit.typist()

    def save(text: str, base: int) -> int:
        if not (text.strip() or post.existing()):
            return base
        saved = draft_edits.save_caption(room, post.made(), platform, text, base, name, typist)
        return saved.revision

    kit.live_text(
        kit.say(Stage(CAPTION_OF[platform]).label),
        key=key,
        value="",
        version=_FIRST_REVISION,
        save=save,
        limit=RULES[platform].box_limit("", room.preferences()),
        weighted=RULES[platform].weighs_text,
        placeholder=_("Write the caption here."),
    )


def _copy(post: OpenPost, source: Platform, target: Platform, seen: int) -> None:
    own_posts.copy_caption(kit.room(), post.written(), source, target, seen, kit.who())
