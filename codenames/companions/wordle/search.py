"""The tree with the fewest guesses, by branch and bound over the most promising guesses."""

from dataclasses import dataclass

import numpy as np

from codenames.companions.compiled import compiled
from codenames.companions.information import Ints, partition
from codenames.companions.wordle.rules import TURNS
from codenames.companions.wordle.table import feedback_table, hard_mode_allows
from codenames.errors import InvalidInputError

# One whole number orders trees by games lost, then by guesses in all, then by games that need
# the last guess. Each unit outweighs any possible amount of the next.
_CLOSE_CALL, _GUESS, _LOSS = 1, 1 << 16, 1 << 40
_NO_LIMIT = 1 << 62
# Guesses tried at each node. The search is repeated wider until its effort runs out. Hard mode
# needs more, since the ordering cannot see the traps that a guess sets for later ones.
_WIDTHS = {False: (1, 8, 100), True: (1, 8, 32, 150)}
# A first guess has the whole list below it, so this many are compared by their narrowest trees.
_OPENERS = 8
# Two bytes each: 500 MB.
_MAX_CELLS = 250_000_000
# Effort is counted in table cells read, not in seconds, so that every machine gets one tree.
_EFFORT = 3_000_000_000
# What the Python round a node costs, in cells.
_NODE_EFFORT = 10_000


@dataclass(frozen=True)
class Node:
    """The answers still possible, the guesses still permitted, and the turns left."""

    answers: Ints
    pool: Ints
    turns: int


@dataclass(frozen=True)
class Tree:
    """A guess, and the tree that follows each feedback but the winning one."""

    guess: int
    cost: int
    branches: dict[int, "Tree"]

    @property
    def guesses(self) -> int:
        """The guesses that it takes to find every one of its answers."""
        return self.cost % _LOSS // _GUESS


def best_trees(words: Ints, node: Node, hard: bool, count: int = 1) -> list[Tree]:
    """The best tree, then the best for other promising guesses. Words are rows of `words`."""
    if len(words) * len(node.answers) > _MAX_CELLS:
        raise InvalidInputError(
            f"{len(node.answers):,} answers and {len(words):,} guesses are too many to search. "
            "Fix the first guess, or use the entropy strategy."
        )
    search = _Search(words, node.answers, hard)
    root = Node(np.arange(len(node.answers)), node.pool, node.turns)
    trees: dict[int, Tree] = {}
    widths, rivals = ((1,), max(count, _OPENERS)) if node.turns == TURNS else (_WIDTHS[hard], count)
    try:
        for search.width in widths:
            search.forget()
            best = min(trees.values(), key=lambda tree: tree.cost, default=None)
            if better := search.solve(root, best.cost if best else _NO_LIMIT):
                trees[better.guess] = better
            others = search.shortlist(root, rivals)[0].tolist() if rivals > 1 else []
            for guess in others:
                limit = trees[guess].cost if guess in trees else _NO_LIMIT
                if better := search.follow(root, guess, limit):
                    trees[guess] = better
    except _EffortSpentError:
        pass
    return sorted(trees.values(), key=lambda tree: tree.cost)[:count]


class _EffortSpentError(Exception):
    pass


def _toll(turns: int) -> int:
    """What each unsolved answer adds to the cost, with this many turns left."""
    return _GUESS + _CLOSE_CALL * (turns == 1) + _LOSS * (turns == 0)


def _floor(answers: int, turns: int) -> int:
    """The cost if one answer is hit now and all the others next."""
    return answers * _toll(turns) + (answers - 1) * _toll(turns - 1)


