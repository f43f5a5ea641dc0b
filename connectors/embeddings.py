"""A sentence-embedding model on ONNX Runtime, from the Hugging Face hub or a folder."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

import numpy as np
import structlog
from numpy.typing import NDArray

from core.messages import WartaError, msg

log = structlog.get_logger()

TOKENIZER = "tokenizer.json"
WEIGHTS = "onnx/model.onnx"
MAX_TOKENS = 128
BATCH = 4  # on a CPU, larger batches only add padding and cache misses
# The tokenizer is small, so it shows quickly whether the hub can be reached at all.
REACH_SECONDS = 8
DOWNLOAD_SECONDS = 90
RETRY_SECONDS = 3600


class Encoder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Padding, Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(folder / TOKENIZER)
        tokenizer.truncation = Truncation(max_length=MAX_TOKENS)
        tokenizer.padding = Padding()
        self._tokenizer = tokenizer.compile()
        weights = folder / WEIGHTS if (folder / WEIGHTS).exists() else folder / "model.onnx"
        options = onnxruntime.SessionOptions()
        # Idle threads would otherwise spin, taking the cores that the pages need.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            weights, options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector a text."""
        order = np.argsort([len(text) for text in texts], kind="stable")  # less padding
        batches = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
        vectors = np.concatenate([self._encode([texts[i] for i in batch]) for batch in batches])
        return vectors[np.argsort(order)]

    def _encode(self, texts: list[str]) -> NDArray[np.float32]:
        encoded = self._tokenizer.encode_batch(texts)
        mask = np.array([each.attention_mask for each in encoded], np.int64)
        offered = {
            "input_ids": np.array([each.ids for each in encoded], np.int64),
            "attention_mask": mask,
            "token_type_ids": np.zeros_like(mask),
        }
        inputs = {each.name: offered[each.name] for each in self._session.get_inputs()}
        pooled = np.einsum("btd,bt->bd", self._session.run(None, inputs)[0], mask.astype("f4"))
        return (pooled / np.linalg.norm(pooled, axis=1, keepdims=True)).astype(np.float32)  # type: ignore[no-any-return]


class _Loading:
    """Loads on a thread of its own: a hub that never answers must not hold up the news."""

    def __init__(self, name: str) -> None:
        self.started = time.monotonic()
        self.reached = threading.Event()
        self.encoder: Future[Encoder] = Future()
        threading.Thread(target=self._load, args=[name], daemon=True).start()

    def _load(self, name: str) -> None:
        try:
            folder = self._folder(name)
            self.reached.set()
            self.encoder.set_result(Encoder(folder))
        except Exception as error:  # tokenizers and onnxruntime raise nothing narrower
            log.info("embedding model not loaded", model=name, cause=type(error).__name__)
            self.encoder.set_exception(error)
            self.reached.set()

    def _folder(self, name: str) -> Path:
        if Path(name).expanduser().is_dir():
            return Path(name).expanduser()
        from huggingface_hub import hf_hub_download

        with suppress(FileNotFoundError):
            hf_hub_download(name, WEIGHTS, local_files_only=True)
            return Path(hf_hub_download(name, TOKENIZER, local_files_only=True)).parent
        folder = Path(hf_hub_download(name, TOKENIZER)).parent
        self.reached.set()
        hf_hub_download(name, WEIGHTS)
        return folder

    def wait(self) -> Encoder | None:
        """Both limits count from the first call, so later calls do not wait again."""
        if self.reached.wait(self._left(REACH_SECONDS)):
            with suppress(TimeoutError):
                if self.encoder.exception(self._left(DOWNLOAD_SECONDS)) is None:
                    return self.encoder.result()
        return None

    def is_due_again(self) -> bool:
        failed = self.encoder.done() and self.encoder.exception() is not None
        return failed and not self._left(RETRY_SECONDS)

    def _left(self, seconds: float) -> float:
        return max(self.started + seconds - time.monotonic(), 0)


_loadings: dict[str, _Loading] = {}
_loadings_lock = threading.Lock()


def load_encoder(name: str) -> Encoder | None:
    """None where the setting is "none". A slow download goes on, and serves a later call."""
    if name.strip().lower() == "none":
        return None
    with _loadings_lock:
        if name not in _loadings or _loadings[name].is_due_again():
            _loadings[name] = _Loading(name)
        loading = _loadings[name]
    if encoder := loading.wait():
        return encoder
    raise WartaError(
        msg(
            "The embedding model {name} could not be loaded, so stories are grouped by their words "
            "alone. Check the connection, or set WARTA_EMBEDDING_MODEL to a folder that holds it.",
            name=name,
        )
    )
