"""Fit the association model to recorded turns, and write it into the lexicon's folder.

python scripts/fit_association.py TURNS.jsonl [--lexicon FOLDER] [--folds 5]
"""

import argparse
from pathlib import Path

from codenames.datafiles import data_path
from codenames.lexicon import Lexicon
from evaluation.fit import fit_model
from evaluation.fit.folds import cross_validate
from evaluation.turns import read_turns


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("turns", type=Path, help="recorded turns, as `codenames evaluate` reads")
    parser.add_argument("--lexicon", type=Path, default=data_path("lexicon"))
    parser.add_argument("--folds", type=int, help="only report figures on held-out boards")
    arguments = parser.parse_args()
    turns, lexicon = read_turns(arguments.turns), Lexicon(arguments.lexicon)
    if arguments.folds:
        for table in cross_validate(lexicon, turns, arguments.folds):
            print(table.drop(columns="signature").round(3).to_string(), end="\n\n", flush=True)
    else:
        fit_model(turns, lexicon).save(arguments.lexicon)


if __name__ == "__main__":
    main()
