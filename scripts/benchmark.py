"""Measure the real window beside its peers, and print the tables of docs/performance.md.

    .venv/bin/pip install -e ".[benchmark]"
    .venv/bin/python scripts/benchmark.py [PART]...

It uses the display if there is one. Times vary from machine to machine, so compare only within one run.
"""

import argparse
import collections
import compileall
import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from measuring import peers
from measuring.deck import write_deck
from measuring.window import (
    CASCADE,
    CASES,
    LR,
    Case,
    click_latency,
    cpu_at_rest,
    dragging,
    frame_cost,
    playing,
    rates,
    reloading,
    start_application,
    wait,
)
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.svm import SVC

import lrviz
from lrviz.cli.window import workspace_from
from lrviz.data.generators import GENERATORS
from lrviz.data.selection import Selection
from lrviz.files.sources import open_table
from lrviz.gui.app import dispose
from lrviz.gui.window import Window
from lrviz.scene.guests import with_model
from lrviz.session.workspace import Workspace

HERE = Path(__file__).resolve().parent
# A shared machine changes its speed within seconds, so what is compared is measured in turns.
TURNS = 3
HOMEWORK = """import numpy as np
def sigmoid(z): return 1 / (1 + np.exp(-z))
def loss(w, b, X, y): return np.mean(np.logaddexp(0, X @ w + b) - y * (X @ w + b))
def gradient(w, b, X, y):
    error = predict(w, b, X) - y
    return X.T @ error / len(X), error.mean()
"""


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def head(*titles):
    print()
    row(*titles)
    print("|---" + "|--:" * (len(titles) - 1) + "|")


def in_lrviz(count):
    window = playing(CASES["first screen"], count)
    cost = frame_cost(window)
    dispose(window)
    return cost


def against_peers(flags):
    head("points", "frame, ms", "matplotlib", "blitted", "pyqtgraph", "click, ms", "in frames", "CPU at rest")
    others = peers.in_matplotlib, partial(peers.in_matplotlib, blit=True), peers.in_pyqtgraph
    for count in (200, 10_000, 100_000, 1_000_000):
        window = playing(CASES["first screen"], count)
        frames = rates(window, flags.seconds)[0]
        click = click_latency(window)
        rest = cpu_at_rest(window)
        dispose(window)
        turns = [[each(count) for each in (in_lrviz, *others)] for _ in range(TURNS)]
        cost, *theirs = np.min(turns, axis=0)
        ratios = (f"{each / cost:,.1f}×" for each in theirs)
        clicks = f"{1e3 * click:.0f}", f"{click * frames:.1f}"
        row(f"{count:,}", f"{1e3 * cost:.1f}", *ratios, *clicks, f"{rest:.1%}")


def models(flags):
    head("case", "points", "frames/s", "frames/s at Max", "steps/s at Max", "MB")
    for name, case in CASES.items():
        for count in (500, 20_000) if "sticky" in case.flags else (200, 100_000):
            if flags.only in name:
                measure = partial(apart, "case", name, count, flags.seconds)
                turns = [[measure(tree=tree)[1:] for tree in flags.trees] for _ in range(TURNS)]
                row(name, f"{count:,}", *map(beside, *np.max(turns, axis=0)))


def beside(ours, theirs=None):
    return f"{ours:,.0f}" + (f" ({ours / theirs:.2f}×)" if theirs else "") if ours else ""


def flat_out(flags):
    head("Max pace", "frames/s", "steps/s", "share of `lrviz fit`")
    for name, count in (("first screen", 200), (CASCADE, 200), ("CRF, sequence", 500)):
        turns = []
        for _ in range(TURNS):
            window = playing(CASES[name], count)
            frames, steps = rates(window, flags.seconds)
            dispose(window)
            alone = workspace_from(f"{CASES[name].flags} --count {count}".split())
            alone.take(round(steps * flags.seconds))
            turns.append((frames, steps, timed(partial(alone.advance, 0))[1] / flags.seconds))
        frames, steps, share = np.median(turns, axis=0)
        row(name, f"{frames:.0f}", f"{steps:,.0f}", f"{share:.2f}")


def presenting(flags):
    print()
    for pace in ("30", "max"):
        turns = []
        for _ in range(TURNS):
            window = playing(CASES["first screen"], 200, pace)
            framed = rates(window, flags.seconds)[0]
            window.presenter.present()
            wait(0.5)
            turns.append((rates(window, flags.seconds)[0], framed))
            size = f"{window.width()}×{window.height()}"
            dispose(window)
        frames, framed = np.max(turns, axis=0)
        print(
            f"Presented at {size}, pace {pace}: {frames:.0f} frames/s, {frames / framed:.2f} of the window's."
        )


def neighbours(flags):
    head("points", "frames/s in a drag", "of logistic regression's")
    for count in (200, 2000, 10_000, 20_000):
        frames = []
        for model in ("knn", "logistic"):
            window = Window(workspace_from(f"blobs --model {model} --count {count}".split()))
            window.show()
            wait(1)
            frames.append(dragging(window, flags.seconds))
            dispose(window)
        row(f"{count:,}", f"{frames[0]:.0f}", f"{frames[0] / frames[1]:.2f}")


