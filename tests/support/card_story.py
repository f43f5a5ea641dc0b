"""One made-up story with art, drafted up to the gate."""

from datetime import UTC, datetime

from core.contracts.items import FetchOrder
from pipeline.desk import drafts, runs
from tests.standins.sites import article, entry, rss
from tests.support.line import drain

TITLE = "Studio Kabut announces Ashen Tide for PC and PS5"
TEXT = (
    "Studio Kabut has announced Ashen Tide for PC and PS5.",
    "Ashen Tide costs $29.99 and has 200 quests.",
    "The studio says that Ashen Tide has been in development for four years.",
)


def drafted(room, sites, *pictures, title=TITLE, text=TEXT):
    """The first picture is the feed's, and a second is the article page's."""
    urls = [sites.serve(f"/art/{n}.JPG", data, "image/jpeg") for n, data in enumerate(pictures)]
    in_feed, on_page, *_ = [*urls, None, None]
    link = sites.serve("/story", article(title, *text, image=on_page), "text/html")
    item = entry(title, link, " ".join(text), published=datetime.now(UTC), image=in_feed)
    order = FetchOrder(addresses=[sites.serve("/feed", rss(item))])
    run_id = runs.fetch(room, order, "editor", draft_top=1)
    drain(room)
    (draft_id,) = runs.drafted(room, run_id)
    return Story(room, draft_id)


class Story:
    def __init__(self, room, draft_id):
        self.room, self.id = room, draft_id

    @property
    def view(self):
        return drafts.view(self.room, self.id)

    @property
    def content(self):
        return self.view.content

    @property
    def spec(self):
        return self.content.image.spec

    @property
    def notes(self):
        return " ".join(map(str, self.content.notes.get("image", [])))

    @property
    def error(self):
        return next((str(w.error) for w in self.view.work if w.part == "image" and w.error), "")
