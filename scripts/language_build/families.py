"""Build a pack's word families: what is written down, and what spelling and meaning agree on."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from rapidfuzz.distance import Prefix

from codenames.lexicon.families import Derivation
from codenames.lexicon.pack_families import Morphology
from codenames.lexicon.words import Floats
from codenames.text import accented_key, fold

from .glosses import Entry
from .vocabulary import Vocabulary

Table = dict[str, dict[str, Derivation]]

# The cosine from which two words are related, by how their spellings are.
_DERIVED, _COMPOUNDED, _SHORT_COMPOUNDED, _HOMOGRAPH, _HOLDS_STEM = 0.3, 0.25, 0.4, 0.3, 0.45
_SHORTEST_STEM = 4
_MOST_FORMS = 70_000
# An ending is a rule if this many words take it. A few of its readings are enough.
_FEWEST_WORDS, _MOST_READINGS = 12, 5


def learn_endings(vocabulary: Vocabulary) -> dict[str, list[str]]:
    """`Morphology.endings`, from how the dictionary inflects the language's words."""
    counts: Counter[tuple[str, str]] = Counter()
    for form, lemmas in vocabulary.lemmas.items():
        for lemma in lemmas:
            if lemma in vocabulary.zipf and (base := lemma.casefold()) != form:
                shared = Prefix.similarity(form, base)
                counts[form[shared:], base[shared:]] += shared > 1
    endings: dict[str, list[str]] = defaultdict(list)
    for (ending, replaced), count in counts.most_common():
        if count >= _FEWEST_WORDS and len(endings[ending]) < _MOST_READINGS:
            endings[ending].append(replaced)
    return dict(sorted(endings.items()))


def link_words(
    vectors: Mapping[str, Floats],
    entries: Sequence[Entry],
    relatives: Mapping[str, tuple[list[str], list[str]]],
    vocabulary: Vocabulary,
    morphology: Morphology,
) -> Table:
    """Each dictionary form's links. `vectors` has every such form, by its key."""
    glossed = [accented_key(entry.word) for entry in entries]
    stems = defaultdict(list)
    for word in glossed:
        for ending in morphology.rules["stem_endings"]:
            if word.endswith(ending) and len(stem := word.removesuffix(ending)) >= _SHORTEST_STEM:
                stems[stem].append(word)
    table = {
        word: dict(_plausible_links(word, vectors, stems, vocabulary, morphology))
        for word in vectors
    }
    for word, entry in zip(glossed, entries, strict=True):
        table[word] |= dict.fromkeys(entry.roots, Derivation.ROOT)
        table[word] |= dict.fromkeys(entry.parts, Derivation.PART)
    for card, (related, alike) in relatives.items():
        for word in related:
            is_form = word not in vectors and card in _bases(word, vocabulary)
            kind = Derivation.FORM if is_form else Derivation.ROOT
            splits = (parts for parts in morphology.splits(word, vectors, 3) if card in parts)
            links = dict.fromkeys(next(splits, ()), Derivation.PART) or {card: kind}
            if word not in table.get(card, ()):
                table[word] = links | table.get(word, {})
        for word in alike:
            # Museen is nothing to SEE, but is still a form of Museum.
            bases = [x for x in _bases(word, vocabulary) if x in vectors]
            bases = bases or morphology.inflected(word, vectors)
            table.setdefault(word, dict.fromkeys(bases, Derivation.FORM))
            for one, other in ((word, card), (card, word)):
                own = table.get(one, {}).items()
                table[one] = {x: kind for x, kind in own if not _leads(table, x, other)}
    for word in {other for links in table.values() for other in links}:
        table.setdefault(word, {}).pop(word, None)
    return table


def table_lines(
    table: Table, glossed: Sequence[str], vocabulary: Vocabulary, morphology: Morphology
) -> list[str]:
    """The table with the irregular forms, and with the spellings that lack their accents."""
    plain = str.maketrans(morphology.rules["plain_spellings"])

    def spellings(word: str) -> set[str]:
        return {fold(word), word.translate(plain), fold(word.translate(plain))} - {word}

    # MAQUINA on a card is máquina, though it is also a form of maquinar.
    taken = {spelling for word in glossed for spelling in spellings(word)}
    forms: Table = {}
    for form in vocabulary.used_forms[:_MOST_FORMS]:
        bases = [base for base in _bases(form, vocabulary) if base in table]
        is_new = (key := accented_key(form)) not in table and key not in taken
        if bases and is_new and morphology.inflected(key, table) != bases:
            forms[key] = dict.fromkeys(bases, Derivation.FORM)
    lines = table | forms
    seen = set(lines)
    for words in (glossed, table, forms):
        fits = defaultdict(list)
        for word in words:
            for spelling in spellings(word) - seen:
                fits[spelling].append(word)
        seen.update(fits)
        lines |= {x: {one[0]: Derivation.SPELLING} for x, one in fits.items() if len(one) == 1}
    return sorted(
        " ".join([word, *(f"{kind}{other}" for other, kind in links.items())])
        for word, links in lines.items()
    )


def _plausible_links(
    word: str,
    vectors: Mapping[str, Floats],
    stems: Mapping[str, list[str]],
    vocabulary: Vocabulary,
    morphology: Morphology,
) -> Iterator[tuple[str, Derivation]]:
    """The links that spelling proposes and meaning bears out. Of two to a word, the later stays."""

    def cosine(other: str) -> float:
        return float(vectors[word] @ vectors[other]) if other in vectors and other != word else 0

    for start in range(len(word)):
        for end in range(start + _SHORTEST_STEM, len(word) + 1):
            for other in stems.get(word[start:end], ()):
                if (len(other), other) < (len(word), word) and cosine(other) > _HOLDS_STEM:
                    yield other, Derivation.PART
    for parts in morphology.splits(word, vectors, 3):
        least = _COMPOUNDED if min(map(len, parts)) >= _SHORTEST_STEM else _SHORT_COMPOUNDED
        if max(map(cosine, parts)) > least and min(map(cosine, parts)) > least / 4:
            yield from ((part, Derivation.PART) for part in parts)
            break
    changed = morphology.inflected_with_change(word, vectors)
    for base in chain(_bases(word, vocabulary), changed, *morphology.by_each_ending(word, vectors)):
        if cosine(base) > _HOMOGRAPH:
            yield base, Derivation.HOMOGRAPH
    for root in morphology.derived(word, vectors):
        if cosine(root) > _DERIVED:
            yield root, Derivation.ROOT


def _leads(table: Table, start: str, end: str) -> bool:
    reached = [start]
    for word in reached:
        reached += [other for other in table.get(word, ()) if other not in reached]
    return end in reached


def _bases(form: str, vocabulary: Vocabulary) -> list[str]:
    return list(dict.fromkeys(map(accented_key, vocabulary.lemmas.get(form, ()))))
