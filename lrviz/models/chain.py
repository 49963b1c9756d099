"""Inference on a chain, for the HMM and the CRF alike, in log space.

    P(y|x) = exp(Σₜ z[yₜ, t] + Σₜ A[yₜ₋₁, yₜ]) / Z

The plain functions take z with a row a point. Those below them take a column a point, and see that the
recursions αₜ = αₜ₋₁ ⊗ Mₜ, with Mₜ[i, j] = A[i, j] + z[j, t], are products of matrices. So they take those
pairwise: log₂ n rounds of numpy in place of n of Python.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Array, Floats, Ints
from lrviz.models.losses import Tally
from lrviz.slices import Sliced

_NEVER = -1e4  # a score this far behind has no probability, and still leaves the sums their digits


def sum_over_paths(z: Array, A: Array) -> Array:
    """Forward–backward. It gives ln Z, each point's marginals, and the expected steps from class to class."""
    total = np.logaddexp.reduce
    alpha = z.copy()
    beta = np.zeros_like(z)
    for t in range(1, len(z)):
        alpha[t] += total(alpha[t - 1, :, None] + A, axis=0)
        beta[-t - 1] = total(A + z[-t] + beta[-t], axis=1)
    log_z = total(alpha[-1])
    pairs = np.exp(alpha[:-1, :, None] + A + (z + beta)[1:, None] - log_z)
    return log_z, np.exp(alpha + beta - log_z), pairs.sum(axis=0)


def labelled(z: Array, Y: Array) -> Array:
    """z with the wrong classes ruled out. A row of Y with no 1 is an unlabelled point."""
    return np.where(Y.any(axis=1, keepdims=True) & (Y == 0), -np.inf, z)


def chain_loss(z: Array, A: Array, Y: Array) -> Array:
    """−ln P(labels | x), for each labelled point"""
    return (sum_over_paths(z, A)[0] - sum_over_paths(labelled(z, Y), A)[0]) / Y.sum()


def best_path(z: Array, A: Array) -> Array:
    """Viterbi's algorithm"""
    best = z.copy()
    for t in range(1, len(z)):
        best[t] += np.max(best[t - 1, :, None] + A, axis=0)
    path = [best[-1].argmax()]
    for scores in best[-2::-1]:
        path.append(np.argmax(scores + A[:, path[-1]]))
    return np.array(path[::-1])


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
    rows = P.max(axis=1, keepdims=True)
    columns = Q.max(axis=0, keepdims=True)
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
    z = z - z.max(axis=0)
    labelled = members.any(axis=0)
    free = yield from forward_backward(z, A)
    if labelled.all():
        pairs = members[:, :-1] @ members[:, 1:].T
        told = Inference(float(np.vdot(A, pairs)), members, pairs)
    else:
        told = yield from forward_backward(np.where(labelled, _NEVER * (1 - members), z), A)
    yield
    loss = max(0.0, free.log_z - told.log_z - float((z * members).sum()))
    path = viterbi(z, A)
    wrong = int(labelled.sum() - members[path, np.arange(len(path))].sum())
    # A labelling with more than half of the probability beats every other.
    tally = Tally(loss, wrong, not wrong and loss < math.log(2))
    return Judged(tally, free.marginals - told.marginals, free.pairs - told.pairs, (free.marginals, path))
