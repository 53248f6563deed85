"""Build what ships in data/ from the sources that data/sources.toml names.

It needs the `lexicon` dependency group. docs/model-card.md says where each source comes from.
Run scripts/fit_association.py after rebuilding the `lexicon` part.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

from codenames.datafiles import cache_folder
from lexicon_build.assemble import build_lexicon
from lexicon_build.codebook_words import build_codebook
from lexicon_build.families import build_families
from lexicon_build.hurtful import build_hurtful
from lexicon_build.offensive import build_offensive
from lexicon_build.sources import NORMS, ROOT, Sources
from lexicon_build.wordnet_graph import build_wordnet
from lexicon_build.wordnet_source import DEBIAN_FOLDER

# In order: each part reads the ones before it from data/.
PARTS = ("offensive", "families", "hurtful", "lexicon", "wordnet", "codebook")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reference", type=Path, required=True, help="holds norms/ and decks/")
    parser.add_argument("--spacy", default="en_core_web_lg", help="the model's name or folder")
    parser.add_argument("--wordnet", type=Path, default=DEBIAN_FOLDER)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--cache", type=Path, default=cache_folder() / "teachers")
    parser.add_argument("--out", type=Path, default=ROOT / "data")
    parser.add_argument("--norms", nargs="+", choices=NORMS, default=NORMS, help="to train on")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--parts",
        nargs="+",
        choices=PARTS,
        default=PARTS[:-1],
        help="by default all but the codebook, since new code words would change every code",
    )
    given = parser.parse_args()
    sources = Sources(given.reference, given.spacy, given.wordnet, given.scowl, given.cache)
    steps: dict[str, Callable[[], None]] = {
        "offensive": lambda: build_offensive(sources, given.out / "families"),
        "families": lambda: build_families(sources, given.out / "families"),
        "hurtful": lambda: build_hurtful(sources, given.out / "families"),
        "lexicon": lambda: build_lexicon(sources, given.out / "lexicon", given.norms, given.seed),
        "wordnet": lambda: build_wordnet(sources, given.out / "wordnet"),
        "codebook": lambda: build_codebook(sources, given.out / "codebook"),
    }
    for part in sorted(given.parts, key=PARTS.index):
        steps[part]()


if __name__ == "__main__":
    main()
