"""What each view draws, held against the mathematics."""

import numpy as np
import pytest
from PySide6.QtWidgets import QTableView
from pytest import approx
from scipy.special import expit, softmax
from scipy.stats import entropy as entropy_of
from scipy.stats import norm
from sklearn.metrics import confusion_matrix, precision_score, recall_score, roc_auc_score, roc_curve

from lrviz.files.script import script_for
from lrviz.gui.plots.viewport import Room
from lrviz.gui.views import (
    constraints,
    densities,
    entropy,
    estimates,
    evaluation,
    landscape,
    learning,
    lift,
    likelihood,
    loss,
    network,
    sequence,
    sigmoid,
    slopes,
    space,
    weights,
)
from tests.gui import frames
from tests.gui.frames import (
    cells_of,
    cross_entropy,
    descent,
    frame_of,
    number,
    of_class,
    score,
    targets,
    with_a_slow_rival,
    words,
)

pytestmark = pytest.mark.usefixtures("look")
ROOM = Room(0, 0, 520, 460)
EARLY = "blobs --steps 6"


def marks_of(view, frame, index=0):
    return view.data(frame, ROOM)[index].marks


def shades(scatter):
    return [scatter.markers[k].shade for k in scatter.which]


def test_the_loss_curves_are_those_of_each_step():
    frame = frame_of(f"{EARLY} --test-share 0.3")
    [plot], points = loss.data(frame, ROOM), frame.points
    for name, some in (("loss 1", points.trained), ("held out 1", points.test)):
        expected = [cross_entropy(w, points.x[:, some], targets(frame)[some]) for w in descent(frame)]
        assert plot.marks[name].xy[1] == approx(expected)
    places = plot.marks["loss 1"].xy[0]
    assert plot.marks["now 1"].xy[:, 0] == approx(plot.marks["loss 1"].xy[:, -1])
    assert {text: place for place, text in plot.axes[0].ticks}["5"] == approx(places[5])
    step, value = plot.reading(places[4], 99).split(",")
    assert (step, float(value)) == ("step 4", approx(frame.run.entries[4].loss, abs=0.01))


def test_each_rival_has_its_loss_in_its_style():
    frame = frame_of("blobs", with_a_slow_rival, steps=5)
    for index in (0, 1):
        curve = marks_of(loss, frame)[f"loss {index + 1}"]
        expected = [cross_entropy(w, frame.points.x, targets(frame)) for w in descent(frame.about(index))]
        assert (curve.setup, curve.xy[1]) == (index, approx(expected))


def test_each_weight_has_its_curve_and_its_name():
    frame = frame_of(EARLY)
    marks, path = marks_of(weights, frame), descent(frame)
    for index, name in enumerate(("w₁", "w₂", "b")):
        assert marks[f"parameter {index + 1}"].xy[1] == approx(path[:, index])
        assert (marks[f"name {index + 1}"].text, marks[f"name {index + 1}"].at[1]) == (
            name,
            approx(path[-1, index]),
        )
    assert marks["now"].xy[1] == approx(path[-1])


def test_the_likelihood_is_that_of_each_step_of_em():
    frame = frame_of("gaussians --model gaussian --em --keep-labels 2 --steps 5")
    heights = marks_of(likelihood, frame)["likelihood"].xy[1]
    assert heights.tolist() == [entry.likelihood for entry in frame.run.entries]
    assert (np.diff(heights) > 0).all()


