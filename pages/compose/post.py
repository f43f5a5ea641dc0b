"""Which post the composer has open. A blank one has no draft until something is put in it."""

from dataclasses import dataclass

import streamlit as st

from core.messages import WartaError, msg
from pages import kit
from pages.kit import current_user
from pipeline.desk import own_posts


@dataclass(frozen=True)
class OpenPost:
    draft_id: int | None
    turn: int | None  # which of this browser's blank composers it began as

    @property
    def name(self) -> str:
        """Names its boxes, and stays when the draft is made, so that unsaved typing finds them."""
        return str(self.draft_id) if self.turn is None else f"blank{self.turn}"

    def existing(self) -> int | None:
        """Looks afresh, since the typing that a tap carries may have just made the draft."""
        if self.draft_id or self.turn is None:
            return self.draft_id
        return next(iter(own_posts.begun_in(kit.room(), current_user.browser())[self.turn :]), None)

    def written(self) -> int:
        if (draft_id := self.existing()) is None:
            raise WartaError(msg("Write a caption first."))
        return draft_id

    def made(self) -> int:
        if self.draft_id:
            return self.draft_id
        draft_id = own_posts.begin(kit.room(), current_user.browser(), self.turn or 0, kit.who())
        st.query_params.setdefault("draft", str(draft_id))
        return draft_id


def open_post() -> OpenPost:
    begun, draft_id = own_posts.begun_in(kit.room(), current_user.browser()), kit.draft_in_address()
    if draft_id is None:
        return OpenPost(None, len(begun))
    return OpenPost(draft_id, begun.index(draft_id) if draft_id in begun else None)
