"""scikit-learn's classifiers as `model=`, and what the calls return in a notebook."""

import io
import os
import pickle
import subprocess
import sys
from textwrap import dedent

import numpy as np
import pandas as pd
import polars as pl
import pytest
from jupyter_client.manager import start_new_kernel
from PIL import Image
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.multiclass import OutputCodeClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import lrviz
from lrviz.scene.sources import builtin

MOONS, IRIS = (builtin(name).points for name in ("moons", "iris"))
PLACES = [(0.3, 0.2), (5.1, 1.7), (-1, 1)]
MAKERS = {
    "forest": lambda: RandomForestClassifier(10, random_state=0),
    "pipeline": lambda: make_pipeline(StandardScaler(), LogisticRegression()),
    "svc": SVC,
    "pairs": lambda: SVC(decision_function_shape="ovo"),
    "answers alone": lambda: OutputCodeClassifier(LogisticRegression(), code_size=3, random_state=0),
}


@pytest.mark.parametrize("name", MAKERS)
@pytest.mark.parametrize("points", [MOONS, IRIS], ids=["two", "three"])
def test_the_report_is_the_classifiers_own(name, points):
    X, y = points.x.T, np.array(points.classes)[points.labels]
    given = MAKERS[name]()
    before = pickle.dumps(given)
    report = lrviz.fit(X, y, given, at=PLACES)
    assert pickle.dumps(given) == before
    own = MAKERS[name]().fit(X, y)
    assert report.confusion == confusion_matrix(y, own.predict(X), labels=report.classes).tolist()
    assert [answer["class"] for answer in report.at] == own.predict(PLACES).tolist()
    if hasattr(own, "predict_proba"):
        order = [own.classes_.tolist().index(name) for name in report.classes]
        assert report.probabilities(PLACES) == pytest.approx(own.predict_proba(PLACES)[:, order])
        assert report.loss == pytest.approx(log_loss(y, own.predict_proba(X)))
    else:
        assert report.loss == pytest.approx(1 - own.score(X, y))


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_pipeline_gets_the_columns_and_labels_that_it_was_made_for(frame):
    X = frame({"a": MOONS.x[0], "b": MOONS.x[1]})
    pipeline = make_pipeline(
        make_column_transformer((StandardScaler(), ["b"])), LogisticRegression(class_weight={0: 1, 1: 5})
    )
    report = lrviz.fit(X, MOONS.labels, pipeline, test_share=0)
    assert report.model == "LogisticRegression pipeline"
    assert report.probabilities(X)[:, 0] == pytest.approx(
        pipeline.fit(X, MOONS.labels).predict_proba(X)[:, 1]
    )


def test_one_column_stays_one_column():
    x = MOONS.x[1][:, None]
    report = lrviz.fit(x, MOONS.labels, SVC())
    assert report.accuracy == SVC().fit(x, MOONS.labels).score(x, MOONS.labels)
    assert report.X.tolist() == x.tolist() and report.y.tolist() == MOONS.labels.tolist()
    assert not {"X", "y"} & report.keys()


@pytest.mark.parametrize(
    ("model", "options", "words"),
    [
        (SVC, {}, r"write SVC\(\)"),
        (3, {}, "a name or a scikit-learn classifier"),
        (LinearRegression(), {}, "not a classifier"),
        (KNeighborsClassifier(999), {}, "KNeighborsClassifier cannot be fitted.*n_neighbors"),
        (SVC(), {"l2": 1}, "its own options"),
        (SVC(), {"threshold": 0.9}, "gives probabilities"),
        (["logistic"] * 5, {}, "limit is 4"),
    ],
)
def test_what_cannot_be_fitted_gets_a_sentence(model, options, words):
    with pytest.raises(lrviz.InputError, match=words):
        lrviz.fit(MOONS.x.T, MOONS.labels, model, **options)


def test_a_report_keeps_names_as_text():
    page = lrviz.fit([(0, 0), (1, 1)], ["<b>x</b>", "y"], steps=1)._repr_html_()
    assert "&lt;b&gt;x&lt;/b&gt;" in page and "<b>" not in page


