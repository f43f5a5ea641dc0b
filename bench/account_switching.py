"""An owner who keeps changing between two accounts on each platform, as Settings lets them."""

import random
from urllib.parse import parse_qsl, urlsplit

import httpx
import stamina

from bench.publishing_rig import Rig
from core.contracts.base import Platform
from core.messages import WartaError
from pipeline.desk import connecting
from tests.standins.platform import Account

OWNER = "bench"


class Owner:
    def __init__(self, bench: Rig, dice: random.Random) -> None:
        self.bench, self.dice = bench, dice
        standins = {Platform.X: bench.x, Platform.INSTAGRAM: bench.instagram}
        self.connected = {p: standin.owner(standin.token) for p, standin in standins.items()}
        self._other = {p: standin.add_account("second") for p, standin in standins.items()}
        self.switches = 0
        self._connect()

    def switch(self) -> None:
        """Half of the time, it presses Disconnect first."""
        for platform in Platform:
            if self.dice.random() < 0.5:
                connecting.disconnect(self.bench.room, OWNER, platform)
        self.connected, self._other = self._other, self.connected
        self.switches += 1
        self._connect()

    def _connect(self) -> None:
        self._connect_x(self.connected[Platform.X])
        self._connect_instagram(self.connected[Platform.INSTAGRAM])

    def _connect_x(self, account: Account) -> None:
        room, self.bench.x.signing_in = self.bench.room, account
        back = httpx.get(connecting.x_login_url(room, OWNER) or "", trust_env=False)
        answer = dict(parse_qsl(urlsplit(back.headers["Location"]).query))
        connecting.finish_x_login(room, answer["state"], answer["code"])
        assert connecting.x_login_error(room, answer["state"]) is None
        while not connecting.check_connection(room, OWNER, Platform.X)[0].passed:
            pass  # X's answer met a fault, and nothing carries on until it has named the account

    @stamina.retry(on=WartaError, timeout=None)  # Instagram's answer meets faults too
    def _connect_instagram(self, account: Account) -> None:
        host = self.bench.instagram.url
        connecting.connect_instagram(self.bench.room, OWNER, account.token, account.user_id, host)
