"""Stored pictures, for a page's own HTML and scripts."""

from pages import kit
from pages.kit.streamlit_internals import media_address
from pipeline.desk import drafts


def picture_address(jpeg: str) -> str:
    """Where this browser gets the very file that is sent."""
    return media_address(drafts.file(kit.room(), jpeg), "image/jpeg", jpeg)
