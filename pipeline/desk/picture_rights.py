"""Whose pictures a draft carries."""

from core.picture_rights import PictureRight, picture_rights
from pipeline.desk.drafts import DraftView
from pipeline.news import screening
from pipeline.newsroom import Newsroom
from pipeline.store import drafts


def of_draft(room: Newsroom, view: DraftView) -> list[PictureRight]:
    if view.brief:
        return picture_rights(view.content.pictures, view.brief.sources)
    with room.db.read() as session:
        articles = screening.articles_of(session, drafts.get(session, view.id))
    return picture_rights(view.content.pictures, articles)
