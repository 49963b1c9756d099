"""Random tables of mixed scales, far points and rare classes: each status and note is held against an oracle.

STATUS_SEEDS=0-1999 takes more of them.
"""

import os

import numpy as np
import pytest
from scipy.optimize import linprog, minimize
from scipy.special import logsumexp, softmax
from scipy.stats import chi2

import lrviz

FIRST, LAST = map(int, os.environ.get("STATUS_SEEDS", "0-119").split("-"))
HARD = 394  # a far point stands in the way of the direction that separates a class


def drawn(seed):
    """The points in the units they were drawn in, their classes, the table's own units, and options."""
    rng = np.random.default_rng(seed)
    count, classes = rng.choice([12, 40, 150]), rng.choice([2, 2, 2, 3])
    X = rng.normal(size=(count, 2))
    if rng.random() < 0.25:
        X[:, 0] = X[:, 0] > rng.choice([0, 1.2])
    scores = X @ rng.normal(size=(2, classes)) * rng.choice([0, 0.3, 1, 4]) + rng.gumbel(
        size=(count, classes)
    )
    scores[:, 0] -= rng.choice([0, 0, 3])
    y = scores.argmax(axis=1)
    y[:classes] = range(classes)
    if far := rng.random() < 0.3:
        X[-1, 1] = rng.choice([-1, 1]) * rng.choice([999, 9999, 99_999])
    scales = 10.0 ** rng.choice([0, 0, 0, -9, -4, 3, 8], size=2)
    options = {
        "optimizer": rng.choice(["gd", "momentum", "adam", "newton", "newton"]).item(),
        "standardize": bool(rng.random() < 0.6),
        "start": rng.choice(["random", "zero", "wrong"]).item(),
    }
    return X, y, scales, far, options


def can_run_away(X, y):
    """By linear programming: whether some weights make a point surer, and none less sure."""
    inputs = np.column_stack([X, np.ones(len(X))])
    inputs /= np.abs(inputs).max(axis=1, keepdims=True)
    classes = np.eye(y.max() + 1)
    margins = np.array(
        [
            np.kron(classes[own] - classes[k], x)
            for x, own in zip(inputs, y, strict=True)
            for k in {*y} - {own}
        ]
    )
    return -linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1)).fun > 1e-6


def least_loss(X, y):
    inputs, targets = np.column_stack([X, np.ones(len(X))]), np.eye(y.max() + 1)[y]

    def scores(theta):
        return np.column_stack([inputs @ theta.reshape(3, -1), np.zeros(len(X))])

    def loss(theta):
        z = scores(theta)
        gradient = inputs.T @ (softmax(z, axis=1) - targets)[:, :-1] / len(X)
        return np.mean(logsumexp(z, axis=1) - (z * targets).sum(axis=1)), gradient.ravel()

    def hessian(theta):
        p = softmax(scores(theta), axis=1)[:, :-1]
        curvature = p[:, :, None] * (np.eye(p.shape[1]) - p[:, None])
        return np.einsum("ni,nkl,nj->ikjl", inputs, curvature, inputs).reshape(len(theta), -1) / len(X)

    start = np.zeros(3 * y.max())
    return minimize(loss, start, jac=True, hess=hessian, method="trust-exact", options={"gtol": 1e-11}).fun


@pytest.mark.parametrize("seed", sorted({*range(FIRST, LAST + 1), HARD}))
def test_every_status_and_note_is_true(seed):
    X, y, scales, far, options = drawn(seed)
    report = lrviz.fit(X * scales, y, steps=150 if options["optimizer"] == "newton" else 2000, **options)
    notes, unbounded, least = " ".join(report.notes), can_run_away(X, y), least_loss(X, y)
    gap, shares = report.loss - least, np.bincount(y) / len(y)
    gain = -shares @ np.log(shares) - least
    chance = chi2.sf(2 * len(y) * gain, y.max() * np.count_nonzero(X.std(axis=0)))
    if report.status == "converged":
        assert not unbounded
        assert gap < 1e-8
        if chance > 0.15 and gain < 0.02 * least and not far:
            assert "No line helps" in notes
    if report.status == "stuck":
        assert gap > 1e-10
        assert "stuck" in notes
    if report.status == "separable":
        assert (unbounded, report.accuracy) == (True, 1)
    if options["optimizer"] == "newton" and not unbounded:
        # Rounding can hide whether a far point's class runs away, and then nothing is claimed.
        assert report.status == "converged" or (far and gap < 1e-8 and not notes)
    if "growing" in notes:
        assert unbounded
    elif unbounded and report.status == "step-limit" and gap < 1e-3 and report.steps != 150:
        assert "slow" in notes or "too large" in notes
    if "No line helps" in notes:
        assert chance > 0.08
    if "far from the rest" in notes:
        assert far
    if "far from standard" in notes:
        assert not options["standardize"]
        assert far or (scales != 1).any() or X.std(axis=0).min() < 0.4
    if "slow" in notes:
        assert gap > 1e-6
