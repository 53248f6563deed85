"""Hangman's inner loops.

`shown` has a row for each word and a column for each letter. Equal numbers in a column mean that
the letter shows in the same places, and 0 that it misses. `members` are the rows still possible.
Each miss rules out a word, so a position with as many lives as words is won.
"""

import heapq

import numpy as np

from codenames.companions.compiled import compiled
from codenames.companions.information import Flags, Floats, Ints, bits_by_row

# The search's cache has this many slots for each candidate. Overwriting one costs only time.
_SLOTS_PER_WORD = 64


@compiled
def tally(shown: Ints, members: Ints, weights: Floats) -> Floats:
    """The weight of the words that hold each letter, or 0 where it tells none of them apart."""
    totals = np.zeros(shown.shape[1])
    varies = np.zeros(shown.shape[1], np.uint16)
    first = shown[members[0]]
    for member in members:
        row, weight = shown[member], weights[member]
        for letter in range(len(totals)):
            totals[letter] += weight * (row[letter] > 0)
            varies[letter] |= row[letter] ^ first[letter]
    for letter in range(len(totals)):
        totals[letter] *= varies[letter] > 0
    return totals


@compiled
def _split(shown: Ints, members: Ints, letter: int, lives: int) -> list[tuple[Ints, int]]:
    """The members by what the letter shows, each group with the lives that it has left."""
    most = 0
    for member in members:
        most = max(most, shown[member, letter])
    ends = np.zeros(most + 2, np.int64)
    for member in members:
        ends[shown[member, letter] + 1] += 1
    for outcome in range(most):
        ends[outcome + 1] += ends[outcome]
    ordered = np.empty(len(members), np.int64)
    for member in members:
        ordered[ends[shown[member, letter]]] = member
        ends[shown[member, letter]] += 1
    groups: list[tuple[Ints, int]] = []
    start = 0
    for outcome in range(most + 1):
        if ends[outcome] > start:
            groups.append((ordered[start : ends[outcome]], lives - (outcome == 0)))
        start = ends[outcome]
    return groups


@compiled
def greedy_finds(shown: Ints, weights: Floats, lives: int) -> Flags:
    """Which words are found by always asking for the letter with the most weight."""
    found = np.zeros(len(shown), np.bool_)
    waiting: list[tuple[Ints, int]] = [(np.arange(len(shown)), lives)]
    while waiting:
        members, left = waiting.pop()
        if len(members) <= left:
            for member in members:
                found[member] = True
        elif left > 0:
            letter = int(tally(shown, members, weights).argmax())
            waiting.extend(_split(shown, members, letter, left))
    return found


@compiled
def tied_letters(shown: Ints, members: Ints, by_bits: bool) -> Ints:
    """The best letters by bits and then by likelihood, or the other way round."""
    rows = np.empty((shown.shape[1], len(members)), np.uint16)
    for place, member in enumerate(members):
        for letter in range(len(rows)):
            rows[letter, place] = shown[member, letter]
    bits = bits_by_row(rows, np.full(len(members), 1 / len(members)))
    counts = np.array([float(np.count_nonzero(rows[x])) * (bits[x] > 0) for x in range(len(rows))])
    first, second = (bits, counts) if by_bits else (counts, bits)
    second = second * (first == first.max())
    return np.flatnonzero(second == second.max())


@compiled
def tie_chances(shown: Ints, lives: int, by_bits: bool) -> Floats:
    """Each word's chance of being found if one of the `tied_letters` is drawn at every turn."""
    everyone = np.arange(len(shown))
    found = np.zeros(len(shown))
    # Positions that different draws lead to are merged, and carry the chance of getting there.
    # A guess always leaves fewer words, so the largest position has no arrivals still to come.
    reach = {_fingerprint(everyone, lives): 1.0}
    positions: list[tuple[Ints, int]] = [(everyone, lives)]
    waiting = [(-len(everyone), 0)]
    while waiting:
        members, left = positions[heapq.heappop(waiting)[1]]
        chance = reach.pop(_fingerprint(members, left))
        if len(members) <= left:
            for member in members:
                found[member] += chance
            continue
        letters = tied_letters(shown, members, by_bits)
        for letter in letters:
            for group, spare in _split(shown, members, letter, left):
                if spare > 0:
                    key = _fingerprint(group, spare)
                    if key not in reach:
                        reach[key] = 0.0
                        heapq.heappush(waiting, (-len(group), len(positions)))
                        positions.append((group, spare))
                    reach[key] += chance / len(letters)
    return found


def fewest_losses(
    shown: Ints, members: Ints, lives: int, width: int, work: float = np.inf
) -> tuple[int, int]:
    """How many of two or more words must be lost, and the letter to ask for.

    It tries the `width` likeliest letters at each turn. If it has to look at more than `work`
    words, it stops and gives -1 for both.
    """
    own, spare = shown[members], np.array([work], float)
    cache = np.zeros((len(own) * _SLOTS_PER_WORD, 3), np.int64)
    everyone, ones = np.arange(len(own)), np.ones(len(own))
    best = _search(own, everyone, lives, width, len(own) + 1, ones, cache, spare)
    return best if spare[0] >= 0 else (-1, -1)


@compiled
def _search(
    shown: Ints,
    members: Ints,
    lives: int,
    width: int,
    limit: int,
    ones: Floats,
    cache: Ints,
    spare: Floats,
) -> tuple[int, int]:
    """Branch and bound. A result of `limit` means "at least that"."""
    spare[0] -= len(members)
    totals = tally(shown, members, ones)
    best, choice = limit, int(totals.argmax())
    for _ in range(width):
        letter = int(totals.argmax())
        if totals[letter] == 0 or best == 0 or spare[0] < 0:
            break
        totals[letter] = 0
        lost = 0
        for group, left in _split(shown, members, letter, lives):
            if left == 0:
                lost += len(group)
            elif len(group) > left:
                key = _fingerprint(group, left)
                slot = cache[key % len(cache)]
                if slot[0] != key or not (slot[2] or slot[1] >= best - lost):
                    losses = _search(shown, group, left, width, best - lost, ones, cache, spare)[0]
                    slot[0], slot[1], slot[2] = key, losses, losses < best - lost
                lost += slot[1]
            if lost >= best:
                break
        if lost < best:
            best, choice = lost, letter
    return best, choice


@compiled
def _fingerprint(members: Ints, lives: int) -> int:
    """64 bits that stand for a position. The multiplier is 2^64 over the golden ratio."""
    key = lives
    for member in members:
        key = (key * 0x10001 + member + 1) * -0x61C8864680B583EB
        key ^= (key >> 32) & 0xFFFFFFFF
    return key
