"""Map the hub extra's encoder into the lexicon, and test the map on words left out of the fit.

python scripts/fit_encoder_map.py
"""

import numpy as np

from codenames.datafiles import data_path
from codenames.generators.placing import MAP_FILE, MAP_VERSION, stand_in_at
from codenames.guessers.hub import HubGuesser
from codenames.lexicon.words import Floats, Lexicon, Rows, load_lexicon

HELD_OUT, OTHER_CARDS = 1000, 24
# The encoder's vectors have length 1, so this much keeps its rare directions from dominating.
RIDGE = 1.0


def main() -> None:
    lexicon, rng = load_lexicon(), np.random.default_rng(1)
    rows = np.arange(len(lexicon.words))
    encoded = HubGuesser().embedded(lexicon.words)
    # An unknown card is a rare word, so no clue word is held out.
    held = rng.choice(rows[lexicon.clue_count :], HELD_OUT, replace=False)
    fitted = np.setdiff1d(rows, held)
    inputs = np.c_[encoded[fitted], np.ones(len(fitted))]
    spread = inputs.T @ inputs + RIDGE * np.eye(inputs.shape[1])
    mapping = np.linalg.solve(spread, inputs.T @ lexicon.vectors(fitted)).astype(np.float16)
    np.savez(data_path(MAP_FILE), version=MAP_VERSION, lexicon=lexicon.version, mapping=mapping)
    found = []
    for row in held:
        stand_in = stand_in_at(encoded[row], mapping.astype(np.float32))
        if stand_in and (guess := lexicon.vector(stand_in)) is not None:
            found.append(is_found(lexicon, row, guess, rng.choice(fitted, OTHER_CARDS)))
    print(f"Guessed at {len(found)} of {HELD_OUT} words. Found by their clue: {sum(found)}.")


def is_found(lexicon: Lexicon, row: int, guess: Floats, others: Rows) -> bool:
    """Whether the word's own nearest clue is nearer to the guess than to the other cards."""
    clue = lexicon.clue_vectors[np.argmax(lexicon.clue_vectors @ lexicon.vectors([row])[0])]
    return bool(guess @ clue > (lexicon.vectors(others) @ clue).max())


if __name__ == "__main__":
    main()
