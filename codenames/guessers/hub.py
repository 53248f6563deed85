"""A guesser on a sentence-embedding model from the Hugging Face hub. It is the `hub` extra."""

import hashlib
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from codenames.datafiles import cache_folder
from codenames.deal import default_deck
from codenames.errors import UnavailableError
from codenames.extras import import_onnxruntime, require
from codenames.guessers import Guesser, GuessRequest, Weights
from codenames.language import ENGLISH, require_english
from codenames.lexicon.words import Floats, unit
from codenames.player import About
from codenames.signature import signature
from codenames.text import quoted

PACKAGES = ("onnxruntime", "huggingface-hub", "tokenizers")
DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_DEFAULT_COPY = "Xenova/all-MiniLM-L6-v2"
_ONNX_COPIES = {DEFAULT_MODEL: _DEFAULT_COPY}
# The published figures were measured on this commit. A model that a user names is not pinned.
_PINNED = {_DEFAULT_COPY: "751bff37182d3f1213fa05d7196b954e230abad9"}
_ONNX, _TOKENIZER = "onnx/model.onnx", "tokenizer.json"
# Log-odds for each unit of cosine: the best whole number for the default model on people's
# first picks. It changes no ranking.
_SHARPNESS = 9.0
# Enough of a library's message to show the cause.
_CAUSE_LENGTH = 200
_UNKNOWN_TOKENS = frozenset({"[UNK]", "<unk>"})


class HubGuesser(Guesser):
    """Ranks the cards by their cosine with the clue. It knows nothing of the lexicon.

    `model` is a hub name or a folder. One with an ONNX file runs on onnxruntime; any other needs
    sentence-transformers. Each word is embedded once, and kept in the cache folder.
    """

    # Not public, since loading it may start a download.
    about = About("The cards nearest to the clue by a sentence-embedding model.", public=False)

    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        for package in PACKAGES:
            require(package, "The hub guesser", extra="hub")
        from tokenizers import Tokenizer

        self.model = str(model)
        self.built_from = frozenset({Path(self.model).name.lower()})
        self._source = _ONNX_COPIES.get(self.model, self.model)
        tokenizer = _model_file(self._source, _TOKENIZER, _PINNED.get(self._source))
        if tokenizer is None:
            raise _cannot_get(self.model, f"it has no {_TOKENIZER}")
        self._folder = tokenizer.parent
        with self._loading(tokenizer):
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._revision = _revision(self._source, tokenizer.parent)
        self._known: dict[str, Floats] = {}
        self._lock = threading.Lock()
        self._centres: dict[str, Floats] = {}
        # Made now, so that a damaged model is refused when it is loaded.
        self._centre(ENGLISH)

    @property
    def signature(self) -> str:
        return signature("hub", model=self.model, revision=self._revision)

    def in_language(self, language: str) -> Self:
        if self._source == _DEFAULT_COPY:
            instead = "hub:model=NAME, with a model that knows the language"
            require_english(language, "The hub guesser's default model", instead)
        return self

    def weigh(self, request: GuessRequest) -> Weights:
        cards = request.view.open_cards
        raw = self.embedded([request.clue, *(card.meaning for card in cards)])
        known = np.abs(raw).sum(axis=1) > 0
        vectors = unit(raw - self._centre(request.view.language)) * known[:, None]
        unknown = [card.word for card, read in zip(cards, known[1:], strict=True) if not read]
        return Weights((_SHARPNESS * vectors[1:] @ vectors[0]).tolist(), unknown, not known[0])

    def _centre(self, language: str) -> Floats:
        """Some models put all words close together. Measured from a deck's centre, they differ."""
        if language not in self._centres:
            self._centres[language] = self.embedded(default_deck(language)).mean(axis=0)
        return self._centres[language]

    def embedded(self, words: Sequence[str]) -> Floats:
        """Return a unit vector for each word, or zeros if the model cannot spell it."""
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
        # The weights come from the tokenizer's commit, which the signature names.
        commit = None if Path(self._source).is_dir() else self._folder.name
        if network := _model_file(self._source, _ONNX, commit):
            return self._onnx_encoder(network)
        require("sentence-transformers", f"The model {quoted(self.model)} has no {_ONNX}, so it")
        import_onnxruntime()
        from sentence_transformers import SentenceTransformer

        with self._loading(self._folder):
            model = SentenceTransformer(self._source, device="cpu", revision=commit)
        return lambda word: np.asarray(model.encode(word, show_progress_bar=False))

    def _onnx_encoder(self, network: Path) -> Callable[[str], Floats]:
        onnxruntime = import_onnxruntime()
        options = onnxruntime.SessionOptions()
        # A word is too little work to share out, and tournaments already use every core.
        options.intra_op_num_threads = 1
        with self._loading(network):
            session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])

        def encode(word: str) -> Floats:
            ids = np.array([self._tokenizer.encode(word).ids], np.int64)
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            feed = {wanted.name: inputs[wanted.name] for wanted in session.get_inputs()}
            return np.asarray(session.run(None, feed)[0][0].mean(axis=0))

        return encode

    @contextmanager
    def _loading(self, path: Path) -> Iterator[None]:
        """Turn a failure to load the model's files into a message."""
        try:
            yield
        # The errors of tokenizers and onnxruntime have no narrower base.
        except Exception as error:
            raise UnavailableError(
                f"The model {quoted(self.model)} is damaged or incomplete: "
                f"{quoted(error, _CAUSE_LENGTH)}. Delete {path.resolve()} and download it again."
            ) from error


def _model_file(model: str, name: str, commit: str | None) -> Path | None:
    """A file of the model, or None if it has none. One downloaded before needs no request."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError

    if Path(model).is_dir():
        return Path(model, name) if Path(model, name).is_file() else None
    with suppress(OSError, ValueError):
        return Path(hf_hub_download(model, name, revision=commit, local_files_only=True))
    try:
        return Path(hf_hub_download(model, name, revision=commit))
    # A broken transfer raises the errors of whichever HTTP client the hub's release uses.
    except Exception as error:
        if isinstance(error, EntryNotFoundError) and not isinstance(error, LocalEntryNotFoundError):
            return None
        raise _cannot_get(model, f"{name} did not arrive ({type(error).__name__})") from error


def _cannot_get(model: str, cause: str) -> UnavailableError:
    return UnavailableError(
        f"Cannot get the model {quoted(model)}: {cause}. Check its name and the connection and "
        f"try again, or give a folder that holds {_TOKENIZER} and {_ONNX}."
    )


def _revision(model: str, folder: Path) -> str:
    """The hub's commit, or a digest of a folder's weights."""
    if not Path(model).is_dir():
        return folder.name[:12]
    digest = hashlib.sha256()
    for path in sorted([*folder.glob(_ONNX), *folder.glob("*.safetensors"), *folder.glob("*.bin")]):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]
