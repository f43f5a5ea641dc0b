"""With no account, an approved post becomes files in the data folder."""

from sqlalchemy.orm import Session

from core.messages import WartaError, msg
from pipeline.newsroom import Newsroom
from pipeline.store import blobs
from pipeline.store.atomic_files import write_atomically
from pipeline.store.delivery_tables import Delivery


def write(room: Newsroom, session: Session, delivery: Delivery) -> None:
    folder, parcel = room.home / "outbox", delivery.parcel
    name = f"draft-{delivery.draft_id}-revision-{delivery.approval.revision}-{delivery.platform}"
    try:
        write_atomically(folder / f"{name}.txt", parcel.text.encode())
        for number, picture in enumerate(parcel.pictures, 1):
            file = f"{name}.jpg" if number == 1 else f"{name}-{number}.jpg"
            write_atomically(folder / file, blobs.get(session, picture.jpeg))
    except OSError as error:
        raise WartaError(
            msg(
                "The outbox could not be written to {folder}: {cause}. Mend that, then retry.",
                folder=str(folder),
                cause=str(error.strerror),
            )
        ) from error
