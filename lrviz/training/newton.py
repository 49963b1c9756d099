"""Newton's method for a single layer. θ has a row (w, b) for each score."""

import numpy as np

from lrviz.arrays import Array

MOST_HALVINGS = 80
DAMPING = 1e-12


def newton_step(
    w: Array,
    b: Array,
    X: Array,
    slopes: Array,
    curvature: Array,
    loss: Array,
    rate: float,
    l2: float,
    bias: bool,
) -> Array:
    """w ← w − η H⁻¹∇L. The step is halved until the loss does not rise: a whole one can fly off."""
    count = np.size(b)
    inputs = np.column_stack([X, np.full(len(X), bias)])
    hessian = np.einsum("ni,nkl,nj->kilj", inputs, curvature.reshape(-1, count, count), inputs) / len(X)
    hessian = hessian.reshape(count * inputs.shape[1], -1) + np.diag(([l2] * len(w) + [0]) * count)
    gradient = np.vstack([slopes[0].reshape(-1, count), slopes[1]]).T.ravel()
    step = rate * newton_direction(hessian, gradient, inputs.T @ inputs / len(X), DAMPING)
    step = step.reshape(count, -1).T
    ceiling = with_rounding(loss(w, b) + l2 / 2 * np.sum(w**2), b)
    for _ in range(MOST_HALVINGS):
        new_w = w - step[:-1].reshape(w.shape)
        new_b = b - step[-1].reshape(np.shape(b))
        if loss(new_w, new_b) + l2 / 2 * np.sum(new_w**2) <= ceiling:
            break
        step = step / 2
    return new_w, new_b


def with_rounding(loss: Array, b: Array) -> Array:
    """The highest loss that has not risen. The scores lose digits as they cancel a large bias."""
    return loss * (1 + max(1e-14, 1e-16 * abs(np.ravel(b)[-1])))


def newton_direction(hessian: Array, gradient: Array, moments: Array, damping: Array) -> Array:
    """H⁻¹∇L, worked out along directions that each move the scores by 1 on average.

    In those, curvature does not depend on units, and a column that is there twice counts once.
    `moments` is the mean of x xᵀ over the inputs.
    """
    size = np.sqrt(np.where(moments.diagonal() > 1e-60, moments.diagonal(), 1))
    variance, axes = np.linalg.eigh(moments / np.outer(size, size))
    spanned = variance > 1e-13 * variance[-1]
    basis = axes[:, spanned] / np.sqrt(variance[spanned]) / size[:, None]
    basis = np.kron(np.eye(len(gradient) // len(moments)), basis)
    curvatures, axes = np.linalg.eigh(basis.T @ hessian @ basis)
    slopes = axes.T @ (basis.T @ gradient)
    slopes[np.abs(slopes) < 1e-15] = 0  # which is only rounding
    # Past a far point the curvature is real but below the damping, which would slow each step to a crawl.
    faint = (curvatures > 1e-16) & (curvatures < damping)
    damping = np.where(faint, np.minimum(damping, np.abs(slopes) / 1e8), damping)
    rows = (basis @ (axes @ (slopes / (np.abs(curvatures) + damping)))).reshape(-1, len(moments))
    # Softmax is flat where all scores rise together, and rounding must not be sent along there.
    blocks = hessian.reshape(*rows.shape, *rows.shape)
    flat = np.abs(np.einsum("kili->i", blocks)) < 1e-9 * np.einsum("kiki->i", blocks)
    return np.ravel(rows - flat * rows.mean(axis=0))
