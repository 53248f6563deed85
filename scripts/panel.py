"""Play the association generator with a panel of guessers, and print a Markdown table.

Each guesser takes exactly the number. `--held-out` is a lexicon built and fitted with the EAT norms
alone, to be played against USF. It needs the `hub` extra.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from tqdm import trange

from codenames import Generator, Guesser, GuessRequest, Weights, load_generator, load_guesser
from codenames.formats import read_deck
from evaluation.offline.bootstrap import mean, spread
from evaluation.offline.games import Dealer, Mode, play_game
from evaluation.offline.norms_guesser import NormsGuesser
from evaluation.offline.standings import LOSS_SCORE
from evaluation.reporting import Report

# No setting was chosen on boards dealt from these seeds.
FIRST_SEED = 1_000_000


@dataclass(frozen=True)
class Together(Guesser):
    """Guessers that confer, by adding their log-odds. Each fills the gaps of the others."""

    members: Sequence[Guesser]

    def weigh(self, request: GuessRequest) -> Weights:
        total = np.zeros(len(request.view.open_cards))
        for member in self.members:
            weights = member.weigh(request)
            known = np.array([c.word not in weights.unknown_cards for c in request.view.open_cards])
            total += known * np.subtract(weights.scores, np.median(weights.scores))
        return Weights(total.tolist())


def pairings(reference: Path, held_out: Path) -> Iterator[tuple[str, str, Generator, Guesser]]:
    hub, shipped = load_guesser("hub"), load_generator()
    usf, eat = (NormsGuesser(reference / "norms" / f"{name}.csv") for name in ("usf", "eat"))
    name, all_three = "USF + EAT + MiniLM (not independent)", Together([usf, eat, hub])
    yield "shipped", "MiniLM", shipped, hub
    yield "shipped", name, shipped, all_three
    yield "shipped, human style", name, load_generator(style="human"), all_three
    yield "EAT only", "USF + MiniLM", load_generator(lexicon=held_out), Together([usf, hub])


def play(team: tuple[Generator, Guesser], dealer: Dealer, boards: int) -> pd.DataFrame:
    rows = []
    for seed in trange(FIRST_SEED, FIRST_SEED + boards, leave=False):
        solo, pace = (
            play_game(m, seed, team, exact=True, dealer=dealer) for m in (Mode.SOLO, Mode.PACE)
        )
        rows.append(
            {
                "board": seed,
                "solo score": len(solo.turns) if solo.winner else LOSS_SCORE,
                "solo games lost, %": 100 * (solo.winner is None),
                "wins against the pace, %": 100 * (pace.winner == "blue"),
            }
        )
    return pd.DataFrame(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reference", type=Path, required=True, help="holds norms/ and decks/")
    parser.add_argument("--held-out", type=Path, required=True)
    parser.add_argument("--boards", type=int, default=300)
    given = parser.parse_args()
    dealer, figures = Dealer(read_deck(given.reference / "decks" / "base.txt")), []
    for lexicon, partner, generator, guesser in pairings(given.reference, given.held_out):
        games = play((generator, guesser), dealer, given.boards)
        labels = {"lexicon": lexicon, "guesser": partner}
        figures += [{**labels, "figure": name, **mean(games, name)} for name in games.columns[1:]]
    table = spread(pd.DataFrame(figures), ["lexicon", "guesser"], places=1)
    print(Report("Panel", {"": [table]}).to_markdown())


if __name__ == "__main__":
    main()
