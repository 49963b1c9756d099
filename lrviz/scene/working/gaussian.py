"""From a shared-Σ Gaussian's counts, means and covariance to w and b, beside logistic regression's."""

import numpy as np

from lrviz.arrays import Floats
from lrviz.models.gaussian import Gaussian
from lrviz.models.logistic import Logistic
from lrviz.scene.formula import Piece
from lrviz.scene.working.items import Item, Line, Spot, line, number, remark, vector
from lrviz.session.frame import Frame
from lrviz.training.function import Function


def _pair(values: Floats, sizes: Floats) -> Line:
    return vector([number(value, size) for value, size in zip(values, sizes, strict=True)])


def _straight(frame: Frame, kind: type) -> Function | None:
    for run in (frame.run, *frame.runs):
        function = run.now.function if run.now else None
        if function and isinstance(function.model, kind) and function.straight:
            return function if function.encoding.shape.outputs == 1 else None
    return None


def page(frame: Frame, spot: Spot | None) -> list[Item]:
    function, rival = _straight(frame, Gaussian), _straight(frame, Logistic)
    if function is None or function.linear is None or not isinstance(function.model, Gaussian):
        return [remark("This is for a generative Gaussian with a shared Σ, on two classes.")]
    model, scale, (*w, b) = function.model, function.encoding.scaler.scale, function.linear[0]
    priors, means, (sigma, _) = model.estimates(function.parameters)
    counts = [Piece(f"{frame.points.training_counts[k]:,}", "number") for k in function.encoding.classes]
    odds = float(np.log(priors[0] / priors[1]))
    # In standard units, where the inverse is safe however unlike the columns are.
    squares = [
        float(m @ np.linalg.solve(model.estimates(function.theta)[2][0], m)) / 2 for m in means / scale
    ]
    if model.prior or model.em:
        sizes, ratio = line("P₁ = ", number(priors[0]), ",  P₂ = ", number(priors[1])), "P₁/P₂"
    else:
        sizes, ratio = line("N₁ = ", counts[0], ",  N₂ = ", counts[1]), "N₁/N₂"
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
    return [*items, None, remark("Logistic regression picks"), theirs]
