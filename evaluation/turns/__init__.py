"""Recorded play: the one recorded turn, the one parser of a row, and the files that hold rows."""

from evaluation.turns.files import parse_turns, read_turns
from evaluation.turns.record import HUMAN, HumanTurn, digest, sample_boards

__all__ = ["HUMAN", "HumanTurn", "digest", "parse_turns", "read_turns", "sample_boards"]