def test_render_needs_no_display_and_imports_no_scikit_learn(tmp_path):
    program = f"""if True:
        import sys, lrviz
        picture = lrviz.render([(0, 0), (0, 1), (1, 0), (1, 1)], [1, 1, 0, 0], show="plane", size=(400, 300))
        for name in ("a.png", "a.svg"):
            picture.save({str(tmp_path)!r} + "/" + name)
        assert "sklearn" not in sys.modules
        sys.stdout.buffer.write(picture._repr_png_())
    """
    bare = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "QT_QPA_PLATFORM")}
    png = subprocess.check_output([sys.executable, "-c", program], env=bare, timeout=60)
    image = Image.open(io.BytesIO(png)).convert("RGB")
    assert image.size == (400, 300) and png == (tmp_path / "a.png").read_bytes()
    left, right = image.getpixel((90, 130)), image.getpixel((350, 130))
    assert left[2] > left[0] and right[0] > right[2]  # blue for C1, and orange for C2
    assert b"<svg" in (tmp_path / "a.svg").read_bytes()


CELLS = [
    "import lrviz; lrviz.render([(0, 0), (1, 1)], ['a', 'b'], steps=3, size=(300, 200))",
    """
    import lrviz.gui.window
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtTest import QTest

    def draw(window):
        for key, x in clicks:
            window.findChild(lrviz.gui.commands.QAction, f"class-{key}").trigger()
            at = window.plane.mapping.pixel(x, 0).toPoint()
            QTest.mouseClick(window.plane.viewport(), Qt.LeftButton, pos=at)
        window.leave()

    # In place of a hand, once the window is up.
    lrviz.gui.window.Window.showEvent = lambda window, _: QTimer.singleShot(50, lambda: draw(window))
    clicks = [(1, -2), (2, 1), (2, 2)]
    drawn = lrviz.explore()
    print(drawn.X.round().tolist(), drawn.y.tolist())
    drawn""",
    "clicks = [(1, 0)]; one = lrviz.explore(); print(one.X.shape, one.status, one.keys() == drawn.keys())",
    "clicks = []; from sklearn.svm import SVC; print(lrviz.explore(drawn.X, drawn.y, SVC()).model)",
]


@pytest.mark.filterwarnings("ignore:Proactor event loop")  # from Jupyter's client, on Windows
def test_in_a_real_jupyter_kernel(tmp_path, monkeypatch):
    for name in ("XDG_CONFIG_HOME", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path))
    manager, client = start_new_kernel(stderr=subprocess.DEVNULL)
    shown = []
    try:
        for cell in CELLS:
            messages = []
            reply = client.execute_interactive(dedent(cell), timeout=90, output_hook=messages.append)
            assert reply["content"]["status"] == "ok", reply["content"]
            shown.append([message["content"] for message in messages])
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    printed = ["".join(part["text"] for part in cell if part.get("name") == "stdout") for cell in shown]
    results = [next((part["data"] for part in cell if "data" in part), None) for cell in shown]
    assert "image/png" in results[0]
    assert "<table" in results[1]["text/html"] and "points        3" in results[1]["text/plain"]
    assert [line.replace("-0.0", "0.0") for line in printed[1:]] == [
        "[[-2.0, 0.0], [1.0, 0.0], [2.0, 0.0]] ['C1', 'C2', 'C2']\n",
        "(1, 2) waiting True\n",
        "SVC\n",
    ]


@pytest.mark.parametrize("points", [MOONS, IRIS])
def test_a_tie_goes_as_the_classifier_says(points):
    x, y = points.x.T, np.random.default_rng(0).permutation(points.labels)
    own = KNeighborsClassifier(2).fit(x, y)
    assert (own.predict_proba(x).max(axis=1) == 0.5).any()
    backwards = np.unique(y)[::-1]
    assert lrviz.fit(x, y, own, classes=backwards).accuracy == own.score(x, y)
