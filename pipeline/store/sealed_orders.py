"""A one-off fetch may name an address with a password or key, which its task keeps sealed."""

from collections.abc import Callable

from core.contracts.work import TaskOrder
from core.text.credentials import has_credentials
from pipeline.store.vault import Vault

_MARK = "sealed:"


def sealed(order: TaskOrder, vault: Vault) -> TaskOrder:
    return _changed(order, lambda a: _MARK + vault.seal(a) if has_credentials(a) else a)


def opened(order: TaskOrder, vault: Vault) -> TaskOrder:
    """Raises WrongKey."""
    return with_sealed(order, vault.open, mark="")


def with_sealed(order: TaskOrder, change: Callable[[str], str], mark: str = _MARK) -> TaskOrder:
    return _changed(
        order, lambda a: mark + change(a.removeprefix(_MARK)) if a.startswith(_MARK) else a
    )


def _changed(order: TaskOrder, change: Callable[[str], str]) -> TaskOrder:
    if (fetch := order.fetch) is None:
        return order
    named = {
        "addresses": list(map(change, fetch.addresses)),
        "link": fetch.link and change(fetch.link),
    }
    return order.model_copy(update={"fetch": fetch.model_copy(update=named)})
