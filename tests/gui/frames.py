"""Frames at rest, and the plain mathematics that their pictures are held against."""

import numpy as np
from scipy.special import expit
from scipy.stats import multivariate_normal

from lrviz.cli.window import workspace_from
from lrviz.scene.compare import add_setup
from lrviz.scene.model_edits import change_descent


def frame_of(flags, *edits, steps=0, layers=(), **show):
    workspace = workspace_from(flags.split())
    for edit in edits:
        workspace.edit(edit)
    workspace.edit(lambda scene: scene.with_show(layers=scene.show.layers | {*layers}, **show))
    for run in workspace.runs:
        run.wanted += steps
    workspace.advance(1)
    while workspace.busy:
        workspace.advance(1)
    return workspace.frame()


def with_a_slow_rival(scene):
    return change_descent(add_setup(scene), rate=0.1)


def weights(frame):
    return frame.run.now.function.parameters


def score(parameters, x):
    return parameters[0] * x[0] + parameters[1] * x[1] + parameters[2]


def targets(frame):
    return 1.0 * (frame.points.labels == 0)


def cross_entropy(parameters, x, t):
    f = expit(score(parameters, x))
    return -np.mean(t * np.log(f) + (1 - t) * np.log(1 - f))


def descent(frame, rate=None):
    """The parameters after each step so far, by gradient descent on raw features."""
    x, path = frame.points.training[0], [frame.run.entries[0].function.parameters]
    for _ in range(frame.run.now.step):
        error = expit(score(path[-1], x)) - (frame.points.training[1] == 0)
        gradient = np.append(x @ error, error.sum()) / len(error)
        path.append(path[-1] - (rate or frame.run.descent.rate) * gradient)
    return np.array(path)


def cells_of(image):
    """The place of each cell's middle, with the shape (2, rows, columns)."""
    (left, right, bottom, top), (rows, columns) = image.bounds, image.depths.shape[:2]
    across, down = (np.arange(columns) + 0.5) / columns, (np.arange(rows) + 0.5) / rows
    return np.array(np.meshgrid(left + across * (right - left), top - down * (top - bottom)))


def of_class(frame, k):
    return frame.points.x[:, frame.points.labels == k]


def words(label):
    return label.text if isinstance(label.text, str) else "".join(piece.text for piece in label.text)


def number(label):
    return float(words(label).replace("−", "-").split()[-1])


def marginals(frame):
    """Of an HMM with a shared Σ, by the forward and backward recursions."""
    x, y = frame.points.x.T, frame.points.labels
    means = np.array([x[y == k].mean(axis=0) for k in (0, 1)])
    sigma = np.cov((x - means[y]).T, bias=True)
    emitted = np.array([multivariate_normal(mean, sigma).pdf(x) for mean in means]).T
    moves = np.ones((2, 2))
    np.add.at(moves, (y[:-1], y[1:]), 1)
    moves /= moves.sum(axis=1, keepdims=True)
    ahead, behind = [emitted[0] * np.bincount(y) / len(y)], [np.ones(2)]
    for early, late in zip(emitted[1:], emitted[:0:-1], strict=True):
        ahead.append(ahead[-1] @ moves * early / ahead[-1].sum())
        behind.append(moves @ (late * behind[-1]) / behind[-1].sum())
    joint = np.array(ahead) * behind[::-1]
    return joint / joint.sum(axis=1, keepdims=True), moves
