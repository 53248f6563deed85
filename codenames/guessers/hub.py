"""A guesser on a sentence-embedding model from the Hugging Face hub. It is the `hub` extra."""

import hashlib
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from codenames.datafiles import cache_folder
from codenames.deal import default_deck
from codenames.errors import UnavailableError
from codenames.guessers import Guesser, GuessRequest, Weights
from codenames.lexicon.words import Floats, unit
from codenames.player import About
from codenames.signature import signature
from codenames.text import quoted

DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_ONNX_COPIES = {DEFAULT_MODEL: "Xenova/all-MiniLM-L6-v2"}
_ONNX, _TOKENIZER = "onnx/model.onnx", "tokenizer.json"
# Log-odds for each unit of cosine: the best whole number for the default model on people's
# first picks. It changes no ranking.
_SHARPNESS = 9.0
_UNKNOWN_TOKENS = frozenset({"[UNK]", "<unk>"})


class HubGuesser(Guesser):
    """Ranks the cards by their cosine with the clue. It knows nothing of the lexicon.

    `model` is a hub name or a folder. One with an ONNX file runs on onnxruntime; any other needs
    sentence-transformers. Each word is embedded once, and kept in the cache folder.
    """

    # Not public, since loading it may start a download.
    about = About("The cards nearest to the clue by a sentence-embedding model.", public=False)

    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        if not all(map(find_spec, ("huggingface_hub", "onnxruntime", "tokenizers"))):
            raise UnavailableError("The hub guesser needs: pip install 'codenames-clues[hub]'")
        from tokenizers import Tokenizer

        self.model = str(model)
        self.built_from = frozenset({Path(self.model).name.lower()})
        self._source = _ONNX_COPIES.get(self.model, self.model)
        tokenizer = _model_file(self._source, _TOKENIZER)
        if tokenizer is None:
            raise UnavailableError(
                f"Cannot get the model {quoted(model)}. Check its name and the connection, or "
                f"give a folder that holds {_TOKENIZER} and {_ONNX}."
            )
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._revision = _revision(self._source, tokenizer.parent)
        self._known: dict[str, Floats] = {}
        self._lock = threading.Lock()
        # Some models put all words close together. Measured from the deck's centre, they differ.
        self._centre = self._embedded(default_deck()).mean(axis=0)

    @property
    def signature(self) -> str:
        return signature("hub", model=self.model, revision=self._revision)

    def weigh(self, request: GuessRequest) -> Weights:
        cards = request.view.open_cards
        raw = self._embedded([request.clue, *(card.meaning for card in cards)])
        known = np.abs(raw).sum(axis=1) > 0
        vectors = unit(raw - self._centre) * known[:, None]
        unknown = [card.word for card, read in zip(cards, known[1:], strict=True) if not read]
        return Weights((_SHARPNESS * vectors[1:] @ vectors[0]).tolist(), unknown, not known[0])

    def _embedded(self, words: Sequence[str]) -> Floats:
        keys = [" ".join(word.lower().split()) for word in words]
        with self._lock:
            if missing := [key for key in dict.fromkeys(keys) if key not in self._known]:
                self._load(missing)
            return np.array([self._known[key] for key in keys])

    def _load(self, words: Sequence[str]) -> None:
        # The store only saves time, so a locked or read-only one is passed over.
        with suppress(OSError, sqlite3.Error), closing(self._store()) as store:
            for word in words:
                for (blob,) in store.execute("SELECT vector FROM words WHERE word = ?", [word]):
                    self._known[word] = np.frombuffer(blob, np.float32)
        # One word at a time: in a batch, the last digits would depend on the other words.
        new = {word: self._embed(word) for word in words if word not in self._known}
        self._known.update(new)
        if new:
            with suppress(OSError, sqlite3.Error), closing(self._store()) as store, store:
                rows = [(word, vector.tobytes()) for word, vector in new.items()]
                store.executemany("INSERT OR IGNORE INTO words VALUES (?, ?)", rows)

    def _store(self) -> sqlite3.Connection:
        folder = cache_folder() / "hub-v1"
        folder.mkdir(parents=True, exist_ok=True)
        store = sqlite3.connect(folder / f"{self._revision}.sqlite")
        store.execute("CREATE TABLE IF NOT EXISTS words (word TEXT PRIMARY KEY, vector BLOB)")
        return store

    def _embed(self, word: str) -> Floats:
        """The word's unit vector, or zeros if the model cannot spell it."""
        readable = _UNKNOWN_TOKENS.isdisjoint(self._tokenizer.encode(word).tokens)
        return unit(self._encoder(word) * readable)

    @cached_property
    def _encoder(self) -> Callable[[str], Floats]:
        if network := _model_file(self._source, _ONNX):
            return self._onnx_encoder(network)
        if not find_spec("sentence_transformers"):
            raise UnavailableError(
                f"The model {quoted(self.model)} has no {_ONNX} within reach. Name a copy that "
                "has one, or run: pip install sentence-transformers"
            )
        from sentence_transformers import SentenceTransformer

        model = SentenceTransformer(self._source, device="cpu")
        return lambda word: np.asarray(model.encode(word, show_progress_bar=False))

    def _onnx_encoder(self, network: Path) -> Callable[[str], Floats]:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # A word is too little work to share out, and tournaments already use every core.
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])

        def encode(word: str) -> Floats:
            ids = np.array([self._tokenizer.encode(word).ids], np.int64)
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            feed = {wanted.name: inputs[wanted.name] for wanted in session.get_inputs()}
            return np.asarray(session.run(None, feed)[0][0].mean(axis=0))

        return encode


def _model_file(model: str, name: str) -> Path | None:
    """A file of the model, without a request if it has been downloaded before."""
    from huggingface_hub import hf_hub_download

    if Path(model).is_dir():
        return Path(model, name) if Path(model, name).is_file() else None
    for local in (True, False):
        with suppress(OSError, ValueError):
            return Path(hf_hub_download(model, name, local_files_only=local))
    return None


def _revision(model: str, folder: Path) -> str:
    """The hub's commit, or a digest of a folder's weights."""
    if not Path(model).is_dir():
        return folder.name[:12]
    digest = hashlib.sha256()
    for path in sorted([*folder.glob(_ONNX), *folder.glob("*.safetensors"), *folder.glob("*.bin")]):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]