def test_the_landscape_rises_with_the_loss_and_its_arrow_points_downhill():
    frame = frame_of(EARLY, parameters=(0, 2))
    marks, path = marks_of(landscape, frame), descent(frame)
    assert marks["path"].xy == approx(path[:, ::2].T)
    assert marks["now"].xy[:, 0] == approx(path[-1, ::2])
    places, depths = cells_of(marks["heights"])[:, ::7, ::7], marks["heights"].depths[::7, ::7]
    losses = [
        cross_entropy((w, path[-1, 1], b), frame.points.x, targets(frame)) for w, b in places.reshape(2, -1).T
    ]
    assert (np.argsort(losses) == np.argsort(depths.ravel())).all()
    step = np.diff(descent(frame_of("blobs --steps 7"))[-2:, ::2], axis=0)[0]
    arrow = np.diff(marks["downhill"].xy[:, :2])[:, 0]
    assert arrow / np.hypot(*arrow) == approx(step / np.hypot(*step))


def test_the_sigmoid_has_each_point_at_its_z_with_a_stick_to_the_curve():
    frame = frame_of("blobs --steps 2")
    marks, z = marks_of(sigmoid, frame), score(frames.weights(frame), frame.points.x)
    assert marks["curve"].xy[1] == approx(expit(marks["curve"].xy[0]))
    near = np.abs(z) < 6
    assert marks["points"].xy[:, near] == approx(np.array([z, targets(frame)])[:, near])
    assert shades(marks["points"]) == frame.points.labels.tolist()
    for k in (0, 1):
        sticks = marks[f"misses {k + 1}"]
        assert (sticks.xy[1, ::2] == 1 - k).all() and sticks.ink.shade == k
        assert sticks.xy[1, 1::2] == approx(expit(sticks.xy[0, ::2]))


def test_loss_and_pull_against_z():
    frame = frame_of("blobs --steps 2")
    upper, lower = (plot.marks for plot in slopes.data(frame, ROOM))
    z = upper["cross entropy"].xy[0]
    f = expit(z)
    assert upper["cross entropy"].xy[1] == approx(-np.log(f))
    assert upper["square error"].xy[1] == approx((1 - f) ** 2 / 2)
    assert lower["cross entropy"].xy[1] == approx(1 - f)
    assert lower["square error"].xy[1] == approx((1 - f) ** 2 * f)
    right = score(frames.weights(frame), frame.points.x) * (2 * targets(frame) - 1)
    near = np.abs(right) < 6
    assert lower["points"].xy[:, near] == approx(np.array([right, expit(-right)])[:, near])


def test_the_matrix_the_rates_and_the_roc_curve_are_scikit_learns():
    frame = frame_of("blobs --steps 3", threshold=0.3)
    table, curve = (plot.marks for plot in evaluation.data(frame, ROOM))
    t, f = targets(frame), expit(score(frames.weights(frame), frame.points.x))
    counts = confusion_matrix(t, f >= 0.3, labels=[1, 0])
    assert counts[0, 1] != counts[1, 0]
    assert [[number(table[f"cell {i}, {j}"]) for j in (1, 2)] for i in (1, 2)] == counts.tolist()
    assert (
        table["cell 1, 2"].at[0] > table["cell 1, 1"].at[0]
        and table["cell 2, 1"].at[1] < table["cell 1, 1"].at[1]
    )
    assert number(table["precision"]) == approx(precision_score(t, f >= 0.3), abs=5e-4)
    assert number(table["recall"]) == approx(recall_score(t, f >= 0.3), abs=5e-4)
    assert number(curve["auc"]) == approx(roc_auc_score(t, f), abs=5e-4)
    corners = {*map(tuple, np.round(roc_curve(t, f, drop_intermediate=False)[:2], 9).T)}
    assert {*map(tuple, curve["roc"].xy.round(9).T)} <= corners and curve["roc"].xy.shape[1] > 10
    assert curve["threshold"].xy[:, 0] == approx([counts[1, 0] / 40, counts[0, 0] / 40])


def test_the_learning_curve_has_each_size_at_its_tick():
    frame = frame_of("gaussians --model gaussian", views=("learning", "estimates"))
    [plot], curves = learning.data(frame, ROOM), frame.curves
    x, error = plot.marks["error 1"].xy
    assert np.exp(x) == approx(curves.sizes) and error == approx(curves.means[0])
    assert plot.axes[0].ticks[1] == (x[1], str(curves.sizes[1]))
    assert plot.marks["bayes"].xy[1, 0] == curves.least < error[0] > error[-1]
    assert plot.marks["band 1"].xy[1, : len(x)] == approx(error + curves.margins[0])


