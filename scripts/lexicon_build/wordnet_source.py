"""Open WordNet 3.0 with nltk from a plain folder, such as Debian's `wordnet-base`."""

import io
import warnings
from pathlib import Path
from typing import Any

DEBIAN_FOLDER = Path("/usr/share/wordnet")

# nltk wants the `lexnames` file, which Debian leaves out. The order is WordNet's file numbering.
_NOUN_FILES = (
    "Tops act animal artifact attribute body cognition communication event feeling food group "
    "location motive object person phenomenon plant possession process quantity relation shape "
    "state substance time"
)
_VERB_FILES = (
    "body change cognition communication competition consumption contact creation emotion motion "
    "perception possession social stative weather"
)
_LEXNAMES = (
    "adj.all",
    "adj.pert",
    "adv.all",
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
)


def open_wordnet(folder: Path = DEBIAN_FOLDER) -> Any:
    """nltk's reader over the folder. It is not safe to share between threads."""
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):  # type: ignore[misc]
        def open(self, file: str) -> Any:
            if file == "lexnames":
                return io.StringIO("".join(f"{i} {name} 0\n" for i, name in enumerate(_LEXNAMES)))
            return super().open(file)

        def map_wn(self, version: str = "wordnet") -> None:
            """Skip the mapping to other languages, which would look for a download."""

        def lemma_count(self, lemma: Any) -> int:
            """nltk searches the file on every call, which takes minutes over a whole lexicon."""
            return counts.get(lemma.key(), 0)

    if not (folder / "data.noun").exists():
        raise FileNotFoundError(f"No WordNet in {folder}. On Debian: apt-get install wordnet-base")
    lines = map(str.split, (folder / "cntlist.rev").read_text("utf-8").splitlines())
    counts = {key: int(count) for key, _, count in lines}
    nltk.data.path.append(str(folder))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", message="The multilingual functions")
        return Reader(str(folder), None)
