"""`warta stories`."""

from pipeline.desk import stories, story_edits
from tests.support.news import DENIAL, LEAK, REHASH, draft, item, screen


def test_an_empty_desk_has_no_stories(room, warta):
    assert warta.json("stories") == []
    assert warta("stories").stdout == "There are no stories.\n"


def test_every_shelf_is_listed_with_what_each_story_is_to_our_drafts(make_full_room, warta):
    room = make_full_room()
    leak = item(room, *LEAK, hours_old=9)
    (ours,) = screen(room, leak)
    draft_id = draft(room, ours)
    rehash, denial = screen(room, item(room, *REHASH), item(room, *DENIAL))
    story_edits.skip(room, rehash, "editor")
    listed = {each["id"]: each for each in warta.json("stories")}
    assert len(listed) == sum(stories.board(room).counts.values())
    assert listed[ours] | {"kind": "", "changes": []} == {
        "id": ours, "title": leak.title, "urls": [leak.url], "kind": "", "novelty": "new",
        "changes": [], "draft_id": draft_id, "earlier_draft_id": None,
    }  # fmt: skip
    for story, novelty in ((rehash, "duplicate"), (denial, "follow_up")):
        told = [listed[story][key] for key in ("novelty", "draft_id", "earlier_draft_id")]
        assert told == [novelty, None, draft_id]
    [change] = listed[denial]["changes"]
    assert change in warta("stories").stdout and listed[rehash]["changes"] == []
