"""The part of an exported script that fits a generative model, directly or by EM."""

from textwrap import indent

from lrviz.arrays import Floats
from lrviz.files.script_descent import array_line, block, first_entry, function_lines
from lrviz.models.gaussian import EM_FLOOR, FLAT, RIDGE, Gaussian
from lrviz.models.generative import Generative
from lrviz.models.naive_bayes import NaiveBayes
from lrviz.training.run import Run


def generative_lines(model: Generative, run: Run) -> list[str]:
    """They leave the scores in z."""
    assert run.now and run.design
    now, first = run.now, first_entry(run)
    theta = first.function.theta_for(run.design.encoding.scaler)
    fit, densities, start = (
        _gaussian(model, run, theta) if isinstance(model, Gaussian) else _naive(model, theta)
    )
    names = ", ".join(start)
    lines = [
        "member = 1.0 * (y[:, None] == np.arange(len(CLASSES)))  # a column a class",
        function_lines("def fit(R):", "N = R.sum(axis=0)", *fit, f"return N / N.sum(), {names}"),
        function_lines(f"def log_densities({names}):", densities),
        "",
    ]
    if model.em:
        step = f"""
            joint = np.log(prior) + log_densities({names})
            shares = np.exp(joint - np.logaddexp.reduce(joint, axis=1, keepdims=True))  # E
            prior, {names} = fit(np.where(y[:, None] < 0, shares, member))  # M
        """
        lines += [
            array_line(f"{name} = ", value)
            for name, value in ({"prior": model.shares(theta)} | start).items()
        ]
        lines += [f"for step in range({first.step}, {now.step}):", indent(block(step), "    ")]
    else:
        lines += [f"prior, {names} = fit(member)"]
    if len(model.prior) == len(run.design.encoding.classes):
        lines += [array_line("prior = ", model.priors(theta), "  # from elsewhere")]
    return [*lines, f"z = np.log(prior) + log_densities({names})"]


def _gaussian(model: Gaussian, run: Run, theta: Floats) -> tuple[list[str], str, dict[str, Floats]]:
    assert run.design and run.measure
    fit = [
        "mu = R.T @ X / N[:, None]",
        "sigma = np.array([np.cov(X.T, aweights=r, bias=True) for r in R.T])",
    ]
    if model.shared:
        fit += ["sigma[:] = np.average(sigma, axis=0, weights=N)  # shared"]
    if model.diagonal:
        fit += ["sigma *= np.eye(2)  # diagonal"]
    if run.measure.ridged or not run.design.standard.spread.all():
        ridge = f"np.maximum({EM_FLOOR} - variance, 0)" if model.em else f"({RIDGE} * (variance < {FLAT}))"
        fit += ["variance, axes = np.linalg.eigh(sigma)  # a flat direction gets a small ridge"]
        fit += [f"sigma += (axes * {ridge}[:, None]) @ axes.transpose(0, 2, 1)"]
    densities = """
        d = X - mu[:, None]
        distance = np.sum(d @ np.linalg.inv(sigma) * d, axis=2).T
        return -0.5 * (distance + np.log(np.linalg.det(2 * np.pi * sigma)))
    """
    _, mu, sigma = model.estimates(theta)
    return fit, block(densities), {"mu": mu, "sigma": sigma}


def _naive(model: Generative, theta: Floats) -> tuple[list[str], str, dict[str, Floats]]:
    assert isinstance(model, NaiveBayes)
    fit = [
        f"p = (R.T @ (X > 0.5) + {model.smoothing!r}) / (N[:, None] + 2 * {model.smoothing!r})  # P(x = 1|C)"
    ]
    densities = """
        density = np.where(X[:, None] > 0.5, p, 1 - p).prod(axis=2)
        return np.log(np.maximum(density, 1e-300))
    """
    return fit, block(densities), {"p": model.chances(theta)}
