"""The generative Gaussian, and its page from counts, means and a shared Σ to w and b."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.points import UNLABELLED, PointSet
from lrviz.explain.formula import Piece, Terms
from lrviz.explain.items import Item, Line, Page, Subject, line, number, remark, vector
from lrviz.explain.note import Note
from lrviz.explain.script import Script
from lrviz.families.base import REVEAL, REVEALED
from lrviz.families.generative import GenerativeFamily
from lrviz.language import tr, tr_n
from lrviz.models.gaussian import COVARIANCES, Gaussian, floor_under_em, widened
from lrviz.models.logistic import Logistic
from lrviz.training.design import sample_of
from lrviz.training.em import narrowest
from lrviz.training.function import Function
from lrviz.training.setup import Setup
from lrviz.training.state import RunState
from lrviz.wording import listed, quoted

_SAMPLE = 2000
_ON_A_LINE = 1e-8  # 1 − ρ²


def _pair(values: Floats, sizes: Floats) -> Line:
    return vector([number(value, size) for value, size in zip(values, sizes, strict=True)])


def _straight(subject: Subject, kind: type) -> Function | None:
    for run in (subject.run, *subject.runs):
        function = run.now.function if run.now else None
        if function and isinstance(function.model, kind) and function.straight:
            return function if function.encoding.shape.outputs == 1 else None
    return None


def _to_weights(subject: Subject) -> list[Item]:
    function = _straight(subject, Gaussian)
    rival = _straight(subject, Logistic)
    if function is None or function.linear is None or not isinstance(function.model, Gaussian):
        return [remark(tr("This is for a generative Gaussian with a shared Σ, on two classes."))]
    model = function.model
    scale = function.encoding.scaler.scale
    *w, b = function.linear[0]
    priors, means, (sigma, _) = model.estimates(function.parameters)
    counts = [Piece(f"{subject.points.training_counts[k]:,}", "number") for k in function.encoding.classes]
    odds = float(np.log(priors[0] / priors[1]))
    # In standard units, where the inverse is safe however unlike the columns are.
    squares = [
        float(m @ np.linalg.solve(model.estimates(function.theta)[2][0], m)) / 2 for m in means / scale
    ]
    if model.prior or model.em:
        sizes = line("P₁ = ", number(priors[0]), ",  P₂ = ", number(priors[1]))
        ratio = "P₁/P₂"
    else:
        sizes = line("N₁ = ", counts[0], ",  N₂ = ", counts[1])
        ratio = "N₁/N₂"
    terms = line(number(-squares[0]), " + ", number(squares[1]), " + ", number(odds, factor=True))
    items: list[Item] = [
        sizes,
        line("μ¹ = ", *_pair(means[0], scale)),
        line("μ² = ", *_pair(means[1], scale)),
        line("Σ = ", *_pair(sigma[0], scale[0] * scale), ", ", *_pair(sigma[1], scale[1] * scale)),
        None,
        line("w = Σ⁻¹(μ¹ − μ²)", " = ", *_pair(np.array(w), 1 / scale)),
        line("b = −½ μ¹ · Σ⁻¹μ¹", " + ½ μ² · Σ⁻¹μ²", f" + ln({ratio})"),
        line("   = ", *terms, " = ", number(b)),
    ]
    if rival is None or rival.linear is None:
        return items
    theirs = line("w = ", *_pair(rival.linear[0, :2], 1 / scale), ",  b = ", number(rival.linear[0, 2]))
    # Translators: its weights follow on the next line.
    return [*items, None, remark(tr("Logistic regression picks")), theirs]


def _lie_on_lines(function: Function, points: PointSet, classes: list[int]) -> bool:
    """Each by its own spread. An unlabelled point is in the class that the function gives it, if EM runs."""
    chosen = sample_of(len(points), _SAMPLE)
    chosen = chosen[~points.held_out[chosen]]
    x = points.x[:, chosen]
    labels = points.labels[chosen]
    if function.model.steps:
        labels = np.where(labels == UNLABELLED, function.verdicts(x), labels)
    for own in (x[:, labels == k] for k in classes):
        size = np.ptp(own, axis=1, keepdims=True) if own.size else np.zeros(1)
        if size.all() and 1 - np.corrcoef((own - own[:, :1]) / size)[0, 1] ** 2 > _ON_A_LINE:
            return False
    return True


def _why_a_ridge(names: list[str] | None, on_lines: bool) -> str:
    """None stands for all classes, which share their Σ."""
    if names is None and on_lines:
        return tr("Each class lies on a line or a single point, so a small ridge was added to Σ.")
    if names is None:
        return tr(
            "Each class is too narrow beside the spread of all points, so a small ridge was added to Σ."
        )
    classes = listed([*map(quoted, names)])
    if on_lines:
        return tr_n(
            "{classes} lies on a line or a single point, so a small ridge was added to Σ.",
            "{classes} lie on a line or a single point, so a small ridge was added to Σ.",
            len(names),
            classes=classes,
        )
    return tr_n(
        "{classes} is too narrow beside the spread of all points, so a small ridge was added to Σ.",
        "{classes} are too narrow beside the spread of all points, so a small ridge was added to Σ.",
        len(names),
        classes=classes,
    )


class GaussianFamily(GenerativeFamily):
    model = Gaussian()
    title = tr("Generative Gaussian")
    summary = tr(
        "A bell for each class, and Bayes' rule. Other books call it discriminant analysis, LDA or QDA."
    )
    main = True
    views = "estimates", "densities"
    own_views = ("densities",)
    own_layers = "densities", "ellipses"
    pages: Mapping[str, Page] = {
        "gaussian": Page("μ, Σ → w, b", _to_weights, follows_probe=False, stays=False)
    }
    reveals = (
        REVEAL,
        tr("Each mean is computed directly: it is the average of its class's points."),
        tr("Σ is computed directly too. Any ellipses lie at one and two standard deviations."),
        REVEALED,
    )

    def traits(self, setup: Setup) -> list[str]:
        assert isinstance(setup.model, Gaussian)
        return [COVARIANCES[setup.model.covariance], *super().traits(setup)]

    def terms(self, function: Function) -> Terms | None:
        model = function.model
        assert isinstance(model, Gaussian)
        if model.shared:
            return super().terms(function)
        s1, s2 = function.encoding.scaler.scale
        sizes = 1 / np.array([s1 * s1, s2 * s2, s1 * s2, s1, s2, 1])
        kept = [0, 1, 3, 4, 5] if model.diagonal else [0, 1, 2, 3, 4, 5]  # a diagonal Σ gives no x₁x₂
        names = tuple(("x₁²", "x₂²", "x₁x₂", "x₁", "x₂")[at] for at in kept[:-1])
        return Terms(model.quadratic(function.parameters)[:, kept], names, sizes[kept])

    def page_against_logistic(self, setup: Setup) -> str:
        return "gaussian" if isinstance(setup.model, Gaussian) and setup.model.shared else "probe"

    def on_estimates(self, run: RunState) -> Iterator[Note]:
        if not (run.now and run.measure and run.measure.ridged):
            return
        function = run.function.alone
        assert isinstance(function.model, Gaussian)
        ridged = [function.encoding.classes[k] for k in run.measure.ridged]
        names = None if function.model.shared else [run.points.classes[k] for k in ridged]
        yield Note("ridge", _why_a_ridge(names, _lie_on_lines(function, run.points, ridged)))

    def density_parameters(self, script: Script) -> dict[str, Floats]:
        _, mu, sigma = Gaussian().estimates(script.theta)
        return {"mu": mu, "sigma": sigma}

    def after_fit(self, script: Script) -> Sequence[str]:
        em = script.run.setup.model.steps
        constant = (script.design.standard.spread == 0).tolist()
        if not (em or any(constant) or (script.run.measure and script.run.measure.ridged)):
            return ()
        floor = floor_under_em(narrowest(script.design)) if em else None
        return [f"sigma = {script.call(widened, 'sigma', constant=constant, floor=floor)}[0]"]


FAMILY = GaussianFamily()
