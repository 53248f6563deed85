"""Write WordNet's nouns and their hypernyms in the form that `codenames.lexicon.wordnet` reads."""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

from codenames.lexicon.wordnet import FORMAT_VERSION
from codenames.text import fold

from .sources import Sources


def build_wordnet(sources: Sources, folder: Path) -> None:
    wordnet = sources.wordnet
    synsets = sorted(wordnet.all_synsets("n"), key=lambda synset: synset.offset())
    rows = {synset: row for row, synset in enumerate(synsets)}
    breadth = Counter(above for synset in synsets for above in synset.closure(_parents))
    files = {
        "synsets": "\n".join(
            "\t".join(
                [
                    synset.name(),
                    " ".join(map(str, sorted(rows[parent] for parent in _parents(synset)))),
                    # Only what has something under it can be a clue, and so needs the rest.
                    *(_as_clue(synset, breadth[synset]) if breadth[synset] else ()),
                ]
            )
            for synset in synsets
        ),
        "senses": "\n".join(_senses(wordnet, rows)),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / f"{name}.tsv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    about = {
        "version": FORMAT_VERSION,
        "depth": max(synset.max_depth() for synset in synsets),
        "digest": sha256("".join(files.values()).encode()).hexdigest()[:8],
    }
    (folder / "about.json").write_text(json.dumps(about) + "\n", "utf-8")


def _parents(synset: Any) -> list[Any]:
    return [*synset.hypernyms(), *synset.instance_hypernyms()]


def _as_clue(synset: Any, breadth: int) -> tuple[str, str, str]:
    word = next((name for name in synset.lemma_names() if name.isalpha()), "")
    return str(breadth), word.lower(), synset.definition().strip(" ;:")


def _senses(wordnet: Any, rows: dict[Any, int]) -> Iterable[str]:
    """Each word's senses in WordNet's order, with how often each was tagged in its corpus."""
    # `Lemma.count` searches this file anew for each lemma, which takes minutes.
    with wordnet.open("cntlist.rev") as file:
        tagged = {key: int(count) for key, _, count in map(str.split, file.read().splitlines())}
    senses: dict[str, dict[int, int]] = defaultdict(dict)
    # Where spellings fold together, as "a.m." and "am" do, the plain one's senses come first.
    for name in sorted(wordnet.all_lemma_names("n"), key=lambda name: (not name.isalpha(), name)):
        for lemma in wordnet.lemmas(name, "n"):
            senses[fold(name)].setdefault(rows[lemma.synset()], tagged.get(lemma.key(), 0))
    for word, counts in sorted(senses.items()):
        yield f"{word}\t" + " ".join(f"{row}:{n}" if n else str(row) for row, n in counts.items())
