"""Build the list of words that are never offered as clues."""

from collections.abc import Iterator
from importlib import resources
from pathlib import Path

from .sources import Sources
from .word_lists import read_lists

USAGE_LABELS = ("obscenity.n.02", "ethnic_slur.n.01", "disparagement.n.01")


def build_offensive(sources: Sources, folder: Path) -> None:
    """Write `offensive.txt`: every form of every offensive word, one a line."""
    lists = read_lists("offensive")
    innocent = set(lists["innocent"])
    package = resources.files("better_profanity") / "profanity_wordlist.txt"
    found = {*package.read_text("utf-8").lower().splitlines(), *_labelled(sources)}
    roots = {word for word in found if word.isascii() and word.isalpha()} - innocent
    roots |= set(lists["offensive"])
    words = roots | {form for root in roots for form in _forms(sources, root)} - innocent
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "offensive.txt").write_text("\n".join(sorted(words)) + "\n", "utf-8")


def _labelled(sources: Sources) -> Iterator[str]:
    """Words that WordNet labels in their first sense: "tool" is rude only in a late one."""
    wordnet = sources.wordnet
    for label in USAGE_LABELS:
        for synset in wordnet.synset(label).in_usage_domains():
            for name in synset.lemma_names():
                if wordnet.synsets(name)[0] == synset:
                    yield name.lower()


def _forms(sources: Sources, root: str) -> Iterator[str]:
    """The root's inflections, except those that spell another word's: "spiced" is not one."""
    from lemminflect import getAllInflections

    yield from (form for forms in getAllInflections(root).values() for form in forms)
    plural = root + ("es" if root.endswith(("s", "x", "ch", "sh")) else "s")
    if sources.wordnet.morphy(plural) in (None, root):
        yield plural
