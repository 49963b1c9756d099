"""Homework as students write it. Each file is the parts below, with some replaced."""

from textwrap import dedent

PARTS = {
    "top": "import math\nimport numpy as np",
    "sigmoid": "return 1 / (1 + np.exp(-z))",
    "predict": "return sigmoid(X @ w + b)",
    "loss": "z = X @ w + b\nreturn np.mean(np.logaddexp(0, z) - y * z)",
    "gradient": "e = predict(w, b, X) - y\nreturn X.T @ e / len(y), e.mean()",
    "end": "",
}
HEADS = {"sigmoid": "z", "predict": "w, b, X", "loss": "w, b, X, y", "gradient": "w, b, X, y"}


def source(**changes):
    blocks = []
    for name, text in (PARTS | changes).items():
        lines = dedent(text or "").strip("\n").splitlines()
        if name in HEADS and text is not None:
            lines = [f"def {name}({HEADS[name]}):", *(f"    {line}" for line in lines)]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) + "\n"


def write(folder, name="homework.py", **changes):
    (folder / name).write_text(source(**changes), encoding="utf-8")
    return folder / name


def entropy(f, log="np.log", mean="np.mean"):
    return f"f = {f}\nreturn -{mean}(y * {log}(f) + (1 - y) * {log}(1 - f))"


CLIPPED = "np.clip(predict(w, b, X), 1e-15, 1 - 1e-15)"
FLIPPED = "e = y - predict(w, b, X)\nreturn X.T @ e / len(y), e.mean()"

RIGHT = {
    "vectors": {},
    "tanh": {"sigmoid": "return 0.5 * (1 + np.tanh(z / 2))"},
    "two branches": {
        "sigmoid": """
            out = np.empty_like(z)
            up = z >= 0
            out[up] = 1 / (1 + np.exp(-z[up]))
            out[~up] = np.exp(z[~up]) / (1 + np.exp(z[~up]))
            return out"""
    },
    "where": {"sigmoid": "return np.where(z >= 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))"},
    "loops": {
        "predict": "return [sigmoid(sum(w[j] * x[j] for j in range(len(w))) + b) for x in X]",
        "loss": """
            total = 0
            for x, t in zip(X, y):
                z = float(np.dot(w, x) + b)
                total += max(z, 0) - t * z + math.log1p(math.exp(-abs(z)))
            return total / len(X)""",
        "gradient": """
            dw, db = [0.0] * len(w), 0.0
            for x, t, f in zip(X, y, predict(w, b, X)):
                for j in range(len(w)):
                    dw[j] += (f - t) * x[j] / len(X)
                db += (f - t) / len(X)
            return [dw, db]""",
    },
    "columns": {
        "predict": "return sigmoid(X @ w.reshape(-1, 1) + b)",
        "gradient": "e = predict(w, b, X) - y.reshape(-1, 1)\nreturn X.T @ e / len(y), e.mean(axis=0)",
    },
    "rows": {
        "predict": "return sigmoid(w[None, :] @ X.T + b)",
        "gradient": "e = predict(w, b, X) - y\nreturn e @ X / len(X), np.sum(e, keepdims=True) / len(X)",
    },
    "squeeze": {"predict": "return sigmoid(X @ w[:, None] + b).squeeze()"},
    "clipped": {"loss": entropy(CLIPPED)},
    "epsilon in the log": {
        "loss": "f = predict(w, b, X)\nreturn -np.mean(y * np.log(f + 1e-5) + (1 - y) * np.log(1 - f + 1e-5))"
    },
    "clipped scores": {
        "sigmoid": "return 1 / (1 + np.exp(-np.clip(z, -30, 30)))",
        "loss": entropy("predict(w, b, X)"),
    },
    "labels as indices": {
        "loss": "z = X @ w + b\nreturn np.logaddexp(0, np.c_[z, -z])[np.arange(len(y)), y].mean()"
    },
    "signs": {"loss": "return np.logaddexp(0, -(2 * y - 1) * (X @ w + b)).mean()"},
    "single precision": {"predict": "return sigmoid((X @ w + b).astype(np.float32))"},
    "augmented": {
        "gradient": """
            A = np.c_[X, np.ones(len(X))]
            g = np.einsum("nd,n->d", A, sigmoid(A @ np.append(w, b)) - y) / len(A)
            return g[:-1], g[-1]"""
    },
    "finite differences": {
        "gradient": """
            h = 1e-6
            dw = [(loss(w + d, b, X, y) - loss(w - d, b, X, y)) / (2 * h) for d in h * np.eye(len(w))]
            return np.array(dw), (loss(w, b + h, X, y) - loss(w, b - h, X, y)) / (2 * h)"""
    },
    "a script": {
        "top": "from __future__ import annotations\nimport numpy as np\nfrom dataclasses import dataclass\n"
        "@dataclass\nclass Settings:\n    rate: float = 0.1\nprint('σ', Settings())",
        "end": "if __name__ == '__main__':\n    input()",
    },
}

