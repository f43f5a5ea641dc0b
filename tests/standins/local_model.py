"""The chat route that Ollama and llama.cpp share."""

from tests.standins.model import ModelStandIn, Says
from tests.standins.server import Reply

MODEL = "tiny-chat"


def error(status, message, kind="server_error"):
    return Reply({"error": {"message": message, "type": kind, "code": status}}, status)


class LocalModelStandIn(ModelStandIn):
    context = 2**20  # tokens
    kept = 2**20  # of a prompt that passes the context, as Ollama cuts it without a word

    @property
    def env(self):
        return {"WARTA_LOCAL_MODEL_URL": self.url, "WARTA_LOCAL_MODEL": MODEL}

    @property
    def settings(self):
        return {"local_model_url": self.url, "local_model": MODEL}

    def answer(self, request):
        if (request.method, request.path) != ("POST", "/v1/chat/completions"):
            return error(404, "File Not Found", "not_found_error")
        body = request.json()
        if body["model"] != MODEL:
            return error(404, f"model '{body['model']}' not found", "not_found_error")
        system, user = (message["content"] for message in body["messages"])
        schema = body["response_format"]["json_schema"]["schema"]
        one_token = body["max_tokens"] == 1
        said = (
            Says("{", "cut_off")
            if one_token
            else self.respond(request, MODEL, system, user, schema)
        )
        if not isinstance(said, Says):
            return said
        choice = {
            "message": {"role": "assistant", "content": said.text},
            "finish_reason": "length" if said.stop == "cut_off" else "stop",
        }
        tokens = len(system + user) // 4
        usage = {
            "prompt_tokens": tokens if tokens <= self.context else self.kept,
            "completion_tokens": len(said.text) // 4,
        }
        return Reply({"choices": [choice], "usage": usage})
