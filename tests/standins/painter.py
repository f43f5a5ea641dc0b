"""OpenAI's images route."""

from base64 import b64encode
from io import BytesIO
from zlib import crc32

from PIL import Image, ImageOps

from tests.standins.server import Reply, StandIn

KEY = "sk-painter-key"


def error(status, kind, code, message):
    return Reply({"error": {"type": kind, "code": code, "message": message}}, status)


REFUSAL = error(400, "image_generation_user_error", "moderation_blocked", "Rejected for safety.")
NO_CREDIT = error(429, "insufficient_quota", "insufficient_quota", "You exceeded your quota.")


class PainterStandIn(StandIn):
    """Paints a different picture each time. Replies put in `script` are given first."""

    def __init__(self, key=KEY):
        super().__init__()
        self.key = key  # None: a stable-diffusion.cpp server, which takes none
        self.script = []

    @property
    def prompts(self):
        return [request.json()["prompt"] for request in self.requests]

    def answer(self, request):
        if (request.method, request.path) != ("POST", "/v1/images/generations"):
            return error(404, "invalid_request_error", None, "Unknown route.")
        given = request.headers.get("Authorization", "")
        if self.key and given != f"Bearer {self.key}":
            return error(401, "invalid_request_error", "invalid_api_key", f"Bad key: {given}")
        if self.script:
            return self.script.pop(0)
        body = request.json()
        size = tuple(map(int, body["size"].split("x")))
        if any(edge % 16 for edge in size):
            return error(400, "invalid_request_error", "invalid_value", "Invalid size.")
        colour = tuple(crc32(request.body, len(self.requests)).to_bytes(4)[:3])
        picture = ImageOps.colorize(Image.radial_gradient("L"), colour, "navy").resize(size)
        picture.save(file := BytesIO(), body["output_format"])
        return Reply({"created": 1, "data": [{"b64_json": b64encode(file.getvalue()).decode()}]})
