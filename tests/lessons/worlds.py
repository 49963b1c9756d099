"""What the symbols of each derivation stand for, on random numbers and without lrviz's own mathematics."""

from itertools import product

import numpy as np
from scipy.special import entr, expit, logit, logsumexp, softmax
from scipy.stats import bernoulli, multivariate_normal
from sklearn.linear_model import LogisticRegression

from tests.lessons.latex import World


def odds(random):
    w, x, b = random.normal(size=3)
    p = expit(w * x + b)
    then = expit(w * (x + 1) + b)
    return World(
        {"w": w, "x": x, "b": b, "z": logit(p), "P": p, "O(x)": p / (1 - p), "O(x+1)": then / (1 - then)}
    )


def cross_entropy(target, prediction):
    return -bernoulli.logpmf(target, prediction)


def square_error(target, prediction):
    return (target - prediction) ** 2 / 2


def logistic(random, loss=cross_entropy):
    """Five points; a symbol without an n is about the first."""
    x = random.normal(size=(5, 2))
    targets = random.permutation([0, 1, 0, 1, 1])
    w = random.normal(size=2)

    def weights(v):
        return np.array([v.at(i=i)["w_i"] for i in range(2)])

    symbols = {
        "N": 5,
        "b": random.normal(),
        "w_i": lambda v: w[v["i"]],
        "w_j": lambda v: weights(v)[v["j"]],
        "x_i": lambda v: x[0, v["i"]],
        "x_j": lambda v: x[0, v["j"]],
        "x_{n,i}": lambda v: x[v["n"], v["i"]],
        "z": lambda v: x[0] @ weights(v) + v["b"],
        r"\target": targets[0],
        r"\target_n": lambda v: targets[v["n"]],
        r"\prediction": lambda v: expit(v["z"]),
        r"\prediction_n": lambda v: expit(x[v["n"]] @ weights(v) + v["b"]),
        r"\ell": lambda v: loss(targets[0], v[r"\prediction"]),
        r"\ell_n": lambda v: loss(v[r"\target_n"], v[r"\prediction_n"]),
        "L": lambda v: loss(targets, expit(x @ weights(v) + v["b"])).mean(),
        r"\eta": random.uniform(0.1, 1),
        r"\lambda": random.uniform(0.1, 1),
        "J": lambda v: v["L"] + v[r"\lambda"] * np.linalg.norm(weights(v)) ** 2 / 2,
    }
    return World(symbols, {"n": range(5), "j": range(2)}, i=random.integers(2))


def squared(random):
    return logistic(random, square_error)


def perceptron(random):
    """At a point that it gets wrong."""
    w, x = random.normal(size=(2, 2))
    b = random.normal()
    rate = random.uniform(0.1, 1)
    z = w @ x + b
    s = -np.sign(z)
    after = np.append(w, b) + rate * s * np.append(x, 1)
    symbols = {"w": w, "x": x, "b": b, "s": s, "z": z, "z'": after @ np.append(x, 1), r"\eta": rate}
    return World(symbols | {r"\Deltaw": after[:2] - w, r"\target": int(s > 0), r"\prediction": int(z > 0)})


def costs(random):
    miss, alarm = random.uniform(1, 9, size=2)
    return World({"M": miss, "A": alarm, "t": expit(np.log(alarm / miss))})


def gaussians(random):
    means = dict(zip((1, 2), random.normal(size=(2, 2)), strict=True))
    root = random.normal(size=(2, 2))
    covariance = root @ root.T + np.eye(2)
    counts = {1: random.integers(5, 20), 2: random.integers(20, 40)}
    total = sum(counts.values())
    bells = {k: multivariate_normal(mean, covariance) for k, mean in means.items()}
    x = random.normal(size=2)

    def score(place):
        return np.log(counts[1] * bells[1].pdf(place) / (counts[2] * bells[2].pdf(place)))

    symbols = {
        "x": x,
        "N": total,
        r"\Sigma^{-1}": np.linalg.inv(covariance),
        "c": bells[1].pdf(means[1]),
        "z": score(x),
        "P(C_1|x)": expit(score(x)),
        "w": score(np.eye(2)) - score([0, 0]),
        "b": score([0, 0]),
    }
    own = random.integers(1, 3)
    for name, k in (("1", 1), ("2", 2), ("k", own)):
        symbols |= {
            rf"\mu^{name}": means[k],
            f"N_{name}": counts[k],
            f"P(C_{name})": counts[k] / total,
            f"P(x|C_{name})": bells[k].pdf(x),
            f"q_{name}": 2 * (bells[k].logpdf(means[k]) - bells[k].logpdf(x)),
        }
    return World(symbols)


def thirteen_points(_):
    classes = {1: [(1, 1)], 2: 4 * [(1, 0), (0, 1), (0, 0)]}
    likelihoods = {k: np.mean(points, axis=0).prod() for k, points in classes.items()}
    joint = {k: likelihoods[k] * len(points) for k, points in classes.items()}
    symbols = {"P(C_1|x)": joint[1] / sum(joint.values())}
    for k, points in classes.items():
        symbols |= {f"P(x|C_{k})": likelihoods[k], f"P(C_{k})": len(points) / 13}
    return World(symbols)


def three_classes(random):
    start = random.normal(size=3)
    own = random.integers(3)

    def scores(v):
        return np.array([v.at(k=k)["z_k"] for k in range(3)])

    symbols = {
        "z_k": lambda v: start[v["k"]],
        "z_i": lambda v: scores(v)[v["i"]],
        "z_j": lambda v: scores(v)[v["j"]],
        r"\target_j": lambda v: int(v["j"] == own),
        r"\target_k": lambda v: int(v["k"] == own),
        r"\share_k": lambda v: softmax(scores(v))[v["k"]],
        r"\ell": lambda v: -np.log(softmax(scores(v))[own]),
    }
    return World(symbols, {"i": range(3), "j": range(3)}, k=random.integers(3))


