"""Inference on a chain, for the HMM and the CRF alike, in log space.

    P(y|x) = exp(Σₜ z[yₜ, t] + Σₜ A[yₜ₋₁, yₜ]) / Z

z has a row a class and a column a point. The recursions αₜ = αₜ₋₁ ⊗ Mₜ, with Mₜ[i, j] = A[i, j] + z[j, t],
are products of matrices, so they are taken pairwise: log₂ n rounds of numpy in place of n of Python.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats, Ints
from lrviz.models.losses import Tally
from lrviz.slices import Sliced

_NEVER = -1e4  # a score this far behind has no probability, and still leaves the sums their digits


class Inference(NamedTuple):
    log_z: float
    marginals: Floats
    """P(yₜ = k | x), in the shape of z."""
    pairs: Floats
    """The expected number of steps from class i to class j."""


def _summed(P: Floats, Q: Floats) -> Floats:
    """ln Σⱼ exp(P[i, j] + Q[j, k]), for each place along the last axis.

    Along a chain, one factor's entries differ by no more than A's do, so the shifted sum cannot vanish.
    """
    rows, columns = P.max(axis=1, keepdims=True), Q.max(axis=0, keepdims=True)
    sums = np.einsum("ijt,jkt->ikt", np.exp(P - rows), np.exp(Q - columns))
    return np.asarray(np.log(np.maximum(sums, 1e-300)) + rows + columns)


def _best(P: Floats, Q: Floats) -> Floats:
    """maxⱼ (P[i, j] + Q[j, k])."""
    best: Floats = P[:, :1] + Q[:1]
    for j in range(1, len(Q)):
        np.maximum(best, P[:, j, None] + Q[j], out=best)
    return best


def _scan(first: Floats, M: Floats, times: Callable[[Floats, Floats], Floats]) -> Floats:
    """first, first ⊗ M₀, first ⊗ M₀ ⊗ M₁ and so on, for a `first` of the shape (1, K, 1)."""
    count = M.shape[-1]
    if not count:
        return first
    products = np.empty((1, len(M), count + 1))
    products[..., ::2] = first if count == 1 else _scan(first, times(M[..., :-1:2], M[..., 1::2]), times)
    products[..., 1::2] = times(products[..., :count:2], M[..., ::2])
    return products


def _steps(z: Floats, A: Floats) -> tuple[Floats, Floats]:
    """The first point's scores and every M, with each point's best score taken out."""
    z = np.maximum(z - z.max(axis=0), _NEVER)
    return z[None, :, :1], A[:, :, None] + z[None, :, 1:]


def _normalised(logs: Floats, axes: int | tuple[int, int]) -> Floats:
    odds = np.exp(logs - logs.max(axis=axes))
    return np.asarray(odds / odds.sum(axis=axes))


def forward_backward(z: Floats, A: Floats) -> Sliced[Inference]:
    first, M = _steps(z, A)
    alpha = _scan(first, M, _summed)[0]
    yield
    beta = _scan(0 * first, M.transpose(1, 0, 2)[..., ::-1], _summed)[0, :, ::-1]
    yield
    return Inference(
        float(np.logaddexp.reduce(alpha[:, -1]) + z.max(axis=0).sum()),
        _normalised(alpha + beta, 0),
        _normalised(alpha[:, None, :-1] + M + beta[:, 1:], (0, 1)).sum(axis=-1),
    )


def viterbi(z: Floats, A: Floats) -> Ints:
    """The most probable path, as rows of z. A tie goes to the earlier class."""
    delta = _scan(*_steps(z, A), _best)[0]
    came_from = [(delta[:, :-1].T + arriving).argmax(axis=1).tolist() for arriving in A.T]
    path = [k := int(delta[:, -1].argmax())]
    path += [k := came_from[k][t] for t in range(z.shape[1] - 2, -1, -1)]
    return np.array(path[::-1])


class Judged(NamedTuple):
    tally: Tally
    dz: Floats
    dA: Floats
    decoded: tuple[Floats, Ints]
    """The marginals and the best path, which come on the way."""


def conditional_loss(z: Floats, A: Floats, members: Floats) -> Sliced[Judged]:
    """−ln P(labels | x) with the best path's mistakes, and the slopes in z and A: expected less observed.

    `members` is one-hot, and all 0 for an unlabelled point, whose classes are summed over.
    """
    z, labelled = z - z.max(axis=0), members.any(axis=0)
    free = yield from forward_backward(z, A)
    if labelled.all():
        pairs = members[:, :-1] @ members[:, 1:].T
        told = Inference(float(np.vdot(A, pairs)), members, pairs)
    else:
        told = yield from forward_backward(np.where(labelled, _NEVER * (1 - members), z), A)
    yield
    loss, path = max(0.0, free.log_z - told.log_z - float((z * members).sum())), viterbi(z, A)
    wrong = int(labelled.sum() - members[path, np.arange(len(path))].sum())
    # A labelling with more than half of the probability beats every other.
    tally = Tally(loss, wrong, not wrong and loss < math.log(2))
    return Judged(tally, free.marginals - told.marginals, free.pairs - told.pairs, (free.marginals, path))
