"""The generative Gaussian classifier, by maximum likelihood.

P(Cₖ|x) ∝ P(Cₖ) N(x; μᵏ, Σₖ), and with a shared Σ = Σₖ (Nₖ/N) Σₖ this is σ(w·x + b) with w = Σ⁻¹(μ¹ − μ²).

θ has a row for each class: its share, μ and Σ. The inputs are standardised, so FLAT and RIDGE are
relative to each column's spread.
"""

from typing import Annotated, ClassVar

import numpy as np

from lrviz.arrays import Array, Floats, Ints
from lrviz.language import tr
from lrviz.models.base import Gaussians, Shape
from lrviz.models.generative import Generative
from lrviz.models.options import Choice

FLAT = 1e-10
RIDGE = 1e-3
EM_FLOOR = 1e-6  # of a variance: a class that closed in on one point would raise the likelihood without end

COVARIANCES = {
    "shared": tr("Shared Σ"),
    "per-class": tr("Σ per class"),
    "diagonal-shared": tr("Diagonal, shared"),
    "diagonal": tr("Diagonal, per class"),
}


def fit(X: Array, Y: Array, shared: bool, diagonal: bool) -> Array:
    """Each class's prior Nₖ/N, mean and covariance. Y has a column a class, with each point's share in it."""
    N = Y.sum(axis=0)
    mu = Y.T @ X / N[:, None]
    sigma = np.array([np.cov(X.T, aweights=y, bias=True) for y in Y.T])
    if shared:
        sigma[:] = np.average(sigma, axis=0, weights=N)
    if diagonal:
        sigma *= np.eye(2)
    return N / N.sum(), mu, sigma


def log_densities(mu: Array, sigma: Array, X: Array) -> Array:
    """ln N(x; μᵏ, Σₖ), with a column a class"""
    d = X - mu[:, None]
    distance = np.sum(d @ np.linalg.inv(sigma) * d, axis=2).T
    return -0.5 * (distance + np.log(np.linalg.det(2 * np.pi * sigma)))


def widened(sigma: Array, constant: Array, floor: float | None) -> Array:
    """Σ with a small ridge where it is flat, or under EM's floor; and the classes that needed one.

    A constant column is flat in every class alike, so its ridge cancels and needs no mention.
    """
    sigma = sigma + RIDGE * np.diag(constant)
    variance, axes = np.linalg.eigh(sigma)
    ridge = RIDGE * (variance < FLAT) if floor is None else np.maximum(floor - variance, 0)
    return sigma + (axes * ridge[:, None, :]) @ axes.transpose(0, 2, 1), ridge.any(axis=1)


def floor_under_em(narrowest: float) -> float:
    """Clusters that lie far apart are narrow in standardised units, and the floor must stay below them."""
    return min(EM_FLOOR, max(FLAT / 10, (narrowest / 10) ** 2))


class Gaussian(Generative, frozen=True, tag="gaussian"):
    covariance: Annotated[
        str,
        Choice(
            tr("Covariance"), tr("A shared Σ gives a line; a Σ for each class gives a conic."), COVARIANCES
        ),
    ] = "shared"
    row_length: ClassVar[int] = 7

    @property
    def structure(self) -> object:
        return self.covariance

    @property
    def shared(self) -> bool:
        return self.covariance.endswith("shared")

    @property
    def diagonal(self) -> bool:
        return self.covariance.startswith("diagonal")

    def refit(self, statistics: Floats, narrowest: float) -> tuple[Floats, tuple[int, ...]]:
        return self.fit(statistics, floor_under_em(narrowest))

    def fit(self, statistics: Floats, floor: float | None = None) -> tuple[Floats, tuple[int, ...]]:
        N = np.maximum(statistics[:, 2, 2], 1e-100)
        prior = N / N.sum()
        mu = statistics[:, :2, 2] / N[:, None]
        sigma = statistics[:, :2, :2] / N[:, None, None] - mu[:, :, None] * mu[:, None, :]
        if self.shared:
            sigma[:] = np.tensordot(prior, sigma, 1)
        if self.diagonal:
            sigma *= np.eye(2)
        sigma, ridged = widened(sigma, statistics.sum(axis=0).diagonal()[:2] == 0, floor)
        return _packed(prior, mu, sigma), tuple(np.flatnonzero(ridged).tolist())

    def gaussians(self, theta: Floats) -> Gaussians:
        return Gaussians(*self.estimates(theta), self.shared, self.diagonal)

    def estimates(self, theta: Floats) -> tuple[Floats, Floats, Floats]:
        """The priors (K), means (K, 2) and covariances (K, 2, 2)."""
        rows = theta.reshape(-1, 7)
        return self.priors(theta), rows[:, 1:3], rows[:, 3:].reshape(-1, 2, 2)

    def is_valid(self, theta: Floats) -> bool:
        variances = np.linalg.eigvalsh(self.estimates(theta)[2])
        return bool(
            np.abs(theta).max() < 1e12 and (variances > 1e-12 * np.maximum(1, variances[:, 1:])).all()
        )

    def log_densities(self, theta: Floats, x: Floats) -> Floats:
        _, mu, sigma = self.estimates(theta)
        d = x[:2] - mu[:, :, None]
        distance = (d * (np.linalg.inv(sigma) @ d)).sum(axis=1)
        return np.asarray(-0.5 * (distance + np.linalg.slogdet(2 * np.pi * sigma).logabsdet[:, None]))

    def around(self, centres: Floats) -> Floats:
        return _packed(
            np.full(len(centres), 1 / len(centres)), centres, np.tile(np.eye(2) / 2, (len(centres), 1))
        )

    def sample(self, theta: Floats, classes: Ints, rng: np.random.Generator) -> Floats:
        _, mu, sigma = self.estimates(theta)
        noise = np.linalg.cholesky(sigma)[classes] @ rng.standard_normal((len(classes), 2, 1))
        return np.asarray(mu[classes] + noise[:, :, 0]).T

    def quadratic(self, theta: Floats) -> Floats:
        """Each score's weights on x₁², x₂², x₁x₂, x₁, x₂ and 1."""
        prior, mu, sigma = self.estimates(theta)
        P = np.linalg.inv(sigma)
        w = (P @ mu[:, :, None])[:, :, 0]
        b = np.log(prior) - 0.5 * (w * mu).sum(axis=1)
        if self.shared:  # the remaining terms are the same for every class, and cancel
            P = np.zeros_like(P)
        else:
            b -= 0.5 * np.linalg.slogdet(sigma).logabsdet
        rows = np.column_stack([-P[:, 0, 0] / 2, -P[:, 1, 1] / 2, -P[:, 0, 1], w, b])
        return rows[:1] - rows[1:] if len(rows) == 2 else rows

    def scores(self, theta: Floats, x: Floats, shape: Shape) -> Floats:
        z: Floats = self.quadratic(theta) @ np.concatenate([x[:2] * x[:2], x[:1] * x[1:2], x])
        return z

    def linear(self, theta: Floats, shape: Shape) -> Floats | None:
        return self.quadratic(theta)[:, 3:] if self.shared else None

    def rescaled(self, theta: Floats, scale: Floats, shift: Floats, shape: Shape) -> Floats:
        _, mu, sigma = self.estimates(theta)
        return _packed(theta[::7], (mu - shift) / scale, sigma / np.outer(scale, scale))


def _packed(prior: Floats, mu: Floats, sigma: Floats) -> Floats:
    return np.column_stack([prior, mu, sigma.reshape(-1, 4)]).ravel()
