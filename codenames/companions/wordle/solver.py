"""Advice for a Wordle game, and whole games played by a strategy."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from codenames.companions.information import (
    Flags,
    Floats,
    Ints,
    Progress,
    Step,
    best_questions,
    check_strategy,
    conflict,
    entropy,
    expected_bits,
    no_progress,
    observe,
    partition,
)
from codenames.companions.wordle.conflicts import check_consistent, name_rows
from codenames.companions.wordle.lists import Lists, commonness
from codenames.companions.wordle.rules import (
    TURNS,
    Row,
    check_hard_mode,
    describe_known,
    is_over,
    known_colours,
    parse_rows,
    score,
)
from codenames.companions.wordle.search import Node, Tree, best_trees
from codenames.companions.wordle.table import code_of, feedback_table, hard_mode_allows, spell
from codenames.companions.wordlists import as_word
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.text import quoted

STRATEGIES = ("entropy", "optimal")
# Guesses are scored in blocks of this many cells, which keeps any list within a few megabytes.
_BLOCK = 2_000_000
# Openers that score best lie a little way down the ranking by bits.
_SHORTLIST_FACTOR = 3
# With a prior, some rare word nearly always remains, so bits alone would put off guessing a likely
# answer. A sure win counts as this many bits.
_BITS_FOR_A_WIN = 1.5
# Guesses are ranked against this many of the prior's likeliest words. The rest weigh little.
_LIKELIEST = 4000


@dataclass(frozen=True)
class WordSuggestion:
    """A guess, its expected bits, and its chance of being the answer.

    `mean_guesses` counts from this guess to the end, where that was worked out.
    """

    word: str
    bits: float
    chance: float
    mean_guesses: float | None = None


@dataclass(frozen=True)
class WordleAdvice:
    """The candidates and the best guesses.

    `fallback` says that no listed answer fits, so the candidates are allowed guesses. If no
    word at all fits, there are none, and `known` says what the rows show of the answer.
    """

    suggestions: tuple[WordSuggestion, ...]
    candidates: tuple[str, ...]
    steps: tuple[Step, ...]
    fallback: bool
    known: str | None = None


class Wordle:
    """A solver for one pair of lists. Its methods take the rows so far and keep no game.

    With our own lists, any allowed word may be the answer, and familiar ones are likelier.
    """

    def __init__(
        self,
        answers: Iterable[str] | None = None,
        allowed: Iterable[str] | None = None,
        *,
        length: int | None = None,
        hard: bool = False,
        weighted: bool = False,
    ) -> None:
        lists = Lists.of(answers, allowed, length)
        self.answers, self.allowed, self.length = lists.answers, lists.allowed, lists.length
        self.hard, self.weighted = hard, weighted
        self._index = {word: index for index, word in enumerate(self.allowed)}
        self._words = spell(self.allowed, self.length)
        listed = np.array([self._index[word] for word in self.answers])
        self._listed = np.isin(np.arange(len(self.allowed)), listed)
        self._prior = None if lists.prior is None else np.array(lists.prior)
        self._quiet = np.array([word in lists.quiet for word in self.allowed])
        possible = listed if self._prior is None else np.arange(len(self.allowed))
        self._start = Node(possible, np.flatnonzero(~self._quiet), TURNS)

    def guess(self, word: str, answer: str, rows: Sequence[Row] = ()) -> Row:
        """Check a guess at a known answer, and return its row."""
        if is_over(rows):
            raise IllegalMoveError("The game is over. Start another.")
        word = self.allowed[self._find(word)]
        if self.hard:
            check_hard_mode(word, rows)
        return Row(word, score(word, answer))

    def copy(self, text: str, rows: Sequence[Row] = ()) -> list[Row]:
        """Read rows from a game elsewhere. A bare word gets the colours known so far."""
        bare = text.strip().isalpha()
        copied = [Row(text, known_colours(text, rows))] if bare else parse_rows(text)
        for row in copied:
            self._check_length(row.word)
        return copied

    def suggest(
        self, rows: Sequence[Row] = (), strategy: str = "entropy", top: int = 5
    ) -> WordleAdvice:
        """Return the best next guesses, best first, and what each row so far has told."""
        self._check(strategy)
        node, steps, fallback = self._replay(rows)
        won = any(row.won for row in rows)
        if not won and not len(node.answers):
            return WordleAdvice((), (), steps, fallback, describe_known(rows))
        suggestions = self._suggestions(node, strategy, top) if top > 0 and not won else []
        candidates = tuple(self.allowed[index] for index in self._likeliest(node.answers))
        return WordleAdvice(tuple(suggestions), candidates, steps, fallback)

    def play(self, answer: str, strategy: str = "entropy", opener: str | None = None) -> list[Row]:
        """Play the strategy against one answer, which may be any allowed word.

        With our own lists it may be any word at all, and the game stops if nothing fits.
        """
        if self._prior is None:
            self._find(answer)
        self._check_length(answer := as_word(answer))
        word = self.allowed[self._opener(strategy, opener)]
        rows = [Row(word, score(word, answer))]
        while best := self.suggest(rows, strategy, top=1).suggestions:
            rows.append(Row(best[0].word, score(best[0].word, answer)))
        return rows

    def play_all(
        self, strategy: str = "entropy", opener: str | None = None, progress: Progress = no_progress
    ) -> dict[str, list[str]]:
        """Return the guesses for every answer. A lost game goes on until the word is found."""
        games: dict[str, list[str]] = {}
        start = self._searched(self._start) if strategy == "optimal" else self._start
        for path in self._paths(start, self._opener(strategy, opener), strategy, None):
            games[self.allowed[path[-1]]] = [self.allowed[guess] for guess in path]
            progress(len(games), len(self.answers))
        return dict(sorted(games.items()))

    def openers(
        self,
        words: Sequence[str] = (),
        strategy: str = "entropy",
        top: int = 10,
        progress: Progress = no_progress,
        *,
        by_score: bool = False,
    ) -> list[WordSuggestion]:
        """Play these first guesses, or the `top`, against every answer, and rank them."""
        shortlist = top * _SHORTLIST_FACTOR if by_score else top
        guesses = [self._find(word) for word in words] or self._by_bits(self._start, shortlist)
        played = []
        for guess in dict.fromkeys(guesses):
            total = sum(map(len, self.play_all(strategy, self.allowed[guess]).values()))
            played.append(self._describe(self._start, guess, total / len(self.answers)))
            progress(len(played), len(guesses))
        played.sort(key=lambda opener: (opener.mean_guesses if by_score else 0, -opener.bits))
        return played if words else played[:top]

    @cached_property
    def _weights(self) -> Floats:
        if self._prior is not None:
            return self._prior
        return commonness(self.allowed) if self.weighted else np.ones(len(self.allowed))

    def _check(self, strategy: str) -> None:
        check_strategy(strategy, STRATEGIES)
        if self.weighted and strategy == "optimal":
            raise InvalidInputError(
                "The optimal strategy counts every answer alike. Weight the entropy strategy only."
            )

    def _check_length(self, word: str) -> None:
        if len(word) != self.length:
            raise InvalidInputError(
                f"{quoted(word.upper())} has {len(word)} letters; this game has {self.length}."
            )

    def _find(self, word: str) -> int:
        word = as_word(word)
        self._check_length(word)
        if word not in self._index:
            raise IllegalMoveError(f"{word.upper()} is not in the list of allowed words.")
        return self._index[word]

    def _opener(self, strategy: str, opener: str | None) -> int:
        self._check(strategy)
        return self._choose(self._start, strategy)[0] if opener is None else self._find(opener)

    def _choose(self, node: Node, strategy: str) -> tuple[int, Tree | None]:
        if strategy == "entropy":
            return self._by_bits(node, 1)[0], None
        tree = best_trees(self._words, self._searched(node), self.hard)[0]
        return tree.guess, tree

    def _suggestions(self, node: Node, strategy: str, top: int) -> list[WordSuggestion]:
        searched = self._searched(node)
        if strategy == "entropy" or not len(searched.answers):
            return [self._describe(node, guess) for guess in self._by_bits(node, top)]
        trees = best_trees(self._words, searched, self.hard, top)
        return [self._describe(node, t.guess, t.guesses / len(searched.answers)) for t in trees]

    def _searched(self, node: Node) -> Node:
        """A tree counts its answers alike, so it leaves out the prior's rare words."""
        if self._prior is None:
            return node
        return Node(node.answers[self._listed[node.answers]], node.pool, node.turns)

    def _likeliest(self, words: Ints) -> Ints:
        return words[np.argsort(-self._weights[words], kind="stable")]

    def _paths(
        self, node: Node, guess: int, strategy: str, plan: Tree | None
    ) -> Iterator[tuple[int, ...]]:
        """The guesses from this one to each listed answer, following the plan once there is one."""
        codes = feedback_table(self._words[[guess]], self._words[node.answers])[0]
        for code, group in partition(codes, node.answers).items():
            if not self._listed[group].any():
                continue
            if len(group) == 1:
                yield (guess,) if group[0] == guess else (guess, group[0])
                continue
            child = Node(group, self._narrow(node.pool, self._words[guess], code), node.turns - 1)
            branch = plan and plan.branches[code]
            after, branch = (branch.guess, branch) if branch else self._choose(child, strategy)
            yield from ((guess, *path) for path in self._paths(child, after, strategy, branch))

    def _narrow(self, pool: Ints, letters: Ints, code: int) -> Ints:
        return pool[hard_mode_allows(self._words, pool, letters, code)] if self.hard else pool

    def _bits(self, guesses: Ints, answers: Ints) -> Floats:
        blocks = np.array_split(guesses, len(guesses) * len(answers) // _BLOCK + 1)
        hidden, weights = self._words[answers], self._weights[answers]
        return np.concatenate(
            [expected_bits(feedback_table(self._words[block], hidden), weights) for block in blocks]
        )

    def _by_bits(self, node: Node, top: int) -> list[int]:
        """The most informative guesses. The likelier answer wins a tie."""
        answers, bonus = node.answers, 0.0
        if self._prior is not None:
            answers = self._likeliest(answers)[:_LIKELIEST]
            bonus = _BITS_FOR_A_WIN / self._prior[answers].sum()
        weights = np.zeros(len(self.allowed))
        weights[answers] = self._weights[answers]
        pool = answers[~self._quiet[answers] | (weights[answers] == weights.max())]
        bits = self._bits(pool, answers)
        if node.turns == 1:
            # Information is worth nothing after the last guess.
            return [int(guess) for guess in pool[np.lexsort((-bits, -weights[pool]))[:top]]]
        if np.isclose(bits, entropy(weights)).sum() < min(top, len(pool)):
            pool = np.union1d(node.pool, pool)
            bits = self._bits(pool, answers)
        useful = (bits > 0) | (weights[pool] > 0)
        pool, merit = pool[useful], (bits + bonus * weights[pool])[useful]
        return [int(guess) for guess in pool[best_questions(merit, weights[pool])[:top]]]

    def _describe(self, node: Node, guess: int, mean: float | None = None) -> WordSuggestion:
        weights = self._weights[node.answers]
        return WordSuggestion(
            self.allowed[guess],
            float(self._bits(np.array([guess]), node.answers)[0]),
            float(weights[node.answers == guess].sum() / weights.sum()),
            mean,
        )

    def _replay(self, rows: Sequence[Row]) -> tuple[Node, tuple[Step, ...], bool]:
        """Where the rows lead. Their words need not be in our list: another game took them."""
        for index, row in enumerate(rows):
            self._check_length(row.word)
            if self.hard:
                check_hard_mode(row.word, rows[:index])
        check_consistent(rows)
        letters = spell([row.word for row in rows], self.length)
        codes, seen = feedback_table(letters, self._words), [code_of(r.feedback) for r in rows]
        fits: Flags = codes == np.array(seen, dtype=int)[:, None]
        if self._prior is None and not fits.all(axis=0).any() and not rows[-1].won:
            raise InvalidInputError(
                f"No word in the lists fits {name_rows(rows, conflict(list(fits)))}. Check those "
                "colours, or load a longer list."
            )
        fallback = not fits[:, self._listed].all(axis=0).any()
        pool = self._start.pool
        answers, steps = np.arange(len(self.allowed)) if fallback else self._start.answers, []
        for index, row in enumerate(rows):
            outcomes, weights = codes[index, answers], self._weights[answers]
            steps.append(observe(row.word, row.feedback, outcomes, seen[index], weights))
            answers = answers[fits[index, answers]]
            pool = self._narrow(pool, letters[index], seen[index])
        return Node(answers, pool, TURNS - len(rows)), tuple(steps), fallback
