"""A story's trailer, from the article that embeds it to the post on X."""

from datetime import UTC, datetime

import pytest

from connectors.sources.steam import bbcode_as_html
from connectors.sources.text import read_html
from core.contracts.base import Platform
from core.contracts.items import FetchOrder
from pipeline.desk import approvals, drafts, review, runs, trailers
from tests.standins.sites import article, entry, rss
from tests.support.articles import ANNOUNCEMENT, brief_of
from tests.support.line import drain, made_up_story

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
