"""Claude's Messages route."""

from tests.standins.model import ModelStandIn, Says
from tests.standins.server import Reply

KEY = "sk-ant-standin-0123456789"
MODELS = ("claude-sonnet-5-6", "claude-sonnet-5-5", "claude-haiku-5-5", "claude-haiku-4-5")

_ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    429: "rate_limit_error",
    500: "api_error",
    504: "timeout_error",
    529: "overloaded_error",
}
_STOP_REASONS = {
    "done": "end_turn",
    "cut_off": "max_tokens",
    "refused": "refusal",
    "invalid": "schema_enforcement_failed",
}
_REFUSED_KEYWORDS = {
    *("minLength", "maxLength", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
    *("multipleOf", "maxItems", "oneOf"),
}


def error(status, message="Something went wrong.", code=None, headers=None):
    detail = {"type": _ERROR_TYPES[status], "message": message}
    if code:
        detail["details"] = {"error_code": code}
    return Reply({"type": "error", "error": detail, "request_id": "req_1"}, status, headers or {})


class ClaudeStandIn(ModelStandIn):
    @property
    def env(self):
        return {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": self.url}

    @property
    def settings(self):
        """For `make_room(**claude.settings)`."""
        return {"anthropic_api_key": KEY, "anthropic_base_url": self.url}

    def answer(self, request):
        if (request.method, request.path) != ("POST", "/v1/messages"):
            return error(404, "Not found.")
        if request.headers.get("Authorization") != f"Bearer {KEY}":
            return error(401, "Invalid API key.")
        body = request.json()
        if body.get("model") not in MODELS:
            return error(404, f"model: {body.get('model')}")
        if problem := _problem(request, body):
            return error(400, problem)
        system = "".join(block["text"] for block in body["system"])
        user = body["messages"][-1]["content"]
        schema = body["output_config"]["format"]["schema"]
        said = self.respond(request, body["model"], system, user, schema)
        if not isinstance(said, Says):
            return said
        return Reply(
            {
                "id": f"msg_{len(self.requests)}",
                "type": "message",
                "role": "assistant",
                "model": body["model"],
                "content": [
                    {"type": "thinking", "thinking": "Reading the request.", "signature": "c2ln"},
                    {"type": "text", "text": said.text},
                ],
                "stop_reason": _STOP_REASONS[said.stop],
                "usage": {
                    "input_tokens": len(system + user) // 4,
                    "output_tokens": len(said.text) // 4 + 1,
                    "cache_creation_input_tokens": 0,
                    "cache_read_input_tokens": 0,
                },
            }
        )


def _problem(request, body):
    if "anthropic-version" not in request.headers:
        return "anthropic-version: header is required."
    if refused := {"temperature", "thinking", "tool_choice"} & set(body):
        return f"{refused.pop()}: not supported by this model."
    if body["model"] == "claude-haiku-4-5" and "effort" in body["output_config"]:
        return "This model does not support the effort parameter."
    if not body.get("max_tokens") or not body["messages"][-1]["content"]:
        return "max_tokens and messages are required."
    return _schema_problem(body["output_config"]["format"]["schema"])


def _schema_problem(node):
    if refused := _REFUSED_KEYWORDS & set(node):
        return f"output_config.format.schema: {refused.pop()} is not supported."
    if node.get("type") == "object" and node.get("additionalProperties") is not False:
        return "output_config.format.schema: additionalProperties must be false."
    inner = [*node.get("properties", {}).values(), *node.get("$defs", {}).values()]
    inner += node.get("anyOf", []) + ([node["items"]] if "items" in node else [])
    return next(filter(None, map(_schema_problem, inner)), None)