def own_code(flags):
    head("200 points", "frames/s", "of our own LR's", "steps/s")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "homework.py"
        path.write_text(HOMEWORK)
        for pace in ("30", "max"):
            turns = []
            for case in [Case(f"{LR} --code {path}"), Case(LR)] * TURNS:
                window = playing(case, 200, pace)
                turns.append(rates(window, flags.seconds))
                dispose(window)
            (frames, steps), (ours, _) = np.median(turns[::2], axis=0), np.median(turns[1::2], axis=0)
            row(f"a student's code, pace {pace}", f"{frames:.0f}", f"{frames / ours:.2f}", f"{steps:,.0f}")
        window = playing(Case(f"{LR} --code {path}"), 200, "30")
        reloads = [reloading(window, path) for _ in range(7)]
        dispose(window)
    for model in (SVC(), RandomForestClassifier()):
        frames = []
        for each in (model, "logistic"):
            scene = workspace_from(["blobs", "--count", "200"]).scene
            window = Window(Workspace(with_model(scene, each, np.asarray, {})))
            window.show()
            wait(1.5)
            frames.append(dragging(window, flags.seconds))
            dispose(window)
        row(f"{type(model).__name__}, in a drag", f"{frames[0]:.0f}", f"{frames[0] / frames[1]:.2f}", "")
    print(f"\nFrom a save to its verdicts: {statistics.median(reloads):.2f} s, at most {max(reloads):.2f} s.")


def timed(work):
    began, used = time.perf_counter(), time.process_time()
    return work(), time.perf_counter() - began, time.process_time() - used


def newton(flags):
    points = GENERATORS["blobs"].draw(1_000_000, 0.9, 0)
    X, y, ours, theirs = points.x.T.copy(), points.labels.astype(int), [], []
    for _ in range(TURNS):
        ours.append(timed(lambda: lrviz.fit(X, y, optimizer="newton")))
        theirs.append(timed(lambda: LogisticRegression(C=np.inf).fit(X, y)))
    (report, seconds, cpu), (model, others, their_cpu) = (
        min(runs, key=lambda run: run[1]) for runs in (ours, theirs)
    )
    print(
        f"\nNewton on 1,000,000 points: {seconds:.2f} s, {seconds / others:.2f} times scikit-learn's time "
        f"and {cpu / their_cpu:.2f} times its CPU time; "
        f"the losses are {report.loss:.8f} and {log_loss(y, model.predict_proba(X)):.8f}."
    )


def apart(*what, tree=HERE.parent):
    """In a new process, with the lrviz of this checkout."""
    with tempfile.TemporaryDirectory() as folder:
        began, environment = time.time(), os.environ | {"XDG_CONFIG_HOME": folder, "PYTHONPATH": str(tree)}
        command = [sys.executable, "-m", "measuring.process", *map(str, what)]
        return began, *map(float, subprocess.check_output(command, cwd=HERE, env=environment).split())


def starting(flags):
    for tree in flags.trees:  # an installed package has its bytecode, which a checkout may lack
        compileall.compile_dir(tree / "lrviz", quiet=1)
    runs = [[apart("bare"), *(apart("first_paint", tree=tree) for tree in flags.trees)] for _ in range(7)]
    bare, *times = (
        statistics.median(1e3 * (run[1] - run[0]) for run in each) for each in zip(*runs, strict=True)
    )
    size = beside(*(run[2] for run in runs[-1][1:]))
    print(f"\nFirst paint: {beside(*times)} ms, {times[0] / bare:.2f} times a bare import; {size} MB.")


def memory(flags):
    peak = beside(*(apart("large", tree=tree)[1] for tree in flags.trees))
    print(f"\nAt 1,000,000 points, after 40 clicks: at most {peak} MB.")
    print("Before and after 20,000 frames: {:.1f} and {:.1f} MB.".format(*apart("long_run")[1:]))


def deck(flags):
    head("pages", "file, MB", "a turn, ms", "95% within", "in frames at 60 Hz", "MB after the last")
    with tempfile.TemporaryDirectory() as folder:
        for count in (30, 300):
            write_deck(path := Path(folder) / f"{count}.pdf", count, photographs=True)
            _, usual, slow, size, width = apart("talk", path, count - 1)
            figures = path.stat().st_size / 1e6, usual, slow, slow * 0.06, size
            row(str(count), *(f"{figure:.1f}" for figure in figures))
    print(f"\nThe screen is {width:.0f} pixels wide.")


def reading(flags):
    x = np.random.default_rng(0).normal(size=(1_000_000, 2)).tolist()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.csv"
        lines = (f"{a:.6f},{b:.6f},{'椭圆' if a > b else 'spiral'}\n" for a, b in x)
        path.write_text("x,y,class\n" + "".join(lines), encoding="utf-8")
        with path.open(encoding="utf-8", newline="") as file:
            bare = timed(lambda: collections.deque(csv.reader(file), maxlen=0))[1]
        times = [
            time.perf_counter(),
            *(time.perf_counter() for _ in open_table(path, Selection())),
            time.perf_counter(),
        ]
    total, pause = times[-1] - times[0], max(np.diff(times))
    print(
        f"\n1,000,000 rows of CSV open in {total:.1f} s, {total / bare:.1f} times a bare csv.reader; "
        f"the longest pause is {1e3 * pause:.0f} ms."
    )


PARTS = {
    part.__name__: part
    for part in (
        against_peers,
        models,
        flat_out,
        presenting,
        neighbours,
        own_code,
        newton,
        starting,
        memory,
        deck,
        reading,
    )
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"By default all: {', '.join(PARTS)}.")
    parser.add_argument("--seconds", type=float, default=2, help="How long frames are counted.")
    parser.add_argument("--only", default="", help="Only the models whose row has this in its name.")
    parser.add_argument("--against", type=Path, help="Another checkout of lrviz, to give ratios to.")
    flags = parser.parse_args()
    flags.trees = [HERE.parent, *([flags.against.resolve()] if flags.against else [])]
    if sys.platform == "linux" and "DISPLAY" not in os.environ:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = start_application()
    print(f"Platform {application.platformName()}, at {application.devicePixelRatio():g}× scale.")
    for name in flags.parts or PARTS:
        PARTS[name](flags)


if __name__ == "__main__":
    main()
