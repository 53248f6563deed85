"""Join the typed notes and WordNet's into the lexicon's tables: one note for each pair."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from codenames.lexicon.families import base_forms
from codenames.lexicon.links import FULL_WEIGHT
from codenames.lexicon.notes import ENTRY, NOTE, Grade, Relation
from codenames.lexicon.words import Floats
from codenames.text import spelling

from .dictionary_notes import category_pairs, is_instance, member_pairs, phrase_pairs
from .sources import Sources
from .typed_notes import Pair

_INVERSES = {
    Relation.KIND: Relation.EXAMPLE,
    Relation.IS: Relation.DESCRIBES,
    Relation.DOES: Relation.DONE_BY,
    Relation.HAS: Relation.PART,
    Relation.AT: Relation.HOME,
    Relation.FOR: Relation.USES,
    Relation.IN: Relation.FEATURES,
}
_INVERSES |= {inverse: relation for relation, inverse in _INVERSES.items()}
# The fields of a note that hold each source's weight, from the most trusted.
_SOURCES = ("by_clue", "by_card", "reversed", "wordnet")


@dataclass(frozen=True)
class NoteTables:
    entries: NDArray[Any]
    notes: NDArray[Any]
    sayings: list[str]


def note_tables(
    sources: Sources, words: Sequence[str], clue_count: int, vectors: Floats
) -> NoteTables:
    rows = {spelling(word): row for row, word in enumerate(words)}
    concepts = _concepts(sources, rows)
    found: dict[int, dict[int, dict[str, Pair]]] = defaultdict(lambda: defaultdict(dict))
    for source, pair in _all_pairs(sources, words, clue_count, vectors):
        card, clue = concepts.get(spelling(pair.card)), concepts.get(spelling(pair.clue))
        if card is not None and clue is not None and card != clue:
            found[card][clue].setdefault(source, pair)

    entries = np.zeros(len(words), dtype=ENTRY)
    notes: list[tuple[int, ...]] = []
    sayings = {"": 0}
    for card in sorted(found):
        entries[card]["start"], entries[card]["count"] = len(notes), len(found[card])
        for clue, pairs in sorted(found[card].items()):
            best = _settled(pairs)
            relation = best.relation
            if relation is Relation.KIND and is_instance(sources, words[card], words[clue]):
                relation = Relation.INSTANCE
            weights = [round(FULL_WEIGHT * pairs[s].weight) if s in pairs else 0 for s in _SOURCES]
            saying = sayings.setdefault(best.saying, len(sayings))
            notes.append((clue, saying, relation, best.grade, *weights))
    for word in sources.cards:
        entries[concepts[spelling(word)]]["in_deck"] = True
    for line in sources.lines:
        if line.salience and spelling(line.head) in rows:
            entry = entries[concepts[spelling(line.head)]]
            entry["salience"] = max(entry["salience"], line.salience)
    entries["concept"] = np.arange(len(words))
    return NoteTables(entries[list(concepts.values())], np.array(notes, dtype=NOTE), list(sayings))


def _concepts(sources: Sources, rows: Mapping[str, int]) -> dict[str, int]:
    """For each word, the row that holds the notes of all its forms."""
    clues = {
        spelling(line.head): {pair.card for pair in line.pairs}
        for line in sources.lines
        if line.salience
    }
    cards = {spelling(line.head) for line in sources.lines if not line.salience}
    noted = {spelling(w) for line in sources.lines for p in line.pairs for w in (p.card, p.clue)}

    def concept(word: str) -> int:
        base = next((base for base in base_forms(word) if base in rows), word)
        if word in clues and base in clues:
            # Two lines that share few cards are for two meanings: ARMS is not ARM.
            shared = clues[word] & clues[base]
            apart = 2 * len(shared) < min(len(clues[word]), len(clues[base]))
        else:
            apart = False
        # Nor is GLASSES a GLASS, or BOWLING a BOWL.
        apart |= word in cards or (word in noted and word.endswith(("ing", "ed", "er", "est")))
        return rows[word if apart else base]

    found = {word: concept(word) for word in rows}
    words = list(rows)
    return {word: found[words[row]] for word, row in found.items()}


def _all_pairs(
    sources: Sources, words: Sequence[str], clue_count: int, vectors: Floats
) -> Iterator[tuple[str, Pair]]:
    for line in sources.lines:
        for pair in line.pairs:
            yield "by_clue" if line.salience else "by_card", pair
            yield "reversed", _turned_round(pair)
    categories = category_pairs(sources, words, set(words[:clue_count]))
    for pair in (*member_pairs(sources, words, vectors), *categories, *phrase_pairs(sources)):
        yield "wordnet", pair


def _turned_round(pair: Pair) -> Pair:
    return replace(
        pair,
        card=pair.clue,
        clue=pair.card,
        relation=_INVERSES.get(pair.relation, pair.relation),
        # It is now the clue that must be taken in an odd sense.
        grade=Grade.LOOSE if pair.grade is Grade.OTHER_SENSE else pair.grade,
        # Any other saying has the card as its subject.
        saying=pair.saying if pair.relation is Relation.PHRASE else "",
    )


def _settled(pairs: Mapping[str, Pair]) -> Pair:
    """One note from all that the sources say of a pair."""
    direct = [pairs[source] for source in _SOURCES[:2] if source in pairs]
    ranked = direct or [pairs[source] for source in _SOURCES if source in pairs][:1]
    sayable = [pair for pair in ranked if pair.grade is not Grade.SIBLING]
    if not sayable:
        return ranked[0]
    # Where the lines differ, the more doubtful one is believed.
    grade = max(min(pair.grade for pair in ranked), Grade.LOOSE)
    # The card's own line is the surer of which way a relation runs.
    return replace(max(reversed(sayable), key=lambda pair: bool(pair.saying)), grade=grade)
