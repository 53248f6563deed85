"""Score clue words for a position: all of them roughly, then a shortlist in full."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from codenames.association.evidence import Words, evidence
from codenames.association.model import Model, Scan
from codenames.association.naturalness import naturalness
from codenames.association.race import Chances, Race
from codenames.association.stakes import Stakes
from codenames.association.styles import Style
from codenames.lexicon.words import Floats, Rows

Mask = NDArray[np.bool_]

#: The cost, in cards, of a target that a teammate would refuse. Such a clue is given only when the
#: caller has fixed the number.
REFUSAL_COST = 1.5

# The log-odds that a unit of strength is worth in planning. The model's own curve is fitted to
# clues that people gave, which often hold a link that it has missed, so it is too kind to weak
# links. It also flattens among strong ones, which hides a strong danger. A line avoids both.
_SHARPNESS = 8.5
# A reason makes a target acceptable, but bare association decides what a hurried teammate picks.
# So plans rest on this much of the model's strength, and this much of the cosine.
_REASON, _INSTINCT = 0.25, 1.09
# Added to the assassin's strength, since that is where a link that the model missed costs most.
_ASSASSIN_MARGIN = 0.06
# A card that cannot be read may fit any clue, so it is planned for as a loose link. That favours
# clues whose own links are strong.
_UNREAD_STRENGTH = 0.25
# Clues scored in full, shared among the numbers in play, and clues that are ranked to choose them.
_SHORTLIST, _LONGLIST = 280, 2000
# All in cards: the cost of a unit of stretch, the worth of a card's worth of good clues among
# those left, and of a new link to a target that the team has missed.
_STRETCH_COST, _EASE, _NEW_LINK = 3.0, 0.5, 0.5
# The plan can miss what the model's own forecast shows: that a clue fits a whole themed board, or
# the assassin in a second sense. So the first pick costs this many cards for each unit of chance by
# which it is less sure than the one figure, or more deadly than the other.
_CROWD_COST, _SURE_START = 3.0, 0.7
_DANGER_COST, _SAFE_START = 30.0, 0.025
# Someone who names the cards wants help with the wording, so there it counts for more. The
# assassin then costs this many cards more, so that no wording is natural enough to outweigh it.
_WORDING_WHEN_GIVEN, _ASSASSIN_WHEN_GIVEN = 3.0, 70
# By number: how many times longer a wait feels.
_HASTE = {1: 10, 2: 2}
# Planning looks at every subset of our cards, and at this many of the best groups of them.
_MOST_PLANNED, _GROUPS = 10, 40


@dataclass(frozen=True)
class Situation:
    """The open cards, and which of them are wanted, the other team's, or assassins."""

    cards: Words
    scan: Scan
    own: Mask
    rival: Mask
    assassin: Mask
    #: Targets of earlier clues that the team will not find without a new link.
    missed: Mask
    stakes: Stakes
    #: The caller chose the targets.
    given: bool
    #: By clue word: how long it takes to come to mind.
    waits: Floats
    #: How many more open cards there are of each kind, which cannot be read.
    unread_rivals: int = 0
    unread_assassins: int = 0
    unread_bystanders: int = 0


@dataclass(frozen=True)
class Options:
    """A shortlist of clues, scored at each number."""

    rows: Rows
    #: Both by number and clue.
    scores: Chances
    refused: Mask
    #: By number, clue and card.
    targets: Mask
    #: Both by clue and card.
    strengths: Floats
    notes: NDArray[Any]


def planning_odds(strengths: Floats) -> Floats:
    """The odds of the guesser that the spymaster plans for, who takes the full number."""
    return np.asarray(np.exp(_SHARPNESS * strengths))


def search(
    model: Model,
    situation: Situation,
    numbers: Sequence[int],
    style: Style,
    allowed: Callable[[int], bool],
) -> Iterator[Options]:
    """Shortlist after shortlist, until every clue word has been in one."""
    own, counts = situation.own, np.array(numbers)[:, None]
    wording = _WORDING_WHEN_GIVEN if situation.given else style.wording
    least = style.stretch + style.rise * np.maximum(counts - 2, 0)
    # Neither the caller's own choice of cards nor a last chance is refused.
    judged = ~(situation.given | (situation.stakes.last_chance & (counts == own.sum())))
    for rows in _shortlists(model, situation, numbers):
        clues = Words.of_rows(model.lexicon, rows)
        found = evidence(clues, situation.cards, situation.scan.cosines)
        strengths, grades = model.strengths(found.features), found.notes["grade"]
        accepted = strengths + np.array(style.allowances, dtype=np.float32)[grades]
        accepted -= style.plain_speech * found["said as a phrase"]
        places = np.argsort(np.argsort(np.where(own, -accepted, np.inf), axis=1), axis=1)
        targets = places < counts[..., None]
        planned = _REASON * strengths + _INSTINCT * found["cosine"]
        worth, reach = _worth(situation, planned, max(numbers), style)
        stretches = (np.maximum(least[..., None] - accepted, 0) * targets).sum(axis=-1)
        wrong = strengths.max(axis=1, where=~own, initial=-np.inf, keepdims=True)
        refusals = (targets & (found.is_no_link | (strengths <= wrong))).sum(axis=-1)
        refusals += (found["category"] * found["sure"] * ~own).any(axis=1)
        scores = (
            worth[numbers]
            + style.greed * (counts - 1)
            + wording * np.stack([naturalness(model, rows, found, each) for each in targets])
            + np.where((targets & situation.missed).any(axis=-1), _NEW_LINK, 0)
            - _STRETCH_COST * (1 - situation.stakes.urgency) * stretches
            - np.where(
                judged, REFUSAL_COST * refusals + _misgivings(model, situation, strengths), 0
            )
        )
        if style.impatience:
            scores -= style.impatience * _patience_spent(situation, numbers, rows)
            scores -= style.freshness * model.staleness[rows]
            scores[counts[:, 0] > 1] += style.plain_speech * model.trait("plural")[rows]
        elif min(numbers) < own.sum() <= _MOST_PLANNED:
            ease = _ease(targets[..., own], worth[numbers], refusals == 0, rows, allowed)
            scores += _EASE * reach.T[numbers] * ease
        yield Options(rows, scores, judged & (refusals > 0), targets, strengths, found.notes)


