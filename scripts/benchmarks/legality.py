"""What judging a clue costs, against one pass that compares it with each card's letters."""

from codenames import check_clue
from codenames.datafiles import data_path
from codenames.lexicon import load_lexicon

from . import Figure, seconds


def run() -> list[Figure]:
    cards = tuple(data_path("deck.txt").read_text("utf-8").splitlines()[::16])
    clues = load_lexicon().clue_words

    def judge() -> list[bool]:
        return [check_clue(clue, cards).legal for clue in clues]

    def compare_letters() -> list[bool]:
        return [any(clue in card or card in clue for card in cards) for clue in clues]

    first = seconds(judge)
    warm, baseline = (min(seconds(work) for _ in range(3)) for work in (judge, compare_letters))
    new_us, warm_us, baseline_us = (1e6 * total / len(clues) for total in (first, warm, baseline))
    detail = f"{warm_us:.1f} µs against {baseline_us:.1f} µs; {new_us:.0f} µs for a new word"
    return [Figure("warm check_clue / substring test", warm / baseline, detail, at_most=5)]
