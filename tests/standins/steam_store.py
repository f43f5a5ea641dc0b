"""Steam's store: its search, which matches loosely, and each game's details."""

from tests.standins.server import Reply, StandIn


class SteamStoreStandIn(StandIn):
    def __init__(self):
        super().__init__()
        self.apps = {}
        self.instead = {}  # by path: a Reply, or a function that gives one

    def sell(self, name, rupiah=249_000, *, usual=None, currency="IDR", **details):
        app_id, usual = 1000 + len(self.apps), usual or rupiah
        price = {"currency": currency, "initial": usual * 100, "final": rupiah * 100}
        price["discount_percent"] = round(100 - 100 * rupiah / usual)
        self.apps[app_id] = {"steam_appid": app_id, "name": name, "type": "game"}
        self.apps[app_id] |= {"is_free": False, "price_overview": price, **details}
        return app_id

    def answer(self, request):
        if reply := self.instead.get(request.path):
            return reply() if callable(reply) else reply
        assert request.query["cc"].upper() == "ID"
        if request.path == "/api/storesearch/":
            word = request.query["term"].casefold().split()[0].strip(":")
            found = [app for app in self.apps.values() if word in app["name"].casefold()]
            return Reply({"items": [{"id": a["steam_appid"], "name": a["name"]} for a in found]})
        app = self.apps.get(int(request.query["appids"]))
        details = {"success": True, "data": app} if app else {"success": False}
        return Reply({request.query["appids"]: details})