class _Search:
    """Inside it, an answer is a column of the table and a guess is a row."""

    def __init__(self, words: Ints, answers: Ints, hard: bool) -> None:
        self.words, self.answers, self.hard = words, answers, hard
        self.table = feedback_table(words, words[answers])
        self.won = 3 ** words.shape[1] - 1
        self.width, self.effort = 1, 0
        self.forget()

    def forget(self) -> None:
        """What was learned at one width does not hold at the next."""
        self.solved: dict[object, Tree] = {}
        self.floors: dict[object, int] = {}

    def solve(self, node: Node, limit: int) -> Tree | None:
        """The best tree, if it costs less than the limit."""
        key = (node.answers.tobytes(), node.turns, self.hard and hash(node.pool.tobytes()))
        best = self.solved.get(key)
        if best is None and self.floors.get(key, 0) < limit:
            guesses, bounds = self.shortlist(node, self.width)
            to_beat = limit
            for guess, bound in zip(guesses.tolist(), bounds.tolist(), strict=True):
                if bound < to_beat and (tree := self.follow(node, guess, to_beat)):
                    best, to_beat = tree, tree.cost
            if best:
                self.solved[key] = best
            else:
                self.floors[key] = max(limit, int(bounds.min()))
        return best if best and best.cost < limit else None

    def follow(self, node: Node, guess: int, limit: int) -> Tree | None:
        """The best tree that starts with this guess, if it costs less than the limit."""
        groups = partition(self.table[guess, node.answers], node.answers)
        groups.pop(self.won, None)
        turns = node.turns - 1
        cost = len(node.answers) * _toll(node.turns)
        cost += sum(_floor(len(group), turns) for group in groups.values())
        branches = {}
        # Large groups overrun their floors most, so they refute a poor guess soonest.
        for code, group in sorted(groups.items(), key=lambda item: -len(item[1])):
            cost -= _floor(len(group), turns)
            if len(group) <= 2:
                branch: Tree | None = self._in_turn(group, turns)
            else:
                pool = node.pool
                if self.hard:
                    self._spend(len(pool))
                    pool = pool[hard_mode_allows(self.words, pool, self.words[guess], code)]
                branch = self.solve(Node(group, pool, turns), limit - cost)
            if branch is None:
                return None
            branches[code] = branch
            cost += branch.cost
        return Tree(guess, cost, branches) if cost < limit else None

    def shortlist(self, node: Node, width: int) -> tuple[Ints, Ints]:
        """The most promising guesses, and the least that each can cost."""
        count, turns = len(node.answers), node.turns
        tolls = (_toll(turns), _toll(turns - 1), _toll(turns - 2))
        # No other word can beat a possible answer that tells all the others apart.
        for pool in (self.answers[node.answers], node.pool):
            self._spend(len(pool) * count)
            guesses, bounds = _rank(self.table, pool, node.answers, self.won, tolls, width)
            if bounds[0] == _floor(count, turns):
                break
        return guesses, bounds

    def _in_turn(self, answers: Ints, turns: int) -> Tree:
        """One or two answers are best simply tried."""
        guess = int(self.answers[answers[0]])
        rest = {
            int(self.table[guess, a]): self._in_turn(answers[1:], turns - 1) for a in answers[1:]
        }
        return Tree(guess, _floor(len(answers), turns), rest)

    def _spend(self, cells: int) -> None:
        self.effort += cells + _NODE_EFFORT
        if self.effort > _EFFORT and self.width > 1:
            raise _EffortSpentError


@compiled
def _rank(
    table: Ints, pool: Ints, answers: Ints, won: int, tolls: tuple[int, int, int], width: int
) -> tuple[Ints, Ints]:
    """Splitting n answers into k groups costs at least 3n − k guesses, less 1 for a possible win.

    Guesses are ordered by 2·Σsize² plus n times that bound.
    """
    count = len(answers)
    sizes = np.zeros(won + 1, np.int32)
    guesses, bounds = np.zeros(width, np.int64), np.zeros(width, np.int64)
    scores = np.zeros(width)
    kept = 0
    for guess in pool:
        codes = table[guess]
        groups = pairs = 0
        for answer in answers:
            size = sizes[codes[answer]]
            groups += size == 0
            pairs += size
            sizes[codes[answer]] = size + 1
        wins = sizes[won]
        for answer in answers:
            sizes[codes[answer]] = 0
        if groups == 1 and not wins:
            continue
        bound = count * tolls[0] + (count - wins) * tolls[1] + (count - groups) * tolls[2]
        score = 2.0 * (count + 2 * pairs) + count * (bound / _GUESS)
        if kept == width and score >= scores[-1]:
            continue
        kept = min(kept + 1, width)
        place = kept - 1
        while place > 0 and score < scores[place - 1]:
            guesses[place], bounds[place] = guesses[place - 1], bounds[place - 1]
            scores[place] = scores[place - 1]
            place -= 1
        guesses[place], bounds[place], scores[place] = guess, bound, score
    return guesses[:kept], bounds[:kept]
