"""The released path of `evaluation.turns`."""

from evaluation.turns import HumanTurn, read_turns

__all__ = ["HumanTurn", "read_turns"]