@pytest.mark.parametrize("axis", [0, 1])
def test_each_bell_is_the_prior_times_the_density(axis):
    frame = frame_of("penguins --model gaussian --covariance per-class")
    marks = marks_of(densities, frame, axis)
    for k in range(3):
        own, (x, height) = of_class(frame, k)[axis], marks[f"bell {k + 1}"].xy
        assert height == approx(len(own) / len(frame.points) * norm(own.mean(), own.std()).pdf(x), rel=1e-3)
        assert {*marks[f"points {k + 1}"].xy[0]} <= {*own}


def test_the_feature_space_has_each_point_at_its_distances_and_a_straight_boundary():
    frame = frame_of("xor --features distance --anchors 0 0 1 1 --steps 300")
    marks, x, w = marks_of(space, frame), frame.points.x, frames.weights(frame)
    assert marks["points"].xy == approx(np.array([np.hypot(*x), np.hypot(*(x - 1))]))
    assert np.abs(score(w, marks["boundary"].xy)).max() < 1e-4
    assert (marks["field"].owners == (score(w, cells_of(marks["field"])) < 0)).all()


def test_the_lift_seen_from_the_side_has_two_features_across_and_up():
    frame = frame_of("rings --features custom --formula x1;x2;x1^2+x2^2 --steps 200", turn=(0, 0))
    marks, x, w = marks_of(lift, frame), frame.points.x, frames.weights(frame)
    halves = marks["points behind"], marks["points in front"]
    seen, indices = (np.hstack([getattr(half, part) for half in halves]) for part in ("xy", "indices"))
    features = np.array([x[0], x[1], (x**2).sum(axis=0)])[:, indices]
    for axis, feature in enumerate(features[::2]):
        assert seen[axis] == approx((2 * (feature - feature.min()) / np.ptp(feature) - 1) / 1.2)
    # The wall is nearly level, at the height where the score is zero.
    level = (2 * (-w[3] / w[2] - features[2].min()) / np.ptp(features[2]) - 1) / 1.2
    assert marks["wall 1"].xy[1].mean() == approx(level, abs=0.03)


def test_the_constraints_are_the_means_under_the_data_and_the_model():
    frame = frame_of("three-classes --model maxent --steps 3")
    marks, x, rows = marks_of(constraints, frame), frame.points.x, frames.weights(frame).reshape(3, 3)
    features = np.vstack([np.ones(len(x.T)), x])
    for name, shares in (
        ("data", targets(frame)),
        ("model", softmax(rows @ np.roll(features, -1, 0), axis=0)[0]),
    ):
        means = features @ shares / len(shares)
        assert [number(marks[f"{name} {row}"]) for row in range(3)] == approx(means, abs=6e-4)
        assert marks[name].boxes[:, 1] == approx(means / np.abs(features).mean(axis=1))
    assert [number(marks[f"multiplier {row}"]) for row in range(3)] == approx(np.roll(rows[0], 1), abs=6e-4)


def test_the_entropy_of_the_bars_is_in_bits():
    gauge, bars = (plot.marks for plot in entropy.data(frame_of("blobs", distribution=(0.6, 0.3, 0.1)), ROOM))
    assert bars["shares"].boxes[:, 3].tolist() == [0.6, 0.3, 0.1]
    assert gauge["bits"].boxes[0, 1] == approx(entropy_of([0.6, 0.3, 0.1], base=2))
    assert "1.295" in words(gauge["total"])


