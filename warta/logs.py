"""Structured logs: a rotated file for each kind of process, and one in each run's folder."""

import logging
import re
import sys
from collections.abc import MutableMapping
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

import structlog

from core.text.credentials import SECRET_NAME

MAX_FILE_BYTES = 5 * 2**20
KEPT_FILES = 5
_OURS = ("warta", "pages", "pipeline", "agents", "connectors")
# Nothing should log a secret. This catches a library's error that quotes a request.
_SECRET = re.compile(
    rf"((?:{SECRET_NAME})=|Bearer |Basic |://[^/\s:@]+:(?=[^\s@]+@))"
    r"[^\s&\"'\\@]+",
    re.IGNORECASE,
)


class _RunLog(logging.Handler):
    def __init__(self, home: Path) -> None:
        super().__init__()
        self._home = home

    def emit(self, record: logging.LogRecord) -> None:
        if isinstance(record.msg, dict) and (run_id := record.msg.get("run_id")):
            folder = self._home / "runs" / run_id
            try:
                folder.mkdir(parents=True, exist_ok=True)
                with (folder / "run.log").open("a", encoding="utf-8") as file:
                    file.write(self.format(record) + "\n")
            except OSError:
                self.handleError(record)


def _as_json(logger: object, method: str, event: MutableMapping[str, Any]) -> str:
    line = structlog.processors.JSONRenderer(default=str)(logger, method, event)
    return _SECRET.sub(r"\1***", str(line))


def configure(level: str, home: Path | None = None, process: str = "") -> None:
    """Without `home`, only errors are kept, on standard error."""
    stamps: list[Any] = [
        structlog.contextvars.merge_contextvars,
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper("iso"),
        structlog.processors.format_exc_info,
    ]
    structlog.configure(
        processors=[*stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
    formatter = structlog.stdlib.ProcessorFormatter(
        foreign_pre_chain=stamps,
        processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, _as_json],
    )
    handlers: list[logging.Handler] = [logging.StreamHandler(sys.stderr)]
    handlers[0].setLevel(logging.ERROR)
    if home:
        (home / "logs").mkdir(parents=True, exist_ok=True)
        path = home / "logs" / f"{process}.log"
        handlers.append(RotatingFileHandler(path, "a", MAX_FILE_BYTES, KEPT_FILES, "utf-8"))
        handlers.append(_RunLog(home))
    for handler in handlers:
        handler.setFormatter(formatter)
    # Libraries stay at WARNING: below it they log whole URLs and headers, tokens included.
    logging.basicConfig(level=logging.WARNING, handlers=handlers, force=True)
    logging.raiseExceptions = False  # a full disk must not bury the real error
    for name in _OURS:
        logging.getLogger(name).setLevel(level)
