"""Build the word lists in data/companions from SCOWL and wordfreq."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

from wordfreq import zipf_frequency

from codenames.companions.wordle import LENGTHS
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
# Answers are spelled one way, but FIBRE and DONUT are fair guesses.
AMERICAN = ("english", "american")
ANY_SPELLING = (*AMERICAN, "british", "variant_1", "variant_2")


def unwelcome() -> set[str]:
    """Return the offensive words that are too rare for the clue filter to know."""
    lists = read_lists("offensive")
    rare = lists["word games"]
    return {*rare, *(f"{word}s" for word in rare), *lists["second meanings"]}


def scowl(folder: Path, size: int, spellings: Sequence[str]) -> set[str]:
    """The plain lower-case words, up to a size."""
    paths = [path for spelling in spellings for path in folder.glob(f"{spelling}-words.*")]
    if not paths:
        raise SystemExit(f"No SCOWL lists in {folder}. On Debian: apt-get install scowl")
    texts = (path.read_text("utf-8") for path in paths if int(path.suffix[1:]) <= size)
    words = (word for text in texts for word in text.split())
    plain = (word for word in words if re.fullmatch("[a-z]+", word))
    return {word for word in plain if not is_offensive(word)} - unwelcome()


def is_inflected(word: str, words: set[str]) -> bool:
    """A regular plural or past tense, which Wordle does not set."""
    stems = set()
    if word.endswith("s") and not word.endswith("ss"):
        stems.add(word[:-1])
    if word.endswith(("es", "ed")) and not word.endswith("eed"):
        stems |= {word[:-1], word[:-2]}
        if word[-3] in ("i", word[-4]):
            stems.add(word[:-3] + ("y" if word[-3] == "i" else ""))
    return not stems.isdisjoint(words)


def build(folder: Path) -> dict[str, set[str]]:
    sizes = {size: scowl(folder, size, AMERICAN) for size in ANSWER_ZIPFS}
    ordinary = sizes[ORDINARY]
    return {
        "wordle-answers": {
            word
            for size, zipf in ANSWER_ZIPFS.items()
            for word in sizes[size]
            if len(word) in LENGTHS
            and zipf_frequency(word, "en") >= zipf
            and not is_inflected(word, ordinary)
        },
        "wordle-allowed": {
            word
            for n, size in ALLOWED_SIZES.items()
            for word in scowl(folder, size, ANY_SPELLING)
            if len(word) == n
        },
        "hangman": {w for w in ordinary if len(w) >= SHORTEST_HANGMAN and zipf_frequency(w, "en")},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=DEBIAN_SCOWL, help="SCOWL's folder of lists")
    for name, words in build(parser.parse_args().scowl).items():
        (FOLDER / f"{name}.txt").write_text("\n".join(sorted(words)) + "\n", "utf-8", newline="\n")
        print(f"{name}: {len(words):,} words")


if __name__ == "__main__":
    main()
