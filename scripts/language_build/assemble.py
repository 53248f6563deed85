"""Put a pack's `built` folder together."""

import gzip
import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from wordfreq import zipf_frequency

from codenames.hurtful import is_stigma, names_a_people
from codenames.language import Pack
from codenames.lexicon.offensive import is_offensive
from codenames.lexicon.pack import INGREDIENT, as_stored
from codenames.lexicon.pack_families import Morphology
from codenames.lexicon.words import FORMAT_VERSION, Floats, Lexicon, load_lexicon, unit
from codenames.text import accented_key, fold

from . import placing
from .families import Table, learn_endings, link_words, table_lines
from .glosses import Entry, read_glosses, read_relatives, written_lines
from .senses import place_senses, word_vectors
from .transfer import Transfer
from .vocabulary import RARE_ZIPF, Vocabulary

_MOST_STRAYS = 2000
# A word that wordfreq finds less often than this is no clue.
_FAMILIAR_ZIPF = 2.6
# The weight of its glossed roots and parts in the vector of a word that has no gloss.
_FAMILY_WEIGHT = 0.6
# From these cosines, two spellings are one word.
_RESPELLED, _INFLECTED = 0.2, 0.55


def build_pack(pack: Pack, cache: Path) -> None:
    english, settings = load_lexicon(), pack.settings
    vocabulary = Vocabulary.of(pack.code, capital_nouns=settings["capital_nouns"])
    listed = {accented_key(word): word for word in reversed(vocabulary.zipf)}

    def zipf_of(word: str) -> float:
        summed = vocabulary.zipf.get(listed.get(accented_key(word), ""), 0)
        return max(summed, zipf_frequency(word, pack.code), RARE_ZIPF)

    offensive = set(map(accented_key, written_lines(pack.folder / "offensive.txt")))
    entries = _in_order(english, read_glosses(pack.folder / "glosses.txt"), offensive, zipf_of)
    senses = place_senses(english, entries)
    glossed = dict(zip(_keys(entries), word_vectors(senses, len(entries)), strict=True))

    morphology = Morphology(learn_endings(vocabulary), settings)
    rest = {key: word for key, word in reversed(listed.items()) if key not in glossed}
    rest |= _new_words(vocabulary.strays, {*glossed, *rest}, morphology)
    examples = {word: glossed[key] for key, word in listed.items() if key in glossed}
    found, bettered = placing.place(english, list(rest.values()), examples, cache / pack.code)
    # The encoders learned from translations, so they too take a Fledermaus for any bat.
    mixed_up = set(_keys(entries[x.row] for x in senses if x.is_homonym and not x.rank))
    for key, vector in zip(map(accented_key, examples), bettered, strict=True):
        if key not in mixed_up:
            glossed[key] = vector
    placed = _own_words(dict(zip(rest, found, strict=True)), glossed, morphology)

    relatives = read_relatives(pack.folder / "relatives.txt")
    table = link_words(glossed | placed, entries, relatives, vocabulary, morphology)
    lines = table_lines(table, list(glossed), vocabulary, morphology)
    spelled = {line.partition(" ")[0] for line in lines}
    shared = placing.shared_words(english, vocabulary)
    shared = [x for x in shared if accented_key(english.words[x]) not in spelled]
    lines = sorted({*lines, *(accented_key(english.words[row]) for row in shared)})

    seeds: dict[int, list[int]] = defaultdict(list)
    for sense in senses:
        seeds[sense.row] += [*sense.english, *sense.hints]
    cognates = [[row] if (row := english.row(word)) else [] for word in placed]
    named = np.array([[(row, 1)] for row in shared], dtype=INGREDIENT)
    arrays = {
        "glossed": placing.recipes(
            english, np.array([*glossed.values()]), [*seeds.values()], 18, 2
        ),
        "placed": placing.recipes(english, _with_families(placed, glossed, table), cognates, 8, 0),
    }
    arrays["placed"] = np.vstack([arrays["placed"], np.zeros((len(shared), 8), dtype=INGREDIENT)])
    arrays["placed"][len(placed) :, :1] = named

    words = [
        *(entry.word for entry in entries),
        *(rest[key] for key in placed),
        *(english.words[x] for x in shared),
    ]
    zipf = np.array([zipf_of(word) for word in words], dtype=np.float32).round(1)
    clue_count = sum(entry.may_be_clue for entry in entries)
    transfer = Transfer(english, entries, senses, zipf)
    arrays["notes"], arrays["entries"] = transfer.notes()
    arrays["link_starts"], arrays["links"] = transfer.links()
    arrays |= {"zipf": zipf, "traits": transfer.traits(clue_count)}

    texts = {
        "words.txt.gz": words,
        "glossed.txt": sorted(glossed),
        "offensive.txt": sorted(offensive),
        "stigmas.txt": _glossed_as(entries, is_stigma),
        "peoples.txt": _glossed_as(entries, names_a_people),
        "endings.json": [json.dumps(morphology.endings, ensure_ascii=False)],
        "families.txt.gz": lines,
    }
    about = {
        "clue_count": clue_count,
        "traits": english.about["traits"],
        "english": english.version,
    }
    _write(pack.built, texts, arrays, about)


