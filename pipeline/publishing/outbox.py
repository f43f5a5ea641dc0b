"""With no account, an approved post becomes files in the data folder."""

from sqlalchemy.orm import Session

from core.contracts.publishing import DeliveryKind
from core.messages import WartaError, msg
from core.publishing.parcels import picture_names
from pipeline.newsroom import Newsroom
from pipeline.store import blobs
from pipeline.store.atomic_files import write_atomically
from pipeline.store.delivery_tables import Delivery


def write(room: Newsroom, session: Session, delivery: Delivery) -> None:
    folder = room.home / "outbox"
    name = f"draft-{delivery.draft_id}-revision-{delivery.approval.revision}-{delivery.platform}"
    parcel, files = delivery.parcel, {}
    if delivery.kind is DeliveryKind.STORY:
        name += "-story"
    else:
        files[f"{name}.txt"] = parcel.text.encode()
    for stem, picture in zip(picture_names(name, parcel), parcel.pictures, strict=True):
        files[f"{stem}.jpg"] = blobs.get(session, picture.jpeg)
        if picture.alt_text:
            files[f"{stem}.alt.txt"] = picture.alt_text.encode()
    try:
        for file, data in files.items():
            write_atomically(folder / file, data)
    except OSError as error:
        raise WartaError(
            msg(
                "The outbox could not be written to {folder}: {cause}. Mend that, then retry.",
                folder=str(folder),
                cause=str(error.strerror),
            )
        ) from error
