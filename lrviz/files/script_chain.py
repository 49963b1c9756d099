"""The part of an exported script that fits a chain model, and judges its best path."""

from lrviz.files.script_descent import array_line, block, first_entry, loop
from lrviz.models.crf import Crf
from lrviz.models.gaussian import FLAT, RIDGE
from lrviz.models.hmm import Hmm
from lrviz.training.run import Run

_INFERENCE = """
    member = 1.0 * (y[:, None] == np.arange(len(CLASSES)))  # no 1 for an unlabelled point
    told = np.where((member == 1) | (y[:, None] < 0), 0, -np.inf)  # rules out the wrong classes
    count = np.sum(y >= 0)

    def forward_backward(z, A):
        alpha, beta, total = z.copy(), np.zeros_like(z), np.logaddexp.reduce
        for t in range(1, len(z)):
            alpha[t] += total(alpha[t - 1, :, None] + A, axis=0)
            beta[-t - 1] = total(A + z[-t] + beta[-t], axis=1)
        log_z = total(alpha[-1])
        pairs = np.exp(alpha[:-1, :, None] + A + (z + beta)[1:, None] - log_z)
        return log_z, np.exp(alpha + beta - log_z), pairs.sum(axis=0)
"""
EVALUATION = """
    loss = (forward_backward(z, A)[0] - forward_backward(z + told, A)[0]) / count
    for t in range(1, len(z)):  # Viterbi
        z[t] += np.max(z[t - 1, :, None] + A, axis=0)
    path = [z[-1].argmax()]
    for best in z[-2::-1]:
        path.append(np.argmax(best + A[:, path[-1]]))
    print(f"loss {loss:.8g}")
    print(f"correct {np.sum(path[::-1] == y)} of {count}")
"""


def chain_lines(run: Run) -> list[str]:
    """They leave a score for each class in z, and the transitions in A."""
    model = run.setup.model
    return [block(_INFERENCE), "", *(_hmm(model) if isinstance(model, Hmm) else _crf(run))]


def _hmm(model: Hmm) -> list[str]:
    return [
        block(f"""
            mu = member.T @ X / member.sum(axis=0)[:, None]
            d = (X - member @ mu)[y >= 0]
            variance, axes = np.linalg.eigh(d.T @ d / count)  # a flat direction gets a small ridge
            w = axes / (variance + {RIDGE} * (variance < {FLAT})) @ axes.T @ mu.T
            z = X @ w - np.sum(mu.T * w, axis=0) / 2  # ln P(x|C), but for what all classes share
            steps = member[:-1].T @ member[1:] + {model.smoothing or 1e-100!r}
            A = np.log(steps / steps.sum(axis=1, keepdims=True))
        """)
    ]


def _crf(run: Run) -> list[str]:
    assert run.now and run.descent
    descent, first, model = run.descent, first_entry(run), run.setup.model
    assert isinstance(model, Crf)
    shape, theta = descent.design.encoding.shape, first.function.theta_for(descent.design.encoding.scaler)
    rows, two = model.linear(theta, shape), shape.outputs == 1
    scores = "np.column_stack([X @ w + b, np.zeros(len(X))])" if two else "X @ w + b"
    gradient = f"""
        def gradient(X, target):
            z = {scores}
            free, observed = forward_backward(z, A), forward_backward(z + target, A)
            error = (free[1] - observed[1])[:, : len(b)] / count
            dA = {"(free[2] - observed[2]) / count + l2 * A" if model.transitions else "0 * A"}
            dA += dA.mean() - dA.mean(axis=0) - dA.mean(axis=1)[:, None]  # A's means stay
            return X.T @ error + l2 * w, error.sum(axis=0), dA
    """
    return [
        f"target, rate, l2 = told, {descent.rate!r}, {model.l2!r}",
        array_line("w = ", rows[:, :-1].T),
        array_line("b = ", rows[:, -1]),
        array_line("A = ", model.transition_scores(theta, shape)),
        "",
        block(gradient),
        "",
        *loop(run, "[w, b, A]"),
        f"z = {scores}",
    ]