def _in_order(
    english: Lexicon, entries: Iterable[Entry], offensive: set[str], zipf_of: Callable[[str], float]
) -> list[Entry]:
    """The entries that English can place: the clue words first, and the commonest of each first."""
    kept = []
    for entry in entries:
        first = entry.senses[0]
        if any(map(english.resolve, (*first.glosses, *first.hints))):
            glosses = [gloss for sense in entry.senses for gloss in sense.glosses]
            offends = accented_key(entry.word) in offensive or any(map(is_offensive, glosses))
            is_clue = entry.word.isalpha() and zipf_of(entry.word) >= _FAMILIAR_ZIPF and not offends
            kept.append(replace(entry, may_be_clue=entry.may_be_clue and is_clue))
    return sorted(kept, key=lambda entry: (not entry.may_be_clue, -zipf_of(entry.word)))


def _new_words(words: Iterable[str], known: set[str], morphology: Morphology) -> dict[str, str]:
    """By their keys, the first that are no known word with an ending or without its accents."""
    spelled = set(map(fold, known))
    new = (x for x in words if fold(x) not in spelled and not morphology.inflected(x, known))
    return {accented_key(word): word for word in islice(new, _MOST_STRAYS)}


def _own_words(
    placed: dict[str, Floats], glossed: dict[str, Floats], morphology: Morphology
) -> dict[str, Floats]:
    """Drop what the dictionary lists as words, but are forms of glossed ones: Museen, and boeuf for
    bœuf. Meaning decides, since lawa is not ława."""
    plain = str.maketrans(morphology.rules["plain_spellings"])
    twins = {word.translate(plain): vector for word, vector in glossed.items()}

    def is_form(word: str, vector: Floats) -> bool:
        bases = morphology.inflected(word, glossed)
        is_twin = word in twins and float(vector @ twins[word]) > _RESPELLED
        return is_twin or any(vector @ glossed[base] > _INFLECTED for base in bases)

    return {word: vector for word, vector in placed.items() if not is_form(word, vector)}


def _with_families(placed: dict[str, Floats], glossed: dict[str, Floats], table: Table) -> Floats:
    vectors = np.array(list(placed.values()))
    for vector, word in zip(vectors, placed, strict=True):
        if sources := [glossed[other] for other in table[word] if other in glossed]:
            vector += _FAMILY_WEIGHT * unit(np.sum(sources, axis=0))
    return unit(vectors)


def _glossed_as(entries: Sequence[Entry], is_listed: Callable[[str], bool]) -> list[str]:
    """The words with a sense whose first gloss is on an English list."""
    listed = (x for x in entries if any(is_listed(g) for s in x.senses for g in s.glosses[:1]))
    return sorted(_keys(listed))


def _keys(entries: Iterable[Entry]) -> list[str]:
    return [accented_key(entry.word) for entry in entries]


def _write(
    folder: Path, texts: dict[str, list[str]], arrays: dict[str, Any], about: dict[str, Any]
) -> None:
    folder.mkdir(exist_ok=True)
    digest = hashlib.sha256(b"".join(array.tobytes() for array in arrays.values()))
    for name, lines in texts.items():
        content = "".join(f"{line}\n" for line in lines).encode()
        digest.update(content)
        (folder / name).write_bytes(gzip.compress(content, mtime=0) if ".gz" in name else content)
    np.savez_compressed(folder / "arrays.npz", **as_stored(arrays))
    about = {"version": FORMAT_VERSION, "digest": digest.hexdigest()[:8], **about}
    (folder / "about.json").write_text(json.dumps(about, indent=1) + "\n", "utf-8")
