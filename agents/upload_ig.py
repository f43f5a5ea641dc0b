"""Takes one step of a delivery to Instagram, and says what came of it."""

from contextlib import suppress

from agents.shared import uploading
from connectors.platforms.failures import Gone, Postponed, Refused, Spoilt
from connectors.platforms.instagram import (
    DOWNLOAD_TIMED_OUT,
    SLOW_DOWNLOAD,
    UPLOAD_EXPIRED,
    InstagramClient,
)
from core.contracts.publishing import (
    DeliveryKind,
    LivePost,
    Step,
    Upload,
    UploadRequest,
    UploadResult,
)
from core.messages import WartaError, msg
from core.publishing import instagram_story, matching, uploads
from core.publishing.steps import to_prepare

_PROCESSING = msg("Instagram is still processing the card.")


class _AlreadyPublished(Exception):
    """A container that was only asked whether it is finished proves to be live."""


def run(request: UploadRequest, instagram: InstagramClient) -> UploadResult:
    try:
        return _STEPS[request.step](request, instagram)
    except _AlreadyPublished:
        return _posted(request, None)
    except WartaError as error:
        # Whatever went wrong, the container is asked again before it is published.
        progress = uploads.to_ask_again(request.progress)
        if isinstance(error, Gone | Spoilt) and request.step in (Step.PREPARE, Step.PUBLISH):
            progress = uploads.without_container(request.parcel, progress)
        return uploading.failure(request, progress, error)


def _create_containers(request: UploadRequest, instagram: InstagramClient) -> UploadResult:
    parcel = request.parcel

    def create(place: int) -> Upload:
        url, picture = request.image_urls[place], parcel.pictures[place]
        if request.kind is DeliveryKind.STORY:
            container = instagram.create_story(url, ai_generated=picture.ai_art)
        elif parcel.pictures[1:]:
            container = instagram.create_slide(url, picture.alt_text)
        else:
            container = instagram.create_container(
                url, parcel.text, alt_text=picture.alt_text, ai_generated=picture.ai_art
            )
        return Upload(id=container, at=request.now)

    return uploading.for_each_picture(request, request.image_urls, create)


def _poll(request: UploadRequest, instagram: InstagramClient) -> UploadResult:
    if carousel := request.progress.carousel:
        return uploading.advanced(request, carousel=_finished(carousel, instagram))
    made = uploads.made(request.progress)
    places = to_prepare(request.platform, request.parcel, request.progress)
    return uploading.for_each_picture(request, places, lambda n: _finished(made[n], instagram))


def _finished(container: Upload, instagram: InstagramClient) -> Upload:
    status = instagram.container_status(container.id)
    if status.code == "PUBLISHED":
        raise _AlreadyPublished
    if status.code == "FINISHED":
        return uploads.with_ready(container, True)
    if status.code == "EXPIRED":
        raise Spoilt(UPLOAD_EXPIRED)
    if status.code == "ERROR" and str(DOWNLOAD_TIMED_OUT) in status.detail:
        raise Spoilt(SLOW_DOWNLOAD)
    if status.code == "ERROR":
        detail = status.detail or status.code
        raise Gone(msg("Instagram dropped the upload ({detail}). Retry.", detail=detail))
    raise Postponed(_PROCESSING)


def _assemble(request: UploadRequest, instagram: InstagramClient) -> UploadResult:
    slides = [upload.id for upload in uploads.made(request.progress).values()]
    ai_art = any(picture.ai_art for picture in request.parcel.pictures)
    carousel = instagram.create_carousel(slides, request.parcel.text, ai_generated=ai_art)
    return uploading.advanced(request, carousel=Upload(id=carousel, at=request.now))


def _publish(request: UploadRequest, instagram: InstagramClient) -> UploadResult:
    container = uploads.container(request.parcel, request.progress)
    assert container is not None
    try:
        return _posted(request, instagram.publish(container.id))
    except (Refused, Spoilt):
        # Instagram has been known to refuse a post that it has just published.
        with suppress(WartaError):
            if _status(request, instagram) == "PUBLISHED":
                return _posted(request, None)
        raise


def _look(request: UploadRequest, instagram: InstagramClient) -> UploadResult:
    """Either the container or the list can show that it is live. It takes both to show not.

    A Story has no caption to know it by, so only its container can show that it is live.
    """
    is_story = request.kind is DeliveryKind.STORY
    try:
        status = _status(request, instagram)
    except WartaError:
        if not is_story and (post := _find(request, instagram)):
            return _posted(request, post.id, post.url)
        raise
    if status == "PUBLISHED":
        return _posted(request, None)
    if is_story and _unexplained_stories(request, instagram):
        raise Postponed(msg("The account has a new Story, which may or may not be this one."))
    if not is_story and (post := _find(request, instagram)):
        return _posted(request, post.id, post.url)
    if status not in ("FINISHED", "ERROR", "EXPIRED"):
        raise Postponed(_PROCESSING)
    return uploading.result(request, "absent", uploads.to_ask_again(request.progress))


def _link(request: UploadRequest, instagram: InstagramClient) -> UploadResult:
    if media_id := request.progress.post_ids[0]:
        return _posted(request, media_id, instagram.permalink(media_id))
    find = _find_live_story if request.kind is DeliveryKind.STORY else _find
    if post := find(request, instagram):
        return _posted(request, post.id, post.url)
    raise Postponed(msg("Instagram does not list the post yet."))


def _delete(request: UploadRequest, instagram: InstagramClient) -> UploadResult:
    media_id = request.progress.post_ids[0]
    assert media_id is not None
    instagram.delete(media_id)
    return uploading.advanced(request, deleted=1)


def _status(request: UploadRequest, instagram: InstagramClient) -> str:
    container = uploads.container(request.parcel, request.progress)
    return instagram.container_status(container.id).code if container else "EXPIRED"


def _find(request: UploadRequest, instagram: InstagramClient) -> LivePost | None:
    """Own posts may share a caption. Then only the container can say that this one is live."""
    post = uploading.find(request, request.parcel.text, None, instagram.posts_since)
    if post and request.has_twin and request.step is Step.LOOK:
        raise Postponed(msg("The account has a post with this caption, which may be another's."))
    return post


def _find_live_story(request: UploadRequest, instagram: InstagramClient) -> LivePost | None:
    """Never a guess between two, since a takedown would delete whichever was chosen."""
    if request.sending_at is None or request.now - request.sending_at >= instagram_story.LIFE:
        return None
    latest = (request.live_by or request.now) + matching.TIME_SLACK
    stories = [s for s in _unexplained_stories(request, instagram) if s.created_at <= latest]
    return stories[0] if len(stories) == 1 else None


def _unexplained_stories(request: UploadRequest, instagram: InstagramClient) -> list[LivePost]:
    assert request.sending_at is not None and request.read_from is not None
    stories = instagram.stories_since(request.read_from)
    return matching.candidates(stories, None, request.sending_at, request.taken)


def _posted(request: UploadRequest, media_id: str | None, url: str | None = None) -> UploadResult:
    progress = request.progress.model_copy(update={"post_ids": [media_id]})
    return uploading.result(request, "posted", progress, url)


_STEPS = {
    Step.UPLOAD: _create_containers,
    Step.PREPARE: _poll,
    Step.ASSEMBLE: _assemble,
    Step.PUBLISH: _publish,
    Step.LOOK: _look,
    Step.LINK: _link,
    Step.DELETE: _delete,
}
