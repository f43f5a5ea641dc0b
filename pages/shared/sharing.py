"""Takes a post from the outbox to the platform's own app."""

import streamlit as st

from core.publishing.parcels import picture_names
from pages import kit
from pages.kit import _, autosave
from pages.kit.streamlit_internals import Container
from pages.shared.pictures import picture_address
from pipeline.desk.published import DeliveryView


def share_row(key: str, draft_id: int, sent: DeliveryView) -> Container:
    """Sharing records nothing. Put the button that marks it as posted in the row returned."""
    parcel = sent.parcel
    names = picture_names(f"warta-{draft_id}-{sent.platform}-{sent.kind}", parcel)
    pictures = [
        {"url": picture_address(picture.jpeg), "name": f"{name}.jpg"}
        for name, picture in zip(names, parcel.pictures, strict=True)
    ]
    save = _("Copy and download") if pictures else _("Copy")
    words = {
        "share": _("Share"),
        "save": save if parcel.text else _("Download"),
        "download": _("Download"),
        "later": [_("Copy post {number}", number=n) for n in range(2, len(parcel.parts) + 1)],
        "paste": _("The caption is copied. Paste it in {platform}.", platform=sent.platform.label),
        "copied": _("Copied. Paste it as a reply to the post before."),
        "uncopied": _("This browser did not let Warta copy the text. Copy it from here:"),
        "unloaded": _("The pictures could not be loaded. Press the button to try again."),
    }
    kit.stylesheet("share.css")
    row = st.container(key=f"by-hand-{key}", horizontal=True, vertical_alignment="center")
    with row:
        data = {"parts": parcel.parts, "pictures": pictures, "words": words}
        autosave.mount("share", f"share-{key}", data)
    return row
