"""The password or key that a web address may carry."""

import re
from urllib.parse import unquote

# How the name of a query's parameter ends when its value lets someone in.
SECRET_NAME = r"key|token|secret|auth|authorization|pass|passwd|password|pwd?|sig|signature|jwt"
_SECRET_PAIR = re.compile(rf"[^=]*(?:{SECRET_NAME})\d*=.+", re.IGNORECASE)
_SIGN_IN = re.compile(r"(?<=://)[^/?#]*@")
# A shorter value, as in key=news, is also a part of addresses that hold no secret.
_SHORTEST_TELLING_VALUE = 8


def without_password(address: str) -> str:
    return _SIGN_IN.sub("", address, count=1)


def without_credentials(address: str) -> str:
    address = without_password(address)
    if not (secret := _secret_pairs(address)):
        return address
    page, mark, fragment = address.partition("#")
    path, _, query = page.partition("?")
    kept = "&".join(pair for pair in query.split("&") if pair not in secret)
    return f"{path}{'?' if kept else ''}{kept}{mark}{fragment}"


def has_credentials(address: str) -> bool:
    return "://" in address and without_credentials(address) != address


def credentials_of(address: str) -> list[str]:
    """The parts of `address` that no other text should repeat."""
    pairs = _secret_pairs(address)
    telling = [pair for pair in pairs if len(pair.partition("=")[2]) >= _SHORTEST_TELLING_VALUE]
    return [f"://{sign_in}" for sign_in in _SIGN_IN.findall(address)[:1]] + telling


def cleared(text: str, credentials: list[str]) -> str:
    """`text` less what `credentials_of` gave. The addresses in it stay valid."""
    for part in credentials:
        if part.startswith("://"):
            text = text.replace(part, "://")
        elif part in text:
            pair = re.escape(part)
            text = re.sub(rf"{pair}&|[?&]?{pair}(?!&)", "", text)
    return text


def _secret_pairs(address: str) -> list[str]:
    query = address.partition("#")[0].partition("?")[2]
    return [pair for pair in query.split("&") if _SECRET_PAIR.fullmatch(unquote(pair))]
