"""Claude, through the anthropic SDK."""

from functools import lru_cache
from json import JSONDecodeError
from threading import Lock
from typing import TYPE_CHECKING, Literal

from connectors.billing import ConnectionBroke, MaybeCharged
from connectors.platforms.transport import quotable
from connectors.retrying import PassingFailure, retry_passing_failures
from core.contracts.models import ModelReply, ModelRequest
from core.messages import WartaError, msg

if TYPE_CHECKING:
    import anthropic

# All of these arrive as HTTP 200. Any other reason, such as schema_enforcement_failed, is invalid.
_STOPS: dict[str | None, Literal["done", "cut_off", "refused"]] = {
    "end_turn": "done",
    "max_tokens": "cut_off",
    "model_context_window_exceeded": "cut_off",
    "refusal": "refused",
}
_BAD_KEY = msg("Claude refused the API key. Enter a valid key in Settings.")
_NOT_CLAUDE = msg("The address set for Claude does not answer as Claude. Check it in Settings.")
_first_use = Lock()  # stories start side by side, and each would otherwise build its own client
_refuse_effort: set[str] = set()  # models, learnt from their first refusal


@lru_cache(maxsize=4)
def _client(api_key: str, base_url: str | None, timeout: float) -> "anthropic.Anthropic":
    import anthropic  # slow to import, and many runs never need it

    # The SDK's own retries would obey a Retry-After of up to 49 days.
    return anthropic.Anthropic(api_key=api_key, base_url=base_url, timeout=timeout, max_retries=0)


class ClaudeWriter:
    def __init__(
        self, model: str, *, api_key: str, base_url: str | None = None, timeout_seconds: float = 180
    ) -> None:
        self.model = model
        self._api_key = api_key.strip()
        self._base_url = base_url
        self._timeout_seconds = timeout_seconds

    @retry_passing_failures
    def complete(self, request: ModelRequest) -> ModelReply:
        import anthropic

        if not (self._api_key.isascii() and self._api_key.isprintable()):
            raise WartaError(_BAD_KEY)  # it could not even be sent as a header
        with _first_use:
            client = _client(self._api_key, self._base_url, self._timeout_seconds)
        output: anthropic.types.OutputConfigParam = {
            "format": {"type": "json_schema", "schema": request.reply_schema}
        }
        if self.model not in _refuse_effort:
            output["effort"] = "low"
        # Causes are dropped with `from None`: the SDK's errors can carry the request's headers.
        try:
            # Not parse(): it raises on cut-off JSON, which hides the reason and the tokens spent.
            message = client.messages.create(
                model=self.model,
                max_tokens=request.max_tokens,
                system=[
                    {"type": "text", "text": request.system, "cache_control": {"type": "ephemeral"}}
                ],
                messages=[{"role": "user", "content": request.user}],
                output_config=output,
            )
        except anthropic.APIConnectionError as error:
            raise self._unanswered(error) from None
        except anthropic.APIStatusError as error:
            if error.status_code == 400 and "effort" in output and "effort" in self._reason(error):
                _refuse_effort.add(self.model)
                return self.complete(request)
            raise self._explain(error) from None
        except JSONDecodeError:
            raise MaybeCharged(_NOT_CLAUDE) from None
        if not isinstance(message, anthropic.types.Message) or not message.usage:
            raise WartaError(_NOT_CLAUDE)
        return ModelReply(
            text="".join(block.text for block in message.content if block.type == "text"),
            stop=_STOPS.get(message.stop_reason, "invalid"),
            input_tokens=message.usage.input_tokens,
            output_tokens=message.usage.output_tokens,
            cache_write_tokens=message.usage.cache_creation_input_tokens or 0,
            cache_read_tokens=message.usage.cache_read_input_tokens or 0,
        )

    def _explain(self, error: "anthropic.APIStatusError") -> WartaError:
        status, retry_after = error.status_code, error.response.headers.get("retry-after", "")
        if status == 401:
            return WartaError(_BAD_KEY)
        if status == 402 or "enforced_spend_limit_reached" in error.response.text:
            return WartaError(
                msg("The Claude account is out of credit or at its spend limit. Check its billing.")
            )
        if status == 404:
            return WartaError(
                msg("Claude has no model {model}. Choose another in Settings.", model=self.model)
            )
        if status == 429:
            busy = msg("Claude is limiting this account's requests. Try again in a few minutes.")
            return PassingFailure(busy, retry_after)
        if status in (408, 409) or status >= 500:
            busy = msg(
                "Claude is overloaded or down (HTTP {status}). Try again in a few minutes.",
                status=status,
            )
            # After a 504, the work may go on behind the gateway that gave up.
            return ConnectionBroke(busy) if status == 504 else PassingFailure(busy, retry_after)
        return WartaError(
            msg(
                "Claude rejected the request: {reason} Check the model and account in Settings.",
                reason=self._reason(error),
            )
        )

    def _reason(self, error: "anthropic.APIStatusError") -> str:
        detail = error.body.get("error") if isinstance(error.body, dict) else None
        reason = detail.get("message") if isinstance(detail, dict) else None
        return quotable(reason or f"HTTP {error.status_code}.", self._api_key)

    def _unanswered(self, error: "anthropic.APIConnectionError") -> WartaError:
        import httpx2  # what the SDK runs on

        cause = error.__cause__
        unsent = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError)
        if isinstance(cause, httpx2.UnsupportedProtocol):
            return WartaError(_NOT_CLAUDE)
        if isinstance(cause, unsent):
            return PassingFailure(
                msg("Claude cannot be reached. Check the internet connection and try again.")
            )
        if isinstance(cause, httpx2.TimeoutException):
            return MaybeCharged(
                msg(
                    "Claude did not answer within {seconds} seconds. Try again in a few minutes.",
                    seconds=f"{self._timeout_seconds:g}",
                )
            )
        return ConnectionBroke(msg("The connection to {platform} broke.", platform="Claude"))