def _misgivings(model: Model, situation: Situation, strengths: Floats) -> Chances:
    """By clue: the cost of how its first pick is forecast."""
    odds = model.odds(strengths)
    first = odds / odds.sum(axis=1, keepdims=True)
    crowding = np.maximum(_SURE_START - first @ situation.own, 0)
    danger = np.maximum(first @ situation.assassin - _SAFE_START * situation.assassin.sum(), 0)
    return np.asarray(_CROWD_COST * crowding + _DANGER_COST * danger)


def _shortlists(model: Model, situation: Situation, numbers: Sequence[int]) -> Iterator[Rows]:
    """Every clue word in batches, the likeliest to be good for some number first."""
    ours = situation.scan.strengths[situation.own]
    # A clue has promise if it is very near one card, or fairly near several.
    promise = np.maximum(ours - 0.2, 0).sum(axis=0) + 0.02 * model.familiarity[0]
    unseen = np.ones(len(promise), dtype=bool)
    step = _SHORTLIST // len(numbers)
    while unseen.any():
        pool = np.flatnonzero(unseen)
        if len(pool) > _LONGLIST:
            pool = pool[np.argpartition(-promise[pool], _LONGLIST)[:_LONGLIST]]
        merits = _merits(model, situation, numbers, pool) - _patience_spent(
            situation, numbers, pool
        )
        best = pool[np.argsort(-merits)[:, :step]]
        rows = np.flatnonzero(np.bincount(best.ravel()))
        unseen[rows] = False
        yield rows


def _patience_spent(situation: Situation, numbers: Sequence[int], rows: Rows) -> Chances:
    """By number and clue. Ideas for few cards abound, so a person weighs fewer of them."""
    haste = [_HASTE.get(number, 1) for number in numbers]
    return np.asarray(np.log1p(np.outer(haste, situation.waits[rows])))


def _merits(model: Model, situation: Situation, numbers: Sequence[int], rows: Rows) -> Floats:
    """A rough score by number and clue."""
    rough = situation.scan.strengths[:, rows]
    own = np.sort(rough[situation.own], axis=0)[::-1]
    danger = 1 + 2 * situation.assassin[~situation.own].astype(np.float32)
    others = danger @ planning_odds(rough[~situation.own])
    # The chance of each pick being right, were ours taken strongest first.
    ours_left = np.cumsum(planning_odds(own[::-1]), axis=0)[::-1][: max(numbers)]
    log_reach = np.cumsum(np.log(ours_left / (ours_left + others)), axis=0)
    return np.array(
        [
            log_reach[n - 1]
            + 3 * (own[n - 1] + own[:n].mean(axis=0))
            + 0.2 * model.familiarity[int(n > 1)][rows]
            for n in numbers
        ]
    )


def _worth(
    situation: Situation, strengths: Floats, depth: int, style: Style
) -> tuple[Chances, Chances]:
    """The turn's expected worth by number and clue, and `Race.reach`."""
    stakes = situation.stakes
    margins = style.caution * ~situation.own + _ASSASSIN_MARGIN * situation.assassin
    odds = planning_odds(strengths + margins).astype(np.float64)
    unread = np.array(
        [situation.unread_rivals, situation.unread_assassins, situation.unread_bystanders]
    ) * np.exp(_SHARPNESS * (_UNREAD_STRENGTH + np.array([0, _ASSASSIN_MARGIN, 0])))
    race = Race(odds[:, situation.own], odds @ ~situation.own + unread.sum())
    reach = race.reach(depth)
    wrong = race.wrong_pick(reach)
    others = np.maximum(race.others, 1e-12)
    rival = ((odds @ situation.rival + unread[0]) / others)[:, None]
    assassin = ((odds @ situation.assassin + unread[1]) / others)[:, None]
    unharmed = stakes.unharmed[:depth]
    lost = stakes.on_assassin - _ASSASSIN_WHEN_GIVEN * situation.given
    harm = rival * (stakes.on_rival[:depth] - unharmed) + assassin * (lost - unharmed)
    steps = reach[:, 1:] * np.diff(stakes.unharmed[: depth + 1]) + wrong * harm
    return np.pad(np.cumsum(steps, axis=1), ((0, 0), (1, 0))).T, reach


def _ease(
    targets: Mask, worth: Chances, sound: Mask, rows: Rows, allowed: Callable[[int], bool]
) -> Chances:
    """By number and clue: how much better than usual the cards that it leaves go together."""
    count = targets.shape[-1]
    groups = targets @ (1 << np.arange(count))
    # What a group of cards saves over taking one card a turn.
    savings = np.where(
        sound & (targets.sum(axis=-1) > 1), worth - worth.min(axis=0).max(), 0
    ).ravel()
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
