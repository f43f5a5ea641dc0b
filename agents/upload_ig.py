"""Takes one step of a delivery to Instagram, and says what came of it."""

from contextlib import suppress

from agents.shared import uploading
from connectors.platforms.failures import Gone, Postponed, Refused
from connectors.platforms.instagram import (
    DOWNLOAD_TIMED_OUT,
    ContainerStatus,
    InstagramClient,
    SlowDownload,
)
from core.contracts.publishing import LivePost, Progress, Step, UploadRequest, UploadResult
from core.messages import WartaError, msg


def run(request: UploadRequest, instagram: InstagramClient) -> UploadResult:
    try:
        return _STEPS[request.step](request, instagram)
    except WartaError as error:
        # Whatever went wrong, the container is asked again before it is published.
        progress = request.progress.with_ready(False)
        if isinstance(error, Gone | SlowDownload) and request.step in (Step.PREPARE, Step.PUBLISH):
            progress = Progress()
        return uploading.failure(request, progress, error)


def _create_container(request: UploadRequest, instagram: InstagramClient) -> UploadResult:
    assert request.image_url is not None
    [picture], text = request.parcel.pictures, request.parcel.text
    container = instagram.create_container(
        request.image_url, text, alt_text=picture.alt_text, ai_generated=picture.ai_art
    )
    return uploading.uploaded(request, container)


def _poll(request: UploadRequest, instagram: InstagramClient) -> UploadResult:
    status = _status(request, instagram)
    if status.code == "PUBLISHED":
        return _posted(request, None)
    if status.code == "FINISHED":
        return uploading.result(request, "advanced", request.progress.with_ready(True))
    if status.code == "ERROR" and str(DOWNLOAD_TIMED_OUT) in status.detail:
        raise SlowDownload
    if status.code in ("ERROR", "EXPIRED"):
        detail = status.detail or status.code
        raise Gone(msg("Instagram dropped the upload ({detail}). Retry.", detail=detail))
    raise Postponed(msg("Instagram is still processing the card."))


def _publish(request: UploadRequest, instagram: InstagramClient) -> UploadResult:
    try:
        return _posted(request, instagram.publish(request.progress.uploads[-1].id))
    except Refused:
        # Instagram has been known to refuse a post that it has just published.
        with suppress(WartaError):
            if _status(request, instagram).code == "PUBLISHED":
                return _posted(request, None)
        raise


def _look(request: UploadRequest, instagram: InstagramClient) -> UploadResult:
    """Either the container or the list can show that it is live. It takes both to show not."""
    try:
        status = _status(request, instagram).code if request.progress.uploads else "EXPIRED"
    except WartaError:
        if post := _find(request, instagram):
            return _posted(request, post.id, post.url)
        raise
    if status == "PUBLISHED":
        return _posted(request, None)
    if post := _find(request, instagram):
        return _posted(request, post.id, post.url)
    if status not in ("FINISHED", "ERROR", "EXPIRED"):
        raise Postponed(msg("Instagram is still processing the card."))
    return uploading.result(request, "absent", request.progress.with_ready(False))


def _link(request: UploadRequest, instagram: InstagramClient) -> UploadResult:
    if media_id := request.progress.post_ids[0]:
        return _posted(request, media_id, instagram.permalink(media_id))
    if post := _find(request, instagram):
        return _posted(request, post.id, post.url)
    raise Postponed(msg("Instagram does not list the post yet."))


def _delete(request: UploadRequest, instagram: InstagramClient) -> UploadResult:
    media_id = request.progress.post_ids[0]
    assert media_id is not None
    instagram.delete(media_id)
    return uploading.advanced(request, deleted=1)


def _status(request: UploadRequest, instagram: InstagramClient) -> ContainerStatus:
    return instagram.container_status(request.progress.uploads[-1].id)


def _find(request: UploadRequest, instagram: InstagramClient) -> LivePost | None:
    return uploading.find(request, request.parcel.text, None, instagram.posts_since)


def _posted(request: UploadRequest, media_id: str | None, url: str | None = None) -> UploadResult:
    progress = request.progress.model_copy(update={"post_ids": [media_id]})
    return uploading.result(request, "posted", progress, url)


_STEPS = {
    Step.UPLOAD: _create_container,
    Step.PREPARE: _poll,
    Step.PUBLISH: _publish,
    Step.LOOK: _look,
    Step.LINK: _link,
    Step.DELETE: _delete,
}
