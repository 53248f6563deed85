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

    `fallback` says that no listed answer fits, so the candidates are allowed guesses.
    """

    suggestions: tuple[WordSuggestion, ...]
    candidates: tuple[str, ...]
    steps: tuple[Step, ...]
    fallback: bool


class Wordle:
    """A solver for one pair of lists. Its methods take the rows so far and keep no game."""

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
        self._start = Node(listed, np.arange(len(self.allowed)), TURNS)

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
        suggestions: list[WordSuggestion] = []
        if top > 0 and not any(row.won for row in rows):
            if strategy == "optimal":
                trees = best_trees(self._words, node, self.hard, top)
                suggestions = [self._describe(node, t.guess, t.guesses) for t in trees]
            else:
                suggestions = [self._describe(node, guess) for guess in self._by_bits(node, top)]
        likeliest = node.answers[np.argsort(-self._weights[node.answers], kind="stable")]
        candidates = tuple(self.allowed[index] for index in likeliest)
        return WordleAdvice(tuple(suggestions), candidates, steps, fallback)

    def play(self, answer: str, strategy: str = "entropy", opener: str | None = None) -> list[Row]:
        """Play the strategy against one answer, which may be any allowed word."""
        answer = self.allowed[self._find(answer)]
        word = self.allowed[self._opener(strategy, opener)]
        rows = [Row(word, score(word, answer))]
        while not rows[-1].won:
            word = self.suggest(rows, strategy, top=1).suggestions[0].word
            rows.append(Row(word, score(word, answer)))
        return rows

    def play_all(
        self, strategy: str = "entropy", opener: str | None = None, progress: Progress = no_progress
    ) -> dict[str, list[str]]:
        """Return the guesses for every answer. A lost game goes on until the word is found."""
        games: dict[str, list[str]] = {}
        for path in self._paths(self._start, self._opener(strategy, opener), strategy, None):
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
            played.append(self._describe(self._start, guess, total))
            progress(len(played), len(guesses))
        played.sort(key=lambda opener: (opener.mean_guesses if by_score else 0, -opener.bits))
        return played if words else played[:top]

    @cached_property
    def _weights(self) -> Floats:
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
        tree = best_trees(self._words, node, self.hard)[0]
        return tree.guess, tree

    def _paths(
        self, node: Node, guess: int, strategy: str, plan: Tree | None
    ) -> Iterator[tuple[int, ...]]:
        """The guesses from this one to each answer, following the plan once there is one."""
        codes = feedback_table(self._words[[guess]], self._words[node.answers])[0]
        for code, group in partition(codes, node.answers).items():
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
        weights = np.zeros(len(self.allowed))
        weights[node.answers] = self._weights[node.answers]
        pool, bits = node.answers, self._bits(node.answers, node.answers)
        if node.turns == 1:
            # Information is worth nothing after the last guess.
            return [int(guess) for guess in pool[np.lexsort((-bits, -weights[pool]))[:top]]]
        if np.isclose(bits, entropy(weights)).sum() < min(top, len(pool)):
            pool, bits = node.pool, self._bits(node.pool, node.answers)
        useful = (bits > 0) | (weights[pool] > 0)
        pool, bits = pool[useful], bits[useful]
        return [int(guess) for guess in pool[best_questions(bits, weights[pool])[:top]]]

    def _describe(self, node: Node, guess: int, total: int | None = None) -> WordSuggestion:
        weights = self._weights[node.answers]
        return WordSuggestion(
            self.allowed[guess],
            float(self._bits(np.array([guess]), node.answers)[0]),
            float(weights[node.answers == guess].sum() / weights.sum()),
            None if total is None else total / len(node.answers),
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
        if not fits.all(axis=0).any() and not rows[-1].won:
            raise InvalidInputError(
                f"No word in the lists fits {name_rows(rows, conflict(list(fits)))}. Check those "
                "colours, or load a longer list."
            )
        fallback = not fits[:, self._start.answers].all(axis=0).any()
        pool = self._start.pool
        answers, steps = pool if fallback else self._start.answers, []
        for index, row in enumerate(rows):
            outcomes, weights = codes[index, answers], self._weights[answers]
            steps.append(observe(row.word, row.feedback, outcomes, seen[index], weights))
            answers = answers[fits[index, answers]]
            pool = self._narrow(pool, letters[index], seen[index])
        return Node(answers, pool, TURNS - len(rows)), tuple(steps), fallback
