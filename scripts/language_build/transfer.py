"""Carry the English lexicon's notes, links and traits over to a pack's glossed words.

A pair comes over only if it holds between the two senses that are meant. No phrase does.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from codenames.lexicon.links import DICTIONARY, FULL_WEIGHT, LINK, MAX_SENSES, PHRASE, links_of
from codenames.lexicon.notes import ENTRY, NOTE, Grade, Relation, all_notes
from codenames.lexicon.words import Floats, Lexicon

from .glosses import Entry
from .senses import SENSE_WEIGHTS, PlacedSense

# A pair in doubt holds if its senses keep this share of the English words' cosine, and this much.
_KEPT_SHARE, _LEAST_COSINE = 0.7, 0.17
# The hint is a part of the sense's vector, so its right translation comes at least this near.
_HINTED_COSINE, _HINT_WEIGHT = 0.22, 0.8
_ALIKE, _SAME = 0.35, 0.6
_MOST_LINKS, _MOST_TRANSLATIONS = 36, 4
# Weights are kept in steps of this many, which halves their size on disk.
_WEIGHT_STEP = 15
# These count how often English speakers think of a word. Its rarer translations get this share.
_COUNTED = ("cues that draw it", "strength as a response", "notes that list it", "kinds of it")
_RARER_SHARE = 0.5
# A word that is far commoner than its gloss owes that to some other use.
_MOST_ZIPF_GAIN = 0.4

Note = tuple[int, ...]


class Transfer:
    """`zipf` is for every word of the pack, of which `entries` are the first."""

    def __init__(
        self,
        english: Lexicon,
        entries: Sequence[Entry],
        senses: Sequence[PlacedSense],
        zipf: Floats,
    ) -> None:
        self._english, self._entries, self._zipf = english, entries, zipf
        self._english_entries = english.array("entries")
        self._senses: dict[int, list[PlacedSense]] = defaultdict(list)
        #: For each English concept, the senses that say it: the most usual way first.
        self._translations: dict[int, list[PlacedSense]] = defaultdict(list)
        for sense in senses:
            self._senses[sense.row].append(sense)
        self._singulars = self._find_singulars()
        ways = [(s, place, row) for s in senses for place, row in enumerate(s.english)]
        best = {self._concept(row) for _, place, row in ways if not place}
        for sense, place, row in sorted(ways, key=lambda w: w[0].rank + w[1] - zipf[w[0].row]):
            is_needed = not place or self._concept(row) not in best
            if is_needed and sense.rank <= 1 and sense.row not in self._singulars:
                self._translations[self._concept(row)].append(sense)

    def notes(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """Every `NOTE`, and each word's `ENTRY`."""
        by_card: dict[int, dict[int, Note]] = defaultdict(dict)
        for card, note in self._all_notes():
            best = by_card[card].get(note[0])
            if card != note[0] and (best is None or note[3] > best[3]):
                by_card[card][note[0]] = note
        notes: list[Note] = []
        entries = np.zeros(len(self._zipf), dtype=ENTRY)
        entries["concept"] = np.arange(len(entries))
        for row in range(len(self._entries)):
            english = (
                self._english_entries[self._head(row)] if self._has_head(row) else entries[row]
            )
            salience = english["salience"] * self._is_usual(row)
            entries[row] = (row, len(notes), len(by_card[row]), salience, english["in_deck"])
            notes += sorted(by_card[row].values())
        for plural, singular in self._singulars.items():
            entries[plural] = entries[singular]
        return np.array(notes, dtype=NOTE), entries

    def links(self) -> tuple[NDArray[np.int32], NDArray[Any]]:
        """Where each word's links start, and all the links."""
        starts, links = [0], []
        for row in range(len(self._zipf)):
            found = (link for sense in self._senses.get(row, ()) for link in self._links(sense))
            own = {row: (row, FULL_WEIGHT, DICTIONARY)}
            for other, weight, kind in sorted(found, key=lambda link: -link[1]):
                own.setdefault(other, (other, _stepped(weight * FULL_WEIGHT), kind))
            links += list(own.values())[:_MOST_LINKS]
            starts.append(len(links))
        return np.array(starts, dtype=np.int32), np.array(links, dtype=LINK)

    def traits(self, clue_count: int) -> NDArray[Any]:
        """Each clue word has its first gloss's, but for its own frequency and form."""
        english, names = self._english, self._english.about["traits"]
        known = english.array("traits")
        rare = known[-1000:].astype(np.float32).mean(axis=0)
        rows = []
        for row in range(clue_count):
            head = self._head(row) if self._has_head(row) else len(english.words) - 1
            traits = dict(zip(names, known[head] if head < len(known) else rare, strict=True))
            zipf = min(self._zipf[row], english.zipf[head] + _MOST_ZIPF_GAIN) - 4
            traits |= {"frequency": zipf, "frequency squared": zipf**2, "other inflection": 0}
            traits["plural"] = row in self._singulars
            if not self._is_usual(row):
                traits |= {name: _RARER_SHARE * traits[name] for name in _COUNTED}
                traits |= {"heads a line": 0, "salience": 0, "cards that suggest it": 0}
            rows.append(list(traits.values()))
        return np.array(rows, dtype=known.dtype)

    def _all_notes(self) -> Iterator[tuple[int, Note]]:
        senses = [sense for each in self._senses.values() for sense in each]
        for sense in senses:
            for row in sense.english:
                yield from ((sense.row, note) for note in self._notes(sense, row))
        weight = round(_HINT_WEIGHT * FULL_WEIGHT)
        for sense in senses:
            for hinted in self._hinted(sense):
                for card, clue in ((sense, hinted), (hinted, sense)):
                    if clue.rank <= 1:
                        grade, weights = _grade(card, clue), (0, weight, 0, 0)
                        yield card.row, (clue.row, 0, Relation.WITH, grade, *weights)
        yield from self._sibling_names()

    def _sibling_names(self) -> Iterator[tuple[int, Note]]:
        """Two names with nothing better between them are only alike: UNGARN is not for BERLIN."""
        firsts = [each[0] for each in self._senses.values() if each[0].english]
        names = [
            x for x in firsts if Relation.INSTANCE in self._english_notes(x.english[0])["relation"]
        ]
        vectors = np.array([name.vector for name in names])
        for card, clue in np.argwhere(vectors @ vectors.T > _ALIKE):
            yield names[card].row, (names[clue].row, 0, Relation.SIBLING, Grade.SIBLING, 0, 0, 0, 0)

    def _english_notes(self, row: int) -> NDArray[Any]:
        entry = self._english_entries[row]
        return all_notes(self._english)[entry["start"] : entry["start"] + entry["count"]]

    def _notes(self, sense: PlacedSense, row: int) -> Iterator[Note]:
        notes = self._english_notes(row)
        notes = notes[notes["relation"] != Relation.PHRASE]
        if not any(x is sense for x in self._translations.get(self._concept(row), [])[:1]):
            # A fish that English has no name for is glossed "fish", but trout is no kind of it.
            notes = notes[notes["relation"] != Relation.EXAMPLE]
        cosines = self._english.vectors(notes["concept"]) @ self._english.vectors([row])[0]
        for (concept, _, relation, grade, *weights), cosine in zip(
            notes.tolist(), cosines, strict=True
        ):
            for clue in self._translations.get(concept, [])[:_MOST_TRANSLATIONS]:
                if _holds(sense, clue, cosine, doubted=grade == Grade.OTHER_SENSE):
                    own = grade if grade <= Grade.LOOSE else _grade(sense, clue)
                    said = _relation(sense, clue, relation)
                    yield (clue.row, 0, said, own, *map(_stepped, weights))

    def _links(self, sense: PlacedSense) -> Iterator[tuple[int, float, int]]:
        share = SENSE_WEIGHTS[sense.rank]
        yield from ((x.row, share * _HINT_WEIGHT, sense.rank) for x in self._hinted(sense)[:3])
        for row in sense.english[:2]:
            links = links_of(self._english, np.array([row]))
            cosines = self._english.vectors(links.rows) @ self._english.vectors([row])[0]
            columns = (links.rows, links.weights, links.kinds, cosines)
            for other, weight, kind, cosine in zip(*(x.tolist() for x in columns), strict=True):
                ways = self._translations.get(self._concept(other), ()) if kind != PHRASE else ()
                if found := next((x for x in ways if _holds(sense, x, cosine)), None):
                    yield found.row, share * weight, sense.rank if kind < MAX_SENSES else kind

    def _hinted(self, sense: PlacedSense) -> list[PlacedSense]:
        ways = (self._translations.get(self._concept(hint), []) for hint in sense.hints)
        near = ([x for x in each if x.vector @ sense.vector > _HINTED_COSINE] for each in ways)
        return [x for each in near for x in each[:2]]

    def _find_singulars(self) -> dict[int, int]:
        """The plurals, each with its singular: their glosses are two forms of one concept."""
        rows = {entry.word.casefold(): row for row, entry in enumerate(self._entries)}
        pairs = (
            (row, rows[root])
            for row, entry in enumerate(self._entries)
            for root in entry.roots
            if root in rows
            and root[0] == entry.word[0].lower()
            and self._has_head(row)
            and self._has_head(rows[root])
        )
        words = self._english.words
        return {
            row: root
            for row, root in pairs
            if words[self._head(row)].endswith("s")
            and words[self._head(root)] in self._english.families.base_forms(words[self._head(row)])
        }

    def _has_head(self, row: int) -> bool:
        return bool(self._senses[row][0].english)

    def _head(self, row: int) -> int:
        """The English entry of a word's first gloss."""
        return self._senses[row][0].english[0]

    def _is_usual(self, row: int) -> bool:
        """Whether the word is the usual way to say its first gloss."""
        ways = self._translations.get(self._concept(self._head(row))) if self._has_head(row) else []
        return bool(ways and ways[0].row == self._singulars.get(row, row))

    def _concept(self, row: int) -> int:
        return int(self._english_entries["concept"][row])


def _holds(card: PlacedSense, clue: PlacedSense, english: float, *, doubted: bool = False) -> bool:
    kept = float(card.vector @ clue.vector)
    if doubted or card.is_narrower or clue.is_narrower:
        return kept >= max(_LEAST_COSINE, _KEPT_SHARE * english)
    return kept >= _KEPT_SHARE * english


def _relation(card: PlacedSense, clue: PlacedSense, english: int) -> int:
    """English cannot vouch that the clue is a verb, nor that two translations are synonyms."""
    is_apart = english == Relation.SAME and card.vector @ clue.vector < _SAME
    return Relation.WITH if is_apart or english == Relation.DOES else english


def _stepped(weight: float) -> int:
    return _WEIGHT_STEP * max(round(weight / _WEIGHT_STEP), weight > 0)


def _grade(card: PlacedSense, clue: PlacedSense) -> Grade:
    return Grade.SURE if card.rank <= 1 and clue.rank == 0 else Grade.OTHER_SENSE
