"""Serves the app in a process that can reach nothing but loopback: `python -m ... PORT SITES`."""

import sys

from connectors.sources import steam
from warta.web.server import serve

REFUSED = "refused a look-up of"


def keep_to_loopback(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] not in ("127.0.0.1", "localhost"):
        print(REFUSED, arguments[0], flush=True)
        raise OSError("only loopback can be reached")


if __name__ == "__main__":
    port, sites = sys.argv[1:]
    sys.addaudithook(keep_to_loopback)
    # These addresses are in no capture: Warta works them out.
    steam._CLAN_IMAGES, steam._STORE_ART = f"{sites}/clan", f"{sites}/store/{{}}/{{}}.jpg"
    serve(int(port))
