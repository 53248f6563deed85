"""Build the word lists in data/companions from SCOWL and wordfreq."""

import argparse
import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from functools import cache
from pathlib import Path

from wordfreq import top_n_list, word_frequency, zipf_frequency

from codenames.companions.wordle.rules import LENGTHS, USUAL_LENGTH
from codenames.lexicon.offensive import is_offensive
from lexicon_build.word_lists import read_lists

FOLDER = Path(__file__).resolve().parents[1] / "data" / "companions"
DEBIAN_SCOWL = Path("/usr/share/dict/scowl")

# SCOWL's sizes: 35 is a small dictionary, 50 an ordinary one, 70 a large one, and 80 adds the odd
# words of word games. Past five letters those would double the list and slow every suggestion.
EVERYDAY, ORDINARY = 35, 50
ALLOWED_SIZES = {4: 80, 5: 80, 6: 70, 7: 70}
# Zipf 2 is one use in ten million words. An ordinary dictionary's word must be commoner than an
# everyday one to be a fair answer.
ANSWER_ZIPFS = {EVERYDAY: 2.2, ORDINARY: 2.6}
SHORTEST_HANGMAN = 3
# Hangman also takes a large dictionary's words if they are this common, as MINDSET is.
LARGE, COMMON_ZIPF = 70, 3.0
# The shortest words are mostly letters' names and abbreviations, unless they are this common.
PHRASE_ZIPF = 4.5
# Past this rank, words with an apostrophe are mostly possessives.
CONTRACTIONS_WITHIN = 4000
# Answers are spelled one way, but FIBRE and DONUT are fair guesses.
AMERICAN = ("english", "american")
ANY_SPELLING = (*AMERICAN, "british", "variant_1", "variant_2")

# Wordle's prior is a product of the factors below. They are round numbers, fitted to no list.
# The smallest dictionary that holds a word says how many people know it.
KNOWN = {40: 1.0, 50: 0.7, 60: 0.3, 70: 0.1, 80: 0.03, 95: 0.003}
# Frequency counts only while it is low: THEIR is no likelier than PLANT. The factor is a half at
# the first of these, and the second stands in for a word that wordfreq has never seen.
FAMILIAR, RAREST = 2e-7, 1e-8
PLURAL, PAST_TENSE, MILD = 0.01, 0.03, 0.3


@cache
def unwelcome() -> set[str]:
    """Return the offensive words that are too rare for the clue filter to know."""
    lists = read_lists("offensive")
    rare = lists["word games"]
    return {*rare, *(f"{word}s" for word in rare), *lists["second meanings"]}


def is_plain(word: str) -> bool:
    """Whether a word is inoffensive, and in the letters a to z."""
    return bool(re.fullmatch("[a-z]+", word)) and not is_offensive(word) and word not in unwelcome()


def entries(folder: Path, pattern: str) -> Iterator[tuple[str, int]]:
    """The entries of the SCOWL lists whose names match, each with its size."""
    paths = list(folder.glob(f"{pattern}.*"))
    if not paths:
        raise SystemExit(f"No SCOWL lists in {folder}. On Debian: apt-get install scowl")
    for path in paths:
        yield from ((word, int(path.suffix[1:])) for word in path.read_text("utf-8").split())


def scowl(folder: Path, spellings: Sequence[str], *, accented: bool = True) -> dict[str, int]:
    """Each plain lower-case word's smallest size. With `accented`, CAFÉ counts as CAFE."""
    sizes: dict[str, int] = {}
    for spelling in spellings:
        for word, size in entries(folder, f"{spelling}-words"):
            if accented:
                word = unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()
            sizes[word] = min(size, sizes.get(word, size))
    return {word: size for word, size in sizes.items() if is_plain(word)}


