"""OpenAI's images route, which a stable-diffusion.cpp server also offers."""

import re

import httpx
from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from connectors.billing import MaybeCharged
from connectors.http import client
from connectors.platforms.transport import body_of, quotable
from connectors.retrying import PassingFailure, retry_passing_failures
from core.messages import Outage, WartaError, msg

OPENAI_URL = "https://api.openai.com"
SIZE = "1088x1360"  # the card's shape, with edges in multiples of 16

# stable-diffusion.cpp reads its settings, and LoRA files to load, from tags inside the prompt.
_SETTINGS = re.compile(r"<(sd_cpp_extra_args)>.*?(?:</\1>|$)|<[^<>]*>", re.IGNORECASE | re.DOTALL)
_BAD_KEY = msg("The image service did not accept the API key. Check it in Settings.")


class SubjectRefused(WartaError):
    """The model works, but will not paint this."""


class _Picture(BaseModel):
    b64_json: Base64Bytes


class _Generation(BaseModel):
    data: list[_Picture] = Field(min_length=1)


class Painter:
    def __init__(
        self, model: str, *, url: str | None, api_key: str | None, timeout_seconds: float
    ) -> None:
        self.model = model
        root = (url or OPENAI_URL).strip().rstrip("/").removesuffix("/v1")
        self._url = f"{root}/v1/images/generations"
        self._api_key = (api_key or "").strip()
        self._timeout_seconds = timeout_seconds

    @retry_passing_failures
    def paint(self, prompt: str) -> bytes:
        # With no angle bracket left, the remains of two tags cannot join into a third.
        response = self._post(re.sub(r"[<>\s]+", " ", _SETTINGS.sub(" ", prompt)).strip())
        if not response.is_success:
            raise self._explain(response)
        try:
            return _Generation.model_validate_json(response.content).data[0].b64_json
        except ValidationError:
            raise MaybeCharged(
                msg("The image service sent no picture. Check its address in Settings.")
            ) from None

    def _post(self, prompt: str) -> httpx.Response:
        body = {
            "model": self.model,
            "prompt": prompt,
            "n": 1,
            "size": SIZE,
            "quality": "medium",
            "output_format": "jpeg",
        }
        headers = {"Authorization": f"Bearer {self._api_key}"} if self._api_key else {}
        try:
            with client(timeout=self._timeout_seconds, headers=headers) as http:
                return http.post(self._url, json=body)
        except (httpx.InvalidURL, httpx.UnsupportedProtocol):
            raise WartaError(
                msg("The image service's address must look like http://127.0.0.1:1234.")
            ) from None
        except (httpx.LocalProtocolError, UnicodeEncodeError):
            raise WartaError(_BAD_KEY) from None
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError):
            raise PassingFailure(
                msg("The image service cannot be reached. Check its address in Settings.")
            ) from None
        except httpx.HTTPError:
            raise MaybeCharged(
                msg("The image service did not finish its answer. Try again.")
            ) from None

    def _explain(self, response: httpx.Response) -> WartaError:
        status, said = response.status_code, response.text
        if "moderation_blocked" in said or "content_policy_violation" in said:
            return SubjectRefused(
                msg("The image model's safety rules refused this subject. Choose other art.")
            )
        if "insufficient_quota" in said or "billing_hard_limit" in said:
            return WartaError(msg("The image service has no credit left. Top up its account."))
        if status == 401:  # its own words would quote part of the key
            return WartaError(_BAD_KEY)
        if status == 404 or "model_not_found" in said:
            return WartaError(
                msg(
                    "The image service has no model {model}. Choose another in Settings.",
                    model=self.model,
                )
            )
        message = msg("The image service failed with HTTP {status}. Try again.", status=status)
        if status in (429, 503):
            return PassingFailure(message, response.headers.get("retry-after", ""))
        if status >= 500:
            # A gateway gave up, and the painting may go on behind it.
            return MaybeCharged(message) if status in (502, 504, 524) else Outage(message)
        error = body_of(response).get("error")
        reason = error.get("message") if isinstance(error, dict) else error
        return WartaError(
            msg(
                "The image service refused the request ({status}): {reason}",
                status=status,
                reason=quotable(reason or response.reason_phrase, self._api_key),
            )
        )
