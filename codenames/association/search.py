"""Score clue words for a position: all of them roughly, then a shortlist in full."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from codenames.association.evidence import Words, evidence, is_listed
from codenames.association.model import Model
from codenames.association.naturalness import familiarity, naturalness
from codenames.association.race import Chances, Race
from codenames.association.stakes import Stakes
from codenames.lexicon.words import Floats, Rows

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Style:
    #: The strength below which a target is a stretch.
    stretch: float
    #: Added to the strength of every card that is not ours. The best of many scores is flattered
    #: by the model's errors, which hide most in links that it has missed.
    caution: float
    #: How much worse than an ordinary loss the assassin is, as a share of a win.
    dread: float
    #: Cards added for each target beyond the first.
    greed: float


STYLES = {
    "careful": Style(stretch=0.48, caution=0.05, dread=0.8, greed=-0.15),
    "balanced": Style(stretch=0.34, caution=0.0, dread=0.15, greed=0.0),
    "bold": Style(stretch=0.26, caution=-0.02, dread=0.0, greed=0.15),
}

# The log-odds that a unit of strength is worth in planning. The model's own curve is fitted to
# clues that people gave, which often hold a link that it has missed, so it is too kind to weak
# links. It also flattens among strong ones, which hides a strong danger. A line avoids both.
_SHARPNESS = 8.5
# Added to the assassin's strength, since that is where a link that the model missed costs most.
_ASSASSIN_MARGIN = 0.06
# Clues scored in full, shared among the numbers in play.
_SHORTLIST = 360
# All in cards: the cost of a unit of stretch, the worth of a unit of a person's log-odds of saying
# the clue, and of a card's worth of good clues among those left.
_STRETCH_COST = 3.0
_NATURALNESS = 0.06
_EASE = 0.5
# Someone who names the cards wants help with the wording, so there it counts for more. The
# assassin then costs this many cards more, so that no wording is natural enough to outweigh it.
_NATURALNESS_WHEN_GIVEN, _ASSASSIN_WHEN_GIVEN = 1.0, 20
# A guesser with nothing better picks FRANCE for "ireland", but would not accept it when told. So a
# target that neither word lists is judged as this much weaker.
_UNLISTED = 0.06
# Planning looks at every subset of our cards, and at this many of the best groups of them.
_MOST_PLANNED, _GROUPS = 10, 40


@dataclass(frozen=True)
class Position:
    """The open cards, and which of them are wanted, the other team's, or assassins."""

    cards: Words
    own: Mask
    rival: Mask
    assassin: Mask
    stakes: Stakes
    #: The caller chose the targets.
    given: bool


@dataclass(frozen=True)
class Options:
    """Scored clues, each at its best number."""

    rows: Rows
    scores: Chances
    #: By clue and card.
    strengths: Floats
    targets: Mask


def planning_odds(strengths: Floats) -> Floats:
    """The odds of the guesser that the spymaster plans for, who takes the full number."""
    return np.asarray(np.exp(_SHARPNESS * strengths))


def search(
    model: Model,
    position: Position,
    numbers: Sequence[int],
    style: Style,
    allowed: Callable[[int], bool],
) -> Iterator[Options]:
    """Shortlist after shortlist, until every clue word has been in one."""
    wording = _NATURALNESS_WHEN_GIVEN if position.given else _NATURALNESS
    stretch_cost = _STRETCH_COST * (1 - position.stakes.urgency)
    for rows in shortlists(model, position, numbers):
        features = evidence(model.lexicon, Words.of_rows(model.lexicon, rows), position.cards)
        strengths = model.strengths(features)
        places = np.argsort(np.argsort(np.where(position.own, -strengths, np.inf), axis=1), axis=1)
        worth, reach = _worth(position, strengths, max(numbers), style)
        targets = np.stack([places < number for number in numbers])
        scores = worth[numbers]
        accepted = strengths - _UNLISTED * ~is_listed(features)
        stretches = np.maximum(style.stretch - accepted, 0) * stretch_cost
        for score, number, marked in zip(scores, numbers, targets, strict=True):
            score += style.greed * (number - 1) - (stretches * marked).sum(axis=1)
            score += wording * naturalness(model, rows, features, marked)
        if min(numbers) < position.own.sum() <= _MOST_PLANNED:
            ease = _ease(targets[..., position.own], worth[numbers], rows, allowed)
            scores += _EASE * reach.T[numbers] * ease
        best, each = scores.argmax(axis=0), np.arange(len(rows))
        yield Options(rows, scores[best, each], strengths, targets[best, each])


