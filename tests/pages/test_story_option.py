from datetime import timedelta

from core.contracts.base import Platform
from pages.review.story_option import was_asked_for
from pipeline.desk import approvals, delivery_actions, draft_edits, drafts
from tests.support.seeding import CAPTION, seed


def test_a_story_stays_ticked_after_an_edit_but_not_after_it_alone_is_cancelled(room):
    draft_id = seed(room)

    def view():
        return drafts.view(room, draft_id)

    def schedule():
        later = room.now() + timedelta(hours=1)
        approvals.approve(room, draft_id, view().revision, "Ana", list(Platform), later, story=True)

    assert not was_asked_for(view())
    schedule()
    assert was_asked_for(view())
    draft_edits.save_caption(
        room, draft_id, Platform.INSTAGRAM, f"Wah! {CAPTION}", view().revision, "Ana"
    )
    assert view().story.state == "cancelled" and was_asked_for(view())
    schedule()
    delivery_actions.cancel(room, view().story.id, "Ana")
    assert not was_asked_for(view())
