"""A webhook that takes notices: Apprise's json://, or any service whose address is pointed here."""

from tests.standins.server import Reply, StandIn


class ChatStandIn(StandIn):
    def __init__(self):
        super().__init__()
        self.down = set()  # paths that answer 503
        self.taken = []

    def address(self, path="hook-secret"):
        return f"{self.url.replace('http://', 'json://')}/{path}"

    def messages(self, path="hook-secret"):
        return [each.json()["message"] for each in self.taken if each.path == f"/{path}"]

    def answer(self, request):
        if request.path.lstrip("/") in self.down:
            return Reply({"error": f"{request.path} is down"}, 503)
        self.taken.append(request)
        return Reply(b"ok" if request.path.startswith("/T") else {"ok": True})  # Slack says "ok"