def is_inflected(word: str, words: Container[str]) -> bool:
    """A regular plural or past tense, which Wordle does not set."""
    stems = set()
    if word.endswith("s") and not word.endswith("ss"):
        stems.add(word[:-1])
    if word.endswith(("es", "ed")) and not word.endswith("eed"):
        stems |= {word[:-1], word[:-2]}
        if word[-3] in ("i", word[-4]):
            stems.add(word[:-3] + ("y" if word[-3] == "i" else ""))
    return any(stem in words for stem in stems)


def wordle_prior(folder: Path) -> set[str]:
    """A line for each word that may be the answer: its weight, and "quiet" if it is no probe."""
    extra = read_lists("word_games")
    sizes = scowl(folder, (*ANY_SPELLING, "variant_3")) | dict.fromkeys(extra["clipped"], ORDINARY)
    stems = {word for word, size in sizes.items() if size <= max(ALLOWED_SIZES.values())}
    ordinary = {word for word in stems if sizes[word] <= ORDINARY}
    probes = {word for word, size in sizes.items() if size <= ALLOWED_SIZES.get(len(word), 0)}
    probes.update(extra["openers"])
    known = {
        word: next(factor for most, factor in KNOWN.items() if size <= most)
        for word, size in sizes.items()
        if word in probes or len(word) == USUAL_LENGTH
    }
    lines = set()
    for word, weight in (known | dict.fromkeys(extra["mild"], MILD)).items():
        if len(word) in LENGTHS:
            frequency = max(word_frequency(word, "en"), RAREST)
            weight *= frequency / (frequency + FAMILIAR)
            # An obscure stem does not make a plural of ATLAS.
            if is_inflected(word, ordinary if word in ordinary else stems):
                weight *= PLURAL if word.endswith("s") else PAST_TENSE
            lines.add(f"{word} {weight:.1g}{'' if word in probes else ' quiet'}")
    return lines


def build(folder: Path) -> dict[str, set[str]]:
    """The lines of each list, by its name."""
    sizes = scowl(folder, AMERICAN) | dict.fromkeys(read_lists("word_games")["clipped"], ORDINARY)
    zipfs = {word: zipf_frequency(word, "en") for word, size in sizes.items() if size <= LARGE}
    ordinary = {word for word in zipfs if sizes[word] <= ORDINARY}
    # JANE is in a large dictionary, but is common only as a name.
    names = {word.lower() for word, _ in entries(folder, "english-*") if not word.islower()}
    common = {word for word, zipf in zipfs.items() if zipf >= COMMON_ZIPF} - names
    hangman = common | {word for word in ordinary if zipfs[word]}
    short = {word for word in hangman if len(word) < SHORTEST_HANGMAN}
    particles = {w for w in short if w[1:] and sizes[w] <= EVERYDAY and zipfs[w] >= PHRASE_ZIPF}
    contractions = {
        word
        for word in top_n_list("en", CONTRACTIONS_WITHIN)
        if re.fullmatch("[a-z]+'[a-z]+", word) and not is_offensive(word)
    }
    return {
        "wordle-answers": {
            word
            for size, zipf in ANSWER_ZIPFS.items()
            for word in ordinary
            if len(word) in LENGTHS
            and sizes[word] <= size
            and zipfs[word] >= zipf
            and not is_inflected(word, ordinary)
        },
        # The guesses for a user's own answers. A wider list would change their results.
        "wordle-allowed": {
            word
            for word, size in scowl(folder, ANY_SPELLING, accented=False).items()
            if size <= ALLOWED_SIZES.get(len(word), 0)
        },
        "wordle-prior": wordle_prior(folder),
        "hangman": hangman - short,
        "hangman-phrases": {"a", "i", *particles, *contractions},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=DEBIAN_SCOWL, help="SCOWL's folder of lists")
    for name, words in build(parser.parse_args().scowl).items():
        (FOLDER / f"{name}.txt").write_text("\n".join(sorted(words)) + "\n", "utf-8", newline="\n")
        print(f"{name}: {len(words):,} words")


if __name__ == "__main__":
    main()
