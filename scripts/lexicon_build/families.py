"""Build the table of word families that `codenames.lexicon.families` reads."""

import re
from pathlib import Path

from codenames.lexicon.families import Derivation, regular_bases

from .compounds import find_compounds, last_parts
from .sources import Sources
from .word_facts import WordFacts, gather_facts
from .word_forms import derivation_roots, inflection_bases, lookalike_roots, other_spellings
from .word_lists import read_lists

Table = dict[str, dict[str, Derivation]]


def build_families(sources: Sources, folder: Path) -> None:
    """Write `families.txt`."""
    write_table(link_words(gather_facts(sources)), folder)


def link_words(facts: WordFacts) -> Table:
    """For each word, the words that it comes from and how."""
    inflections = {word: inflection_bases(word, facts) for word in facts.zipf}
    # "Carpets" is explained by "carpet". "Building" is a word of its own too.
    headwords = [word for word, bases in inflections.items() if not bases or word in facts.classes]
    derived = {word: derivation_roots(word, facts) for word in headwords}
    compounds = find_compounds({w: roots | inflections[w] for w, roots in derived.items()}, facts)
    table: Table = {word: {} for word in facts.zipf}
    for word, roots in derived.items():
        if word in compounds:
            parts = set(compounds[word])
        else:
            parts = last_parts(word, facts) - roots
            roots |= lookalike_roots(word, facts)
        table[word] = dict.fromkeys(roots, Derivation.ROOT) | dict.fromkeys(parts, Derivation.PART)
    for word, bases in inflections.items():
        table[word] |= dict.fromkeys(bases | other_spellings(word, facts), Derivation.FORM)
    _correct(table)
    return table


def _correct(table: Table) -> None:
    lists = read_lists("families")
    for word in lists["whole"]:
        table[word] = {}
    for entry in lists["unrelated"]:
        word, *others = entry.split("/")
        for other in others:
            table[word].pop(other, None)
    for word in lists["homographs"]:
        table[word] = dict.fromkeys(table[word], Derivation.HOMOGRAPH)
    for entry in lists["linked"]:
        word, *rest = re.split("([=<+])", entry)
        word = word or "".join(rest[1::2])
        links = table.setdefault(word, {})
        if Derivation.PART in rest:
            links.clear()
        links.update(zip(rest[1::2], map(Derivation, rest[::2]), strict=True))


def write_table(table: Table, folder: Path) -> None:
    """Write every word but the regular inflections, which the reader works out for itself."""
    inflections = {
        word for word, links in table.items() if set(links.values()) == {Derivation.FORM}
    }
    kept = table.keys() - inflections

    def is_implied(word: str) -> bool:
        return {base: kind for kind, base in regular_bases(word, kept)} == table[word]

    # Each word that stays may become a false base of another, so repeat until none is added.
    while more := {word for word in inflections - kept if not is_implied(word)}:
        kept |= more
    lines = (
        " ".join((word, *(kind + other for other, kind in sorted(table[word].items()))))
        for word in sorted(kept)
    )
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "families.txt").write_text("\n".join(lines) + "\n", "utf-8")