def lift(random):
    symbols = {}
    for name, (first, second) in zip("ab", random.normal(size=(2, 2)), strict=True):
        symbols |= {name: np.array([first, second]), f"{name}_1": first, f"{name}_2": second}
        symbols[rf"\Phi({name})"] = np.array([first**2, second**2, 2**0.5 * first * second])
    return World(symbols)


_EIGHT = np.array([(1, 0, 0), (1, 1, 0), (1, 2, 0), (1, 0, 1), (1, 1, 1), (1, 2, 1), (1, 1, 2), (1, 3, 2)])
_FIRST = np.array([0, 0, 1, 1, 0, 1, 0, 1])
"""Which of those points are of C1, the class with the index 0."""


def _entropy_world(random, shares, multipliers, totals):
    def table(v):
        return np.array([[v.at(n=n, y=y)["p_{n,y}"] for y in range(2)] for n in range(8)])

    def gaps(v):
        return (table(v)[:, 0] - _FIRST) @ _EIGHT

    symbols = {
        "p_{n,y}": lambda v: shares[v["n"], v["y"]],
        "p_{n,1}": lambda v: shares[v["n"], 0],
        "x_{n,i}": lambda v: _EIGHT[v["n"], v["i"]],
        "f_i(x_n,y)": lambda v: v["x_{n,i}"] * (v["y"] == 0),
        "f_i(x_n,k)": lambda v: v["x_{n,i}"] * (v["k"] == 0),
        "f_i(x_n,y_n)": lambda v: v["x_{n,i}"] * _FIRST[v["n"]],
        r"\lambda_i": lambda v: multipliers[v["i"]],
        r"\alpha_n": lambda v: totals[v["n"]],
        "H": lambda v: entr(table(v)).sum(),
        "g_i": lambda v: gaps(v)[v["i"]],
        r"\Lambda": lambda v: v["H"] + multipliers @ gaps(v) + totals @ (table(v).sum(axis=1) - 1),
    }
    ranges = {"n": range(8), "y": range(2), "k": range(2), "i": range(3)}
    return World(symbols, ranges, **{index: random.choice(ranges[index]) for index in "nyi"})


def lagrangian(random):
    """Anywhere, so that no term is 0."""
    return _entropy_world(
        random, random.uniform(0.1, 1, (8, 2)), random.normal(size=3), random.normal(size=8)
    )


def most_entropy(random):
    """The probabilities were found by maximising the entropy directly, and the multipliers by LR."""
    first = np.array([0.161850, 0.429371, 0.745677, 0.159321, 0.424780, 0.742103, 0.420203, 0.916696])
    fit = LogisticRegression(C=1e12, fit_intercept=False, tol=1e-10).fit(_EIGHT, _FIRST)
    return _entropy_world(random, np.column_stack([first, 1 - first]), fit.coef_[0], 1 + np.log(1 - first))


def chain(random):
    length = 4
    x = random.normal(size=(length, 2))
    means = random.normal(size=(2, 2))
    moves = random.dirichlet([2, 2], size=2)
    emissions = np.array([multivariate_normal(mean).pdf(x) for mean in means]).T
    scores = x @ means.T - (means**2).sum(axis=1) / 2
    paths = [*product(range(2), repeat=length)]
    own = paths[random.integers(len(paths))]
    places = range(length)

    def joint(path):
        return 0.5 * moves[path[:-1], path[1:]].prod() * emissions[places, path].prod()

    def score(path):
        return np.log(moves[path[:-1], path[1:]]).sum() + scores[places, path].sum()

    symbols = {
        "T": length,
        "P(y_1)": 0.5,
        "P(y_t|y_{t-1})": lambda v: moves[own[v["t"] - 2], own[v["t"] - 1]],
        "P(x_t|y_t)": lambda v: emissions[v["t"] - 1, own[v["t"] - 1]],
        "A[y_{t-1},y_t]": lambda v: np.log(v["P(y_t|y_{t-1})"]),
        "z_t[y_t]": lambda v: scores[v["t"] - 1, own[v["t"] - 1]],
        "c(x)": np.log(0.5) + multivariate_normal([0, 0]).logpdf(x).sum(),
        "P(x,y)": joint(own),
        "P(x,y')": lambda v: joint(v["y'"]),
        "S(x,y)": score(own),
        "S(x,y')": lambda v: score(v["y'"]),
        "P(y|x)": joint(own) / sum(map(joint, paths)),
        "Z(x)": np.exp(logsumexp([*map(score, paths)])),
    }
    return World(symbols, {"t": range(1, length + 1), "y'": paths})


WORLDS = {
    "yes-or-no": [odds, odds],
    "02-likelihood": [logistic],
    "03-descent": [logistic, logistic, logistic],
    "04-square-error": [squared],
    "perceptron-against-lr": [perceptron, perceptron],
    "thresholds": [costs],
    "05-generative": [gaussians, gaussians, gaussians],
    "06-naive-bayes": [thirteen_points],
    "08-softmax": [three_classes],
    "09-xor": [lift],
    "overfitting": [logistic],
    "11-maximum-entropy": [lagrangian, most_entropy],
    "12-sequences": [chain, chain],
}
"""For each derivation of a lesson, in their order."""