def shortlists(model: Model, position: Position, numbers: Sequence[int]) -> Iterator[Rows]:
    """Every clue word in batches, the likeliest to be good for some number first."""
    rough = model.rough_strengths(position.cards)
    own = np.sort(np.ascontiguousarray(rough[position.own].T), axis=1).T[::-1]
    odds = planning_odds(own)
    others = (1 + 2 * position.assassin[~position.own].astype("f4")) @ planning_odds(
        rough[~position.own]
    )
    # The chance of each pick being right, were ours taken strongest first.
    ours_left = np.cumsum(odds[::-1], axis=0)[::-1][: max(numbers)]
    log_reach = np.cumsum(np.log(ours_left / (ours_left + others)), axis=0)
    merits = [
        log_reach[n - 1]
        + 3 * (own[n - 1] + own[:n].mean(axis=0))
        + 0.2 * familiarity(model, slice(None), n)
        for n in numbers
    ]
    orders = np.argsort(-np.array(merits), axis=1)
    seen = np.zeros(model.lexicon.clue_count, dtype=bool)
    step = _SHORTLIST // len(numbers)
    for start in range(0, len(seen), step):
        rows = np.unique(orders[:, start : start + step])
        if len(rows := rows[~seen[rows]]):
            seen[rows] = True
            yield rows


def _worth(
    position: Position, strengths: Floats, depth: int, style: Style
) -> tuple[Chances, Chances]:
    """The turn's expected worth by number and clue, and `Race.reach`."""
    stakes = position.stakes
    margins = style.caution * ~position.own + _ASSASSIN_MARGIN * position.assassin
    odds = planning_odds(strengths + margins).astype(np.float64)
    race = Race(odds[:, position.own], odds @ ~position.own)
    reach = race.reach(depth)
    wrong = race.wrong_pick(reach)
    others = np.maximum(race.others, 1e-12)
    rival, assassin = (
        (odds @ role / others)[:, None] for role in (position.rival, position.assassin)
    )
    unharmed = stakes.unharmed[:depth]
    lost = stakes.on_assassin - _ASSASSIN_WHEN_GIVEN * position.given
    harm = rival * (stakes.on_rival[:depth] - unharmed) + assassin * (lost - unharmed)
    steps = reach[:, 1:] * np.diff(stakes.unharmed[: depth + 1]) + wrong * harm
    return np.pad(np.cumsum(steps, axis=1), ((0, 0), (1, 0))).T, reach


def _ease(targets: Mask, worth: Chances, rows: Rows, allowed: Callable[[int], bool]) -> Chances:
    """By number and clue: how much better than usual the cards that it leaves go together."""
    count = targets.shape[-1]
    groups = targets @ (1 << np.arange(count))
    # What a group of cards saves over taking one card a turn.
    savings = np.where(targets.sum(axis=-1) > 1, worth - worth.min(axis=0).max(), 0).ravel()
    subsets = np.arange(1 << count)
    saved = np.zeros(len(subsets))
    done: set[int] = set()
    for index in np.argsort(-savings)[: np.count_nonzero(savings > 0)]:
        group = int(groups.flat[index])
        if group not in done and allowed(int(rows[index % len(rows)])):
            holding = subsets[subsets & group == group]
            saved[holding] = np.maximum(saved[holding], saved[holding ^ group] + savings[index])
            done.add(group)
            if len(done) == _GROUPS:
                break
    sizes = np.bitwise_count(subsets)
    usual = np.bincount(sizes, saved) / np.bincount(sizes)
    left = subsets[-1] ^ groups
    return np.asarray(saved[left] - usual[sizes[left]])
