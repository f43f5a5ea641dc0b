"""A story's trailer, from the article that embeds it to the post on X."""

from datetime import UTC, datetime

import pytest

from connectors.sources.steam import bbcode_as_html
from connectors.sources.text import read_html
from core.contracts.base import Platform
from core.contracts.items import FetchOrder
from pipeline.desk import approvals, draft_edits, drafts, review, runs, trailers
from tests.standins.sites import article, entry, rss
from tests.support.articles import ANNOUNCEMENT, brief_of
from tests.support.line import drain, made_up_story, prefer
from tests.support.seeding import seed

X, INSTAGRAM = Platform
LINK = "https://www.youtube.com/watch?v=AshenTide_1"


@pytest.mark.parametrize(
    ("markup", "video"),
    [
        ('<iframe data-src="//www.youtube-nocookie.com/embed/AshenTide_1?rel=0"></iframe>', LINK),
        ('<p>Out now.</p><lite-youtube videoid="AshenTide_1"></lite-youtube>', LINK),
        (bbcode_as_html('[previewyoutube="AshenTide_1;full"][/previewyoutube]'), LINK),
        ('<iframe src="https://www.youtube.com/embed/videoseries?list=PL1"></iframe>', ""),
        ('<aside><iframe src="https://youtube.com/embed/AshenTide_1"></iframe></aside>', ""),
    ],
)
def test_an_embedded_video_is_found(markup, video):
    assert read_html(markup, "https://example.org/").video == video


def test_a_story_that_is_a_video_is_its_own_trailer():
    brief = brief_of(ANNOUNCEMENT)
    video = ANNOUNCEMENT.model_copy(update={"url": LINK})
    assert (brief.trailer, brief.model_copy(update={"sources": [video]}).trailer) == ("", LINK)


def test_the_link_is_off_at_first_priced_and_bound_by_the_approval(make_room, sites, x):
    room = make_room(**x.settings)
    title, paragraphs = made_up_story(0)
    player = b'<iframe src="https://www.youtube.com/embed/AshenTide_1"></iframe></article>'
    page = sites.serve(
        "/a", article(title, *paragraphs).replace(b"</article>", player), "text/html"
    )
    feed = sites.serve("/feed", rss(entry(title, page, paragraphs[0], published=datetime.now(UTC))))
    run_id = runs.fetch(room, FetchOrder(addresses=[feed]), "ana", draft_top=1)
    drain(room)
    view = drafts.view(room, runs.drafted(room, run_id)[0])
    before = approvals.plan(room, view.id)
    assert view.brief.trailer == LINK and LINK not in before[X].parcel.parts[-1]

    trailers.set_link(room, view.id, X, LINK, "ana")
    after, linked = approvals.plan(room, view.id), drafts.view(room, view.id)
    assert after[X].parcel.parts[-1].endswith(LINK)
    assert after[INSTAGRAM].parcel == before[INSTAGRAM].parcel
    extra = trailers.extra_price(room, view.id, X, LINK)
    assert after[X].price - before[X].price == pytest.approx(extra) and extra > 0.18
    assert linked.checks == view.checks and not linked.content.hand_edited
    assert review.blockers_of(room, view.id, [X]) == []
    with pytest.raises(approvals.StaleApproval):
        approvals.approve(room, view.id, view.revision, "ana", [X])

    approvals.approve(room, view.id, linked.revision, "ana", [X])
    trailers.set_link(room, view.id, X, "", "ana")
    assert [each.state for each in drafts.view(room, view.id).deliveries] == ["cancelled"]


@pytest.mark.parametrize(("source_link", "fits"), [(False, 256), (True, 232)])
def test_one_post_only_never_becomes_two_for_the_link(room, source_link, fits):
    prefer(room, x_one_post=True, x_source_link=source_link)
    draft_id = seed(room)
    trailers.set_link(room, draft_id, X, LINK, "ana")

    def outcome(length):
        revision = drafts.view(room, draft_id).revision
        caption = " Sumber: Studio Kabut".rjust(length, "a")
        draft_edits.save_caption(room, draft_id, X, caption, revision, "ana")
        found = review.blockers_of(room, draft_id, [X])
        said = [str(each.message) for each in found if not each.overridable]
        return len(approvals.plan(room, draft_id)[X].parcel.parts), said

    assert outcome(fits) == (1, [])
    posts, [said] = outcome(fits + 5)
    assert posts == 2 and said.endswith(
        "link does not fit. “One post only” is on. Cut 5 characters."
    )
