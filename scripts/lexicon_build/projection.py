"""Train the teachers' joined vectors into one space in which associated words lie close."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from tqdm import trange

from codenames.lexicon.words import Floats, unit

from .relations import Relations

WIDTH = 384
# The joined teachers keep 97% of their variance at this width.
_INPUT_WIDTH = 1024
_HIDDEN_WIDTH = 512
_STEPS = 1200
_PAIRS_PER_STEP = 512
_LEARNING_RATE = 1e-3
_TEMPERATURE = 0.1
_DROPOUT = 0.1
# Each word also learns an offset of its own, which holds what no teacher knows of it. It is often
# left out in training, so that the projection still serves words that no pair mentions.
_OFFSET_RATE = 3e-3
_OFFSET_DROPOUT = 0.3
# spaCy alone agrees with people more than either hub model, so it counts for more.
_TEACHER_WEIGHTS = (1.2, 1.0, 1.0)
# The share of the final cosine left to the untrained teachers, which still add to it.
_TEACHER_SHARE = 0.27
# The final directions are those of the commoner words, which come first.
_COMMON_WORDS = 20_000
# Each source's share of the training pairs. The norms split theirs evenly.
_NORMS_SHARE, _NOTES_SHARE, _TYPED_SHARE = 48, 16, 22
_RELATED_SHARE, _DEFINED_SHARE, _PHRASES_SHARE = 4, 6, 4
# A response below this share came from one person, and is mostly noise.
_ONE_PERSON = 0.015


def project(teachers: Sequence[Floats], relations: Relations, zipf: Floats, seed: int) -> Floats:
    joined = np.hstack([t * weight for t, weight in zip(teachers, _TEACHER_WEIGHTS, strict=True)])
    inputs = _principal(joined, joined, _INPUT_WIDTH)
    trained = _train(inputs, _training_pairs(relations, zipf), seed)
    both = np.hstack([trained * (1 - _TEACHER_SHARE) ** 0.5, inputs * _TEACHER_SHARE**0.5])
    return _principal(both, both[:_COMMON_WORDS], WIDTH)


def _principal(matrix: Floats, sample: Floats, width: int) -> Floats:
    return unit(matrix @ np.linalg.eigh(sample.T @ sample)[1][:, : -width - 1 : -1])


def _training_pairs(relations: Relations, zipf: Floats) -> sparse.csr_array:
    """How often to draw each pair, in both directions."""
    shares = [
        (relations.notes, _NOTES_SHARE),
        (relations.typed, _TYPED_SHARE),
        (relations.related, _RELATED_SHARE),
        (relations.defined, _DEFINED_SHARE),
        (relations.phrases, _PHRASES_SHARE),
    ]
    for norms in relations.norms.values():
        damped = norms.sqrt()
        damped.data[norms.data < _ONE_PERSON] *= 0.3
        shares.append((damped, _NORMS_SHARE // len(relations.norms)))
    # Neither rare words nor the very commonest are played much.
    played = sparse.diags_array(np.clip((zipf - 1.5) / 2, 0.05, 1) * np.clip(6.6 - zipf, 0.05, 1))
    weighted = [(played @ matrix @ played, share) for matrix, share in shares]
    total: sparse.csr_array = sum(matrix * (share / matrix.sum()) for matrix, share in weighted)
    return sparse.csr_array(total + total.T)


def _train(inputs: Floats, pairs: sparse.csr_array, seed: int) -> Floats:
    """A contrastive loss in which every linked pair within the batch counts as a match."""
    import torch
    from torch import nn

    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    rng = np.random.default_rng(seed)
    linear = nn.Linear(_INPUT_WIDTH, WIDTH, bias=False)
    nn.init.eye_(linear.weight)
    first, last = nn.Linear(_INPUT_WIDTH, _HIDDEN_WIDTH), nn.Linear(_HIDDEN_WIDTH, WIDTH)
    # The residual starts near zero, so that training starts from the teachers' own space.
    nn.init.normal_(last.weight, std=0.0025)
    nn.init.zeros_(last.bias)

    offsets = nn.Embedding(len(inputs), WIDTH, sparse=True)
    nn.init.zeros_(offsets.weight)

    def encode(rows: "torch.Tensor", offset: "torch.Tensor") -> "torch.Tensor":
        residual = last(nn.functional.gelu(first(8 * rows))) / 4
        return nn.functional.normalize(linear(rows) + residual + offset, dim=1)

    optimiser = torch.optim.AdamW(nn.ModuleList([linear, first, last]).parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _LEARNING_RATE, _STEPS, pct_start=0.1)
    offset_optimiser = torch.optim.SparseAdam(offsets.parameters(), _OFFSET_RATE)
    table, cells = torch.tensor(inputs), pairs.tocoo()
    running = np.cumsum(cells.data, dtype=np.float64)
    popularity = np.sqrt(pairs.sum(axis=1))
    for _ in trange(_STEPS, desc="Training"):
        drawn = np.searchsorted(running, rng.random(_PAIRS_PER_STEP) * running[-1])
        batch = np.union1d(cells.row[drawn], cells.col[drawn]).astype(np.int64)
        kept = rng.random((len(batch), _INPUT_WIDTH), dtype=np.float32) > _DROPOUT
        offset = offsets(torch.tensor(batch)) * (torch.rand(len(batch), 1) > _OFFSET_DROPOUT)
        vectors = encode(table[batch] * torch.tensor(kept) / (1 - _DROPOUT), offset)
        logits = (vectors / _TEMPERATURE) @ vectors.T
        logits.fill_diagonal_(-30)
        matches = pairs[batch][:, batch].toarray() / popularity[batch]
        matches /= matches.sum(axis=1, keepdims=True)
        nn.functional.cross_entropy(logits, torch.tensor(matches, dtype=torch.float32)).backward()
        for each in (optimiser, offset_optimiser):
            each.step()
            each.zero_grad()
        schedule.step()
    with torch.no_grad():
        return np.asarray(
            encode(table, offsets.weight * (1 - _OFFSET_DROPOUT)).numpy(), dtype=np.float32
        )