# The changes, the function at fault, and the hints that it must get.
WRONG = {
    "flipped gradient": ({"gradient": FLIPPED}, "gradient", {"sign"}),
    "flipped db": (
        {"gradient": "e = predict(w, b, X) - y\nreturn X.T @ e / len(y), -e.mean()"},
        "gradient",
        {"sign"},
    ),
    "flipped sigmoid": ({"sigmoid": "return 1 / (1 + np.exp(z))"}, "sigmoid", {"sign"}),
    "likelihood": ({"loss": entropy(CLIPPED).replace("-np.mean", "np.mean")}, "loss", {"sign"}),
    "summed gradient": (
        {"gradient": "e = predict(w, b, X) - y\nreturn X.T @ e, e.sum()"},
        "gradient",
        {"sum"},
    ),
    "summed loss": ({"loss": entropy(CLIPPED, mean="np.sum")}, "loss", {"sum"}),
    "flipped and summed": (
        {"gradient": "e = y - predict(w, b, X)\nreturn X.T @ e, e.sum()"},
        "gradient",
        {"sign", "sum"},
    ),
    "no bias": ({"predict": "return sigmoid(X @ w)"}, "predict", {"bias"}),
    "no db": ({"gradient": "return X.T @ (predict(w, b, X) - y) / len(y), 0"}, "gradient", {"bias"}),
    "dw alone": ({"gradient": "return X.T @ (predict(w, b, X) - y) / len(y)"}, "gradient", {"bias"}),
    "bits": ({"loss": entropy(CLIPPED, "np.log2")}, "loss", {"base"}),
    "log10": ({"loss": entropy(CLIPPED, "np.log10")}, "loss", {"base"}),
    "broadcast loss": ({"loss": entropy(CLIPPED + "[:, None]")}, "loss", {"broadcast"}),
    "broadcast gradient": (
        {"gradient": "e = predict(w, b, X)[:, None] - y\nreturn X.T @ e / len(y), e.mean()"},
        "gradient",
        {"broadcast"},
    ),
    "broadcast and averaged": (
        {"gradient": "e = predict(w, b, X)[:, None] - y\nreturn (X.T @ e).mean(axis=1) / len(y), e.mean()"},
        "gradient",
        {"broadcast"},
    ),
    "log 0": ({"loss": entropy("predict(w, b, X)")}, "loss", {"overflow"}),
    "inf over inf": ({"sigmoid": "return np.exp(z) / (1 + np.exp(z))"}, "sigmoid", {"overflow"}),
    "math.exp": (
        {"sigmoid": "return np.array([1 / (1 + math.exp(-v)) for v in z])"},
        "sigmoid",
        {"overflow"},
    ),
    "in place": (
        {"gradient": "y -= predict(w, b, X)\nreturn -X.T @ y / len(y), -y.mean()"},
        "gradient",
        {"in place"},
    ),
    "scores": ({"predict": "return X @ w + b"}, "predict", {"scores"}),
    "classes": ({"predict": "return (sigmoid(X @ w + b) > 0.5).astype(int)"}, "predict", {"classes"}),
    "two features": (
        {"predict": "return sigmoid(w[0] * X[:, 0] + w[1] * X[:, 1] + b)"},
        "predict",
        {"two features"},
    ),
    "each point's loss": (
        {"loss": "z = X @ w + b\nreturn np.logaddexp(0, z) - y * z"},
        "loss",
        {"shape of loss"},
    ),
    "half the loss": ({"loss": f"return -np.mean(y * np.log({CLIPPED}))"}, "loss", {"other"}),
    "divided by D": (
        {"gradient": "e = predict(w, b, X) - y\nreturn X.T @ e / len(w), e.mean()"},
        "gradient",
        {"other"},
    ),
    "no axis": (
        {"gradient": "e = predict(w, b, X) - y\nreturn np.mean(e[:, None] * X), e.mean()"},
        "gradient",
        {"shape of gradient"},
    ),
    "text": ({"loss": "return 'soon'"}, "loss", {"shape of loss"}),
}
