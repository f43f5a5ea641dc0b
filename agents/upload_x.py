"""Takes one step of a delivery to X, and says what came of it."""

from contextlib import suppress

from agents.shared import uploading
from connectors.platforms.failures import DuplicateText, Gone, Spoilt, Unsure
from connectors.platforms.x import XClient, post_url
from core.contracts.publishing import Step, Upload, UploadRequest, UploadResult
from core.messages import WartaError
from core.publishing import uploads
from core.publishing.steps import to_prepare


def run(request: UploadRequest, x: XClient) -> UploadResult:
    try:
        return _STEPS[request.step](request, x)
    except WartaError as error:
        return uploading.failure(request, request.progress, error)


def _upload(request: UploadRequest, x: XClient) -> UploadResult:
    def upload(place: int) -> Upload:
        return Upload(id=x.upload_image(request.jpegs[place]), at=request.now)

    return uploading.for_each_picture(request, request.jpegs, upload)


def _describe(request: UploadRequest, x: XClient) -> UploadResult:
    def describe(place: int) -> Upload:
        upload = uploads.made(request.progress)[place]
        x.set_alt_text(upload.id, request.parcel.pictures[place].alt_text)
        return uploads.with_ready(upload, True)

    places = to_prepare(request.platform, request.parcel, request.progress)
    return uploading.for_each_picture(request, places, describe)


def _publish(request: UploadRequest, x: XClient) -> UploadResult:
    text, parent = _next_part(request)
    media = {} if request.progress.post_ids else uploads.made(request.progress)
    media_ids = [upload.id for upload in media.values()]
    ai_art = any(picture.ai_art for picture in request.parcel.pictures)
    try:
        post_id = x.post(text, reply_to=parent, media_ids=media_ids, made_with_ai=ai_art)
    except Spoilt as error:  # X does not say which
        progress = uploads.changed(request.progress, dict.fromkeys(media))
        return uploading.failure(request, progress, error)
    except DuplicateText as error:
        if request.sending_at is None:
            raise
        # An earlier try may have landed after all, and X does not say where.
        raise Unsure(error.message, resendable=False) from None
    return _posted(request, post_id)


def _look(request: UploadRequest, x: XClient) -> UploadResult:
    if post := uploading.find(request, *_next_part(request), x.posts_since):
        return _posted(request, post.id)
    return uploading.result(request, "absent", request.progress)


def _delete(request: UploadRequest, x: XClient) -> UploadResult:
    index = request.progress.next_to_delete
    assert index is not None
    with suppress(Gone):
        x.delete(str(request.progress.post_ids[index]))
    return uploading.advanced(request, deleted=len(request.progress.post_ids) - index)


def _next_part(request: UploadRequest) -> tuple[str, str | None]:
    posted = request.progress.post_ids
    return request.parcel.parts[len(posted)], posted[-1] if posted else request.parcel.reply_to


def _posted(request: UploadRequest, post_id: str) -> UploadResult:
    ids = [*request.progress.post_ids, post_id]
    progress = request.progress.model_copy(update={"post_ids": ids})
    return uploading.result(request, "posted", progress, post_url(ids[0] or post_id))


_STEPS = {
    Step.UPLOAD: _upload,
    Step.PREPARE: _describe,
    Step.PUBLISH: _publish,
    Step.LOOK: _look,
    Step.DELETE: _delete,
}