def test_the_strips_of_a_chain_are_filled_by_each_share():
    frame = frame_of("sticky --model hmm")
    (strips, table), (shares, moves) = (
        (plot.marks for plot in sequence.data(frame, ROOM)),
        frames.marginals(frame),
    )

    def first_class(name):
        owners = strips[name].owners
        assert (np.diff(owners, axis=0) <= 0).all()  # from below
        return (owners == 0).mean(axis=0)[:: owners.shape[1] // len(shares)]

    assert (first_class("truth") == targets(frame)).all()
    assert first_class("marginals")[1:] == approx(shares[1:, 0], abs=0.05)
    assert np.corrcoef(strips["x2"].xy[1], frame.points.x[1])[0, 1] == approx(1)
    shown = [[number(table[f"cell {i}, {j}"]) for j in (1, 2)] for i in (1, 2)]
    assert np.array(shown) == approx(moves, abs=6e-4)


def test_the_network_shows_each_weight_on_its_edge_and_each_units_picture():
    frame = frame_of("xor --model cascade --hidden 2 --steps 2000")
    marks, theta = marks_of(network, frame), frames.weights(frame)
    diagram = network.diagram_of(frame.run.now.function, ROOM)
    edges = {name: mark for name, mark in marks.items() if name.startswith("edges")}
    for depth, layer in enumerate((theta[:6].reshape(2, 3), theta[6:].reshape(1, 3))):
        for unit, source in np.ndindex(len(layer), 2):
            weight = layer[unit, source]
            assert number(marks[f"weight {depth + 1}.{unit + 1}.{source + 1}"]) == approx(
                weight, rel=0.01, abs=0.006
            )
            tail = diagram.edges(depth)[:, unit, source, 0]
            [name] = [name for name, mark in edges.items() if (tail == mark.xy.T).all(axis=1).any()]
            assert ("+" in name) == (weight > 0) == (edges[name].ink.shade == "ink")
            assert abs(tail[1] - diagram.centres[depth][1, source]) < diagram.sides[depth] / 2
        assert number(marks[f"bias {depth + 1}.1"]) == approx(layer[0, 2], rel=0.01, abs=0.006)
    assert marks["input 1"].at[1] > marks["input 2"].at[1]  # as the pictures stand, the first on top
    assert marks["pictures 1"].bounds[3] == diagram.tiles(1)[:, 3].max()
    left, right, bottom, top = frame.scene.show.bounds
    x = np.meshgrid(np.linspace(left, right, 28), np.linspace(top, bottom, 28))
    assert marks["pictures 1"].depths[:28] == approx(expit(score(theta[:3], x)), abs=1e-4)


def test_the_estimates_are_each_classs_mean_and_covariance(start, monkeypatch):
    app, written = start("penguins", "--model gaussian --covariance per-class"), []

    def note(painter, at, pieces, *rest):
        written.extend(float(piece.text.replace("−", "-")) for piece in pieces if piece.role == "number")

    monkeypatch.setattr(estimates, "write_pieces", note)
    app.picture("estimates-view")
    expected = []
    for x in (of_class(app.frame, k) for k in range(3)):
        expected += [len(x.T), len(x.T) / 342, *x.mean(axis=1), *np.cov(x, bias=True).flat]
    assert written == approx(expected, rel=3e-3)


def test_the_point_table_has_a_row_for_each_point(start, table):
    app = start(table([(1, 5, "a"), (2, 7, "b")]))
    app.menu("View", "Upper view", "Point table")
    cells = app.widget("points-view").findChild(QTableView).model()
    shown = [[cells.index(row, column).data() for column in range(3)] for row in range(2)]
    assert shown == [["1", "5", "a"], ["2", "7", "b"]]


def test_the_code_view_has_the_script_of_the_selected_run(start):
    app = start("blobs")
    app.player.edit(with_a_slow_rival)
    app.menu("View", "Upper view", "Code")
    first, second = (script_for(run, 0.5) for run in app.frame.runs)
    assert first != app.widget("code").toPlainText() == second
