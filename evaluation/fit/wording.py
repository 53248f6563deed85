"""Fit which clue a person gives for some cards."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from codenames.association.evidence import FIT_FEATURES, Words, evidence
from codenames.association.model import Model
from codenames.association.naturalness import fit_features
from codenames.association.weights import Named
from codenames.legality import check_clue
from evaluation.fit.picks import Array
from evaluation.turns import HUMAN, HumanTurn

# Each person's clue is compared with the words nearest to its cards and with a sample of the rest.
_NEAREST, _SAMPLED = 200, 60
_RIDGE = 1e-3

#: A turn's source, whether it is for several cards, its weight, and for each word that could have
#: been said (the person's first): the features, and the log of how many words it stands for.
Case = tuple[str, bool, float, Array, Array]


def _cases(model: Model, turns: Sequence[HumanTurn]) -> Iterator[Case]:
    lexicon, rng = model.lexicon, np.random.default_rng(0)
    for turn in turns:
        if turn.giver != HUMAN or not turn.targets or not lexicon.is_clue(turn.clue):
            continue
        # Another card of the giver's own does no harm, so it is no rival to the targets.
        words = [w for w in turn.words if w in turn.targets or (turn.key or {}).get(w) != "own"]
        if not all(map(model.knows, words)):
            continue
        cards, marked = Words.of(lexicon, words), np.isin(words, turn.targets)
        order = np.argsort(-model.scan(turn.targets).strengths.mean(axis=0))
        order = order[order != lexicon.row(turn.clue)]
        near = [r for r in order[:_NEAREST] if check_clue(lexicon.words[r], turn.words).legal]
        rows = np.array([lexicon.row(turn.clue), *near, *rng.choice(order[_NEAREST:], _SAMPLED)])
        counts = np.r_[np.ones(1 + len(near)), np.full(_SAMPLED, len(order[_NEAREST:]) / _SAMPLED)]
        found = evidence(Words.of_rows(lexicon, rows), cards)
        fit = fit_features(model, found, np.tile(marked, (len(rows), 1)))
        features = np.hstack([fit, lexicon.array("traits")[rows]])
        yield turn.source, len(turn.targets) > 1, turn.givers, features, np.log(counts)


def fit_wording(model: Model, turns: Sequence[HumanTurn]) -> tuple[list[Named], list[Named]]:
    """The weights of `FIT_FEATURES` and of the traits: in clues to one card, and to several."""
    cases = list(_cases(model, turns))
    fits = [_fit([case for case in cases if case[1] == several]) for several in (False, True)]
    split, traits = len(FIT_FEATURES), model.lexicon.about["traits"]
    return (
        [dict(zip(FIT_FEATURES, fit[:split], strict=True)) for fit in fits],
        [dict(zip(traits, fit[split:], strict=True)) for fit in fits],
    )


def _fit(cases: Sequence[Case]) -> Array:
    sources, _, people, listed, log_counts = zip(*cases, strict=True)
    features = np.zeros((len(cases), 1 + _NEAREST + _SAMPLED, listed[0].shape[1]))
    offsets = np.full(features.shape[:2], -np.inf)
    for index, (rows, counts) in enumerate(zip(listed, log_counts, strict=True)):
        features[index, : len(rows)], offsets[index, : len(rows)] = rows - rows[0], counts
    weights, names = np.array(people, dtype=float), np.array(sources)
    for source in set(sources):
        weights[names == source] /= weights[names == source].sum() ** 0.5
    weights /= weights.sum()
    spread = np.concatenate(listed).std(axis=0) + 1e-6
    features /= spread

    def loss(values: Array) -> tuple[float, Array]:
        scores = features @ values + offsets
        totals = logsumexp(scores, axis=1)
        chances = np.exp(scores - totals[:, None]) * weights[:, None]
        gradient = chances.ravel() @ features.reshape(chances.size, -1)
        return weights @ totals + _RIDGE * values @ values, gradient + 2 * _RIDGE * values

    return np.asarray(minimize(loss, np.zeros(len(spread)), jac=True, method="L-BFGS-B").x / spread)
