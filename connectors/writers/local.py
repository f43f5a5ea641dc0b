"""A model on the outlet's own machine, served by Ollama or llama.cpp."""

import re

import httpx
from pydantic import BaseModel, Field, ValidationError

from connectors.http import client
from connectors.retrying import PassingFailure, retry_passing_failures
from core.contracts.models import ModelReply, ModelRequest
from core.messages import WartaError, msg

_TOO_LONG = msg(
    "The story does not fit the local model's context. Start Ollama with"
    " OLLAMA_CONTEXT_LENGTH=32768, or llama.cpp with --ctx-size 32768."
)
# llama.cpp says "size" and Ollama "length", with a 400 or a 500.
_SAYS_TOO_LONG = re.compile(r"context (size|length|window)", re.IGNORECASE)
_AT_LEAST_A_TOKEN = re.compile(r"[^\W\d_]+|\d{1,3}")


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int = 0
    completion_tokens: int = 0


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage = _Usage()


class LocalWriter:
    def __init__(self, model: str, *, url: str, timeout_seconds: float = 180) -> None:
        self.model = model
        # Both servers' guides give the address with and without /v1.
        self._url = url.strip().rstrip("/").removesuffix("/v1") + "/v1/chat/completions"
        self._timeout_seconds = timeout_seconds

    @retry_passing_failures
    def complete(self, request: ModelRequest) -> ModelReply:
        completion = self._completion(request)
        if self._was_cut(request, completion.usage.prompt_tokens):
            raise WartaError(_TOO_LONG)
        choice = completion.choices[0]
        return ModelReply(
            text=choice.message.content or "",
            stop="cut_off" if choice.finish_reason == "length" else "done",
            input_tokens=completion.usage.prompt_tokens,
            output_tokens=completion.usage.completion_tokens,
        )

    def _was_cut(self, request: ModelRequest, tokens_read: int) -> bool:
        """Ollama drops part of a prompt that does not fit, and shows it only in the count."""
        if 0 < tokens_read < len(_AT_LEAST_A_TOKEN.findall(f"{request.system} {request.user}")):
            return True
        # It keeps a whole context, or half of one and two tokens.
        if tokens_read < 1024 or tokens_read % 1024 not in (0, 2):
            return False
        # Such a count can be chance, but then a longer prompt counts for more.
        longer = request.model_copy(update={"user": request.user + " ok" * 8, "max_tokens": 1})
        return self._completion(longer).usage.prompt_tokens <= tokens_read

    def _completion(self, request: ModelRequest) -> _Completion:
        response = self._post(request)
        if not response.is_success:
            raise self._explain(response)
        try:
            return _Completion.model_validate_json(response.content)
        except ValidationError:
            raise WartaError(
                msg("The local model's address is not a model server. Check it in Settings.")
            ) from None

    def _post(self, request: ModelRequest) -> httpx.Response:
        body = {
            "model": self.model,
            "messages": [
                {"role": "system", "content": request.system},
                {"role": "user", "content": request.user},
            ],
            "max_tokens": request.max_tokens,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": request.agent, "schema": request.reply_schema},
            },
            # Thinking off, in Ollama's spelling and then llama.cpp's.
            "reasoning_effort": "none",
            "chat_template_kwargs": {"enable_thinking": False},
        }
        try:
            with client(timeout=self._timeout_seconds) as http:
                return http.post(self._url, json=body)
        except httpx.ReadTimeout:
            raise WartaError(
                msg(
                    "The local model did not answer within {seconds} seconds. "
                    "Choose a smaller model or raise WARTA_MODEL_TIMEOUT_SECONDS.",
                    seconds=f"{self._timeout_seconds:g}",
                )
            ) from None
        except (httpx.InvalidURL, httpx.UnsupportedProtocol):
            raise WartaError(
                msg("The local model's address must look like http://127.0.0.1:11434.")
            ) from None
        except httpx.HTTPError:
            raise PassingFailure(
                msg("The local model cannot be reached. Start Ollama or llama.cpp and try again.")
            ) from None

    def _explain(self, response: httpx.Response) -> WartaError:
        status = response.status_code
        if status == 404:
            return WartaError(
                msg(
                    "The local server has no model {model}. Download it or choose another.",
                    model=self.model,
                )
            )
        if _SAYS_TOO_LONG.search(response.text):
            return WartaError(_TOO_LONG)
        try:
            reason = str(response.json()["error"]["message"])[:300]
        except (ValueError, LookupError, TypeError):
            reason = f"HTTP {status}"
        message = msg("The local model failed: {reason}. Check the server's log.", reason=reason)
        # llama.cpp answers 503 while it loads a model, and Ollama when its queue is full.
        return PassingFailure(message) if status in (429, 502, 503) else WartaError(message)
