"""The pictures that were approved, in their order, to look at and to download."""

from functools import partial

import streamlit as st

from core.contracts.publishing import DeliveryKind
from core.publishing.parcels import picture_names
from pages import kit
from pages.kit import _
from pipeline.desk import drafts, thumbnails
from pipeline.desk.published import DeliveryView, Entry

CARD_WIDTH, SLIDE_WIDTH = 216, 136  # two slides fit side by side on a phone


def galleries(key: str, entry: Entry) -> None:
    """A set that is only the start of another is left out. X may differ from Instagram, if it went
    out before the card was mended."""
    shown: list[DeliveryView] = []
    for sent in sorted(entry.deliveries, key=lambda each: -len(each.parcel.pictures)):
        files = _files(sent)
        if files and not any(_files(other)[: len(files)] == files for other in shown):
            shown.append(sent)
    for sent in shown:
        if shown[1:]:
            kit.byline(kit.say(sent.name))
        downloads(f"{key}-{sent.id}", entry, sent)


def downloads(key: str, entry: Entry, sent: DeliveryView) -> None:
    room, pictures = kit.room(), sent.parcel.pictures
    is_story = sent.kind is DeliveryKind.STORY
    names = picture_names(f"warta-{entry.draft_id}{'-story' if is_story else ''}", sent.parcel)
    width = SLIDE_WIDTH if pictures[1:] else CARD_WIDTH
    whole = _("Download the Story") if is_story else _("Download the card")
    with st.container(horizontal=True, gap="xsmall"):
        for number, (name, picture) in enumerate(zip(names, pictures, strict=True), 1):
            label = _("Slide {number}", number=number) if pictures[1:] else whole
            with st.container(gap="xsmall", width=width):
                if small := thumbnails.of_card(room, picture.jpeg):
                    st.image(small, width=width, alt=picture.alt_text or kit.say(sent.name))
                jpeg = partial(drafts.file, room, picture.jpeg)
                kit.download(
                    label,
                    jpeg,
                    f"{name}.jpg",
                    "image/jpeg",
                    key=f"card-{key}-{number}",
                    width="stretch",
                )


def _files(sent: DeliveryView) -> list[str]:
    return [picture.jpeg for picture in sent.parcel.pictures]
