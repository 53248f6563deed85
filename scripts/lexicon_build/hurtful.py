"""Build the two lists that `codenames.hurtful` keeps apart."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from wordfreq import top_n_list

from codenames.lexicon.families import base_forms, pieces, roots
from codenames.text import fold

from .sources import Sources
from .word_lists import read_lists

# Past this rank a token is mostly a typing slip, or a term that no player would know.
KNOWN_TOKENS = 120_000


def build_hurtful(sources: Sources, folder: Path) -> None:
    """Write `stigmas.txt` and `peoples.txt`, one word a line."""
    known = {word for word in top_n_list("en", KNOWN_TOKENS) if word.isascii() and word.isalpha()}
    folder.mkdir(parents=True, exist_ok=True)
    # A compound keeps a stigma (slaveholder), but seldom still names a people (greenhouse).
    for name, made_of in (("stigmas", pieces), ("peoples", roots)):
        words = _gather(sources.wordnet, read_lists(name), known, made_of)
        (folder / f"{name}.txt").write_text("\n".join(sorted(words)) + "\n", "utf-8")


def _gather(
    wordnet: Any,
    lists: dict[str, list[str]],
    known: set[str],
    made_of: Callable[[str], Iterable[str]],
) -> set[str]:
    """The words of the listed kinds and those made from them, but for regular inflections."""
    synsets = _under(wordnet, lists["kinds"]) - _under(wordnet, lists["other kinds"])
    names = (name for synset in synsets for name in _names(wordnet, synset))
    words = {fold(name) for name in names if known.issuperset(_parts(name))}
    innocent = set(lists["innocent"])
    words = (words | set(lists["listed"])) - innocent
    words |= {
        word
        for word in known
        if innocent.isdisjoint(made_of(word)) and not words.isdisjoint(made_of(word))
    }
    return {word for word in words if not (word.endswith("s") and _is_implied(word, words))}


def _is_implied(plural: str, words: set[str]) -> bool:
    return plural[:-1] in words and plural[:-1] in base_forms(plural)


def _parts(name: str) -> list[str]:
    return [fold(part) for part in name.replace("-", "_").split("_")]


def _under(wordnet: Any, names: list[str]) -> set[Any]:
    """The named synsets, with all their kinds and instances."""
    tops = [wordnet.synset(name) for name in names]
    below = (top.closure(lambda s: s.hyponyms() + s.instance_hyponyms()) for top in tops)
    return set(tops).union(*below)


def _names(wordnet: Any, synset: Any) -> Iterator[str]:
    """The words that mean this before all else: "cold" is an illness only as a noun."""
    for lemma in synset.lemmas():
        name = lemma.name()
        senses = wordnet.lemmas(name)
        # An abbreviation, such as IN for Indiana, is nearly always another word too.
        if len(name) > 3 and max(senses, key=lambda sense: sense.count()).synset() == synset:
            yield name
