"""Logistic regression, and softmax regression above two classes.

X is (N, D), w is (D,), and y is (N,) with 1 for C1 and 0 for C2. For K classes, w is (D, K) and y is one-hot.
"""

import numpy as np

from lrviz.arrays import Array, Floats
from lrviz.models.base import LossName, Shape, SingleLayer, Sparsity
from lrviz.models.losses import LOSSES, Loss, probabilities


def sigmoid(z: Array) -> Array:
    return 1 / (1 + np.exp(-z))


def predict(w: Array, b: Array, X: Array) -> Array:
    """f = P(C1|x) = σ(w·x + b)"""
    return sigmoid(X @ w + b)


def loss(w: Array, b: Array, X: Array, y: Array) -> Array:
    """The mean of −[y ln f + (1 − y) ln(1 − f)], taken from z so that it never meets ln 0."""
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z)


def gradient(w: Array, b: Array, X: Array, y: Array) -> Array:
    """∂L/∂w = −mean (y − f) x"""
    error = predict(w, b, X) - y
    return X.T @ error / len(X), error.mean()


def curvature(w: Array, b: Array, X: Array) -> Array:
    """∂²L/∂z² = f (1 − f), at each point"""
    f = predict(w, b, X)
    return f * (1 - f)


def softmax(z: Array) -> Array:
    return np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))


def softmax_predict(w: Array, b: Array, X: Array) -> Array:
    """fₖ = exp zₖ / Σⱼ exp zⱼ"""
    return softmax(X @ w + b)


def softmax_loss(w: Array, b: Array, X: Array, y: Array) -> Array:
    """The mean of −Σₖ yₖ ln fₖ"""
    return cross_entropy(X @ w + b, y)[0]


def softmax_gradient(w: Array, b: Array, X: Array, y: Array) -> Array:
    error = softmax_predict(w, b, X) - y
    return X.T @ error / len(X), error.mean(axis=0)


def softmax_curvature(w: Array, b: Array, X: Array) -> Array:
    """∂²L/∂zᵢ∂zⱼ = fᵢ ([i = j] − fⱼ), at each point"""
    f = softmax_predict(w, b, X)
    return f[:, :, None] * (np.eye(len(b)) - f[:, None])


def squash(z: Array) -> Array:
    return sigmoid(z) if z.ndim == 1 else softmax(z)


def cross_entropy(z: Array, y: Array) -> Array:
    """The mean loss of these scores, and each point's ∂L/∂z."""
    total = np.logaddexp(0, z) if z.ndim == 1 else np.logaddexp.reduce(z, axis=1)
    return (total.sum() - np.sum(y * z)) / len(z), squash(z) - y


def square_error(z: Array, y: Array) -> Array:
    """The mean of ½(y − f)², and each point's ∂L/∂z, which also vanishes where f is sure and wrong."""
    f = squash(z)
    miss = f - y
    slope = miss * f * (1 - f) if z.ndim == 1 else f * (miss - np.sum(miss * f, axis=1, keepdims=True))
    return np.sum(miss**2) / 2 / len(z), slope


def square_loss(w: Array, b: Array, X: Array, y: Array) -> Array:
    return square_error(X @ w + b, y)[0]


def square_gradient(w: Array, b: Array, X: Array, y: Array) -> Array:
    error = square_error(X @ w + b, y)[1]
    return X.T @ error / len(X), error.mean(axis=0)


class Logistic(SingleLayer, frozen=True, tag="logistic"):
    loss: LossName = "cross-entropy"
    l1: Sparsity = 0.0

    @property
    def criterion(self) -> Loss:
        return LOSSES[self.loss]

    @property
    def has_hessian(self) -> bool:
        return self.loss == "cross-entropy" and not self.l1

    def curvature(self, z: Floats) -> Floats:
        if len(z) == 1:
            return np.asarray(0.25 - 0.25 * np.tanh(0.5 * z) ** 2)[None]  # f (1 − f)
        y = probabilities(z)
        return y * (np.eye(len(y))[:, :, None] - y[:, None])

    def safe_rate(self, curvature: float, shape: Shape) -> float:
        # The loss bends by at most ¼ in z for a sigmoid, and ½ for softmax.
        return 1 / (curvature / (4 if shape.outputs == 1 else 2) + self.l2)
