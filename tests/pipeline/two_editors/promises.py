"""What must hold after every step. The truth is on the stand-ins and in the ledger."""

from collections import Counter

from pipeline.desk import drafts
from tests.pipeline.two_editors.world import HANDLES, place_of


def posts_of(world, ledger, title, place):
    live = world.places[place].live
    return [post for post in live if ledger.accounted_for[place, post.id] == title]


def only_what_was_approved_goes_out(world, ledger):
    """Each post is judged when it appears, by the consent that stands at that moment."""
    for place, standin in world.places.items():
        for post in standin.posts:
            if (place, post.id) in ledger.accounted_for:
                continue
            thread = _thread_up_to(standin, post)
            known = ledger.accounted_for.get((place, thread[0].id))
            title = known or _title_of(ledger, place, post)
            slot, handle = ledger.stories[title].slots[place], world.handle_of(place, post)
            assert not ledger.paused, f"posted while paused: {post.text}"
            assert len({each.user_id for each in thread}) == 1, "a reply on another account"
            if post.text in slot.amendments:
                assert slot.amendments[post.text] == handle, f"amended on @{handle}"
            else:
                _is_covered(slot.consent, thread, handle)
            ledger.accounted_for[place, post.id] = title


def nothing_is_live_twice(world, ledger):
    """Neither a text nor a story, on one account or across both."""
    for title, place, slot in ledger.slots():
        posts = posts_of(world, ledger, title, place)
        texts = [post.text for post in posts]
        openings = [p.text for p in posts if not p.parent and p.text not in slot.amendments]
        once = len(openings) <= 1 and len(texts) == len(set(texts))
        assert once or slot.misled, f"live twice on {place}: {texts}"


def every_typed_text_is_kept(world, ledger):
    for title, story in ledger.stories.items():
        rows = drafts.history(world.room, world.drafts[title]) if story.typed else ()
        for text, part in story.typed.items():
            assert any(row.part == part and text in row.after for row in rows), f"lost: {text}"


def the_record_is_true(world, ledger, record):
    for title, place, slot in ledger.slots():
        sent = [each for each in record[title].deliveries if place_of(each) == place]
        posts = posts_of(world, ledger, title, place)
        live = Counter((world.handle_of(place, post), post.text) for post in posts)
        sure, perhaps = Counter(), Counter()
        for each in sent:
            assert each.state != "posted" or each.parts_posted == len(each.parcel.parts)
            parts = [(each.handle or HANDLES[0], text) for text in each.parcel.parts]
            # The answer to a deletion may have been lost.
            if each.being_taken_down or each.id in slot.falsely_marked:
                perhaps.update(parts[: each.parts_posted])
                continue
            sure.update(parts[: each.parts_live])
            if each.state in ("unknown", "sending"):
                perhaps.update(parts[each.parts_posted :][:1])
            if each.live_url:
                linked = [post.text for post in posts if post.id in each.live_url]
                assert linked == each.parcel.parts[:1], f"a wrong link: {each.live_url}"
        assert not sure - live, f"on record, but not on {place}: {sure - live}"
        unrecorded = live - sure - perhaps
        assert slot.denied or not unrecorded, f"on {place}, but not on record: {unrecorded}"


def no_approval_is_dropped(ledger, record):
    for title, place, slot in ledger.slots():
        if (consent := slot.consent) and not (consent.withdrawn or consent.stopped):
            latest = filter(None, (*record[title].posts, record[title].story))
            [post] = [each for each in latest if place_of(each) == place]
            assert post.state not in ("cancelled", "retracted"), f"dropped: {post.error}"
            waits = post.state in ("scheduled", "queued", "unknown") and not post.needs_person
            assert post.next_try_at or not waits, f"nobody will take it up: {post.state}"


def the_record_only_grows(before, after):
    for title, entry in before.items():
        histories = [each.history for each in after[title].deliveries]
        for each in entry.deliveries:
            kept = any(later[: len(each.history)] == each.history for later in histories)
            assert kept, f"a history was rewritten: {each.history}"


def _title_of(ledger, place, post):
    """A round-up's opener names no story, and a Story has no text at all."""
    for title, story in ledger.stories.items():
        consent = story.slots[place].consent
        previewed = consent and (post.text, post.images) == (consent.parts[0], consent.files)
        if title in post.text or previewed:
            return title
    raise AssertionError(f"never approved for {place}: {post.text}")


def _thread_up_to(standin, post):
    parent = next((each for each in standin.posts if each.id == post.parent), None)
    return [*_thread_up_to(standin, parent), post] if parent else [post]


def _is_covered(consent, thread, handle):
    post, texts = thread[-1], [each.text for each in thread]
    assert consent, f"never approved: {post.text}"
    assert consent.handle == handle, f"approved for {consent.handle or 'the outbox'}, on @{handle}"
    assert texts == consent.parts[: len(texts)], f"not what was previewed: {texts}"
    assert not consent.stopped, f"posted after it was cancelled: {post.text}"
    assert post.created_at >= consent.not_before, f"posted early: {post.text}"
    if not post.parent:
        assert not consent.withdrawn, f"posted after its approval was withdrawn: {post.text}"
        assert not consent.marked, f"posted after it was marked: {post.text}"
        assert (post.images, post.alt_texts) == (consent.files, consent.alt_texts), "other files"
