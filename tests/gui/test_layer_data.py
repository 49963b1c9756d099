"""What each layer of the plane draws, held against the mathematics."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from pytest import approx
from scipy.special import entr, expit
from scipy.stats import multivariate_normal
from sklearn.linear_model import LogisticRegression

from lrviz.gui.drawing.text import text_width
from lrviz.gui.plane import figure
from lrviz.gui.plane.layers import counts
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.player import Mouse
from lrviz.gui.plots.viewport import Room
from lrviz.gui.theme import font
from lrviz.scene.compare import generative_against_logistic
from lrviz.training.optimisers import minibatch
from tests.gui.frames import (
    cells_of,
    descent,
    frame_of,
    marginals,
    of_class,
    score,
    targets,
    weights,
    with_a_slow_rival,
    words,
)

pytestmark = pytest.mark.usefixtures("look")
ROOM = Room(0, 0, 640, 520)
EARLY = "blobs --steps 3"


def drawn(frame, **mouse):
    return figure.data(PlaneState(frame, figure.viewport_of(frame, ROOM), Mouse(**mouse)), ROOM)


def marks_of(frame, **mouse):
    return drawn(frame, **mouse).marks


def on_level(line, values, level=0, within=1e-6):
    return line.xy.shape[1] >= 2 and values(line.xy) == approx(np.full(line.xy.shape[1], level), abs=within)


def same_places(one, other):
    return len(one.T) > 0 and sorted(one.T.tolist()) == sorted(other.T.tolist())


def test_the_field_has_the_likelier_class_as_deep_as_its_lead():
    frame = frame_of(EARLY)
    field = marks_of(frame)["field"]
    f = expit(score(weights(frame), cells_of(field)))
    assert [ink.shade for ink in field.inks] == [0, 1]
    assert (field.owners == (f < 0.5)).all()
    assert field.depths == approx(np.abs(2 * f - 1), abs=1e-5)


@pytest.mark.parametrize("threshold", [0.5, 0.2])
def test_the_boundary_is_where_the_probability_is_the_threshold(threshold):
    frame = frame_of(EARLY, threshold=threshold)
    assert on_level(marks_of(frame)["boundary 1"], lambda x: expit(score(weights(frame), x)), threshold)


def test_compared_boundaries_differ_in_style_and_each_has_its_name():
    frame = frame_of("blobs", with_a_slow_rival, steps=4)
    marks = marks_of(frame)
    for index in (0, 1):
        line = marks[f"boundary {index + 1}"]
        assert on_level(line, lambda x, index=index: score(weights(frame.about(index)), x))
        assert (line.setup, marks[f"tag of boundary {index + 1}"].text.split("  ")[1]) == (
            index,
            frame.names[index],
        )


@pytest.mark.parametrize("source", ["gaussians", "blobs", "stretched", "skewed"])
def test_tags_cover_no_point_and_no_other_tag(source):
    frame = frame_of(f"{source} --model gaussian", generative_against_logistic, steps=60)
    plane, boxes = drawn(frame), []
    pixels = plane.viewport.pixels(frame.points.x)
    for tag in (mark for name, mark in plane.marks.items() if name.startswith("tag of")):
        at, half = plane.viewport.pixels(np.array(tag.at)), (text_width(tag.text, font(12)) / 2 + 6, 10)
        assert not (np.abs(pixels - at) < np.add(half, 5)).all(axis=1).any()
        assert not any((np.abs(at - other) < np.add(half, its)).all() for other, its in boxes)
        boxes.append((at, half))
    assert len(boxes) >= 2


def test_the_trail_is_the_earlier_boundaries():
    frame = frame_of(EARLY)
    ends, path = marks_of(frame)["trail 1"].xy, descent(frame)
    assert ends.shape == (2, 6)
    for age in range(3):
        assert score(path[2 - age], ends[:, 2 * age : 2 * age + 2]) == approx([0, 0], abs=1e-6)


def test_the_best_outline_is_the_optimum():
    frame = frame_of(EARLY, layers=["best"])
    best = LogisticRegression(C=np.inf, tol=1e-9).fit(frame.points.x.T, targets(frame))
    assert on_level(marks_of(frame)["best"], lambda x: best.decision_function(x.T), within=1e-3)


def test_the_bayes_outline_is_where_the_true_classes_tie():
    frame = frame_of("gaussians --count 40000", layers=["bayes"])
    first, second = (
        multivariate_normal(x.mean(axis=1), np.cov(x)) for x in (of_class(frame, k) for k in (0, 1))
    )
    assert on_level(marks_of(frame)["bayes"], lambda x: first.logpdf(x.T) - second.logpdf(x.T), within=0.8)


def test_each_point_has_its_class_and_is_hollow_if_held_out():
    frame = frame_of("three-classes --test-share 0.3")
    points, mark = frame.points, marks_of(frame)["points"]
    shown = {
        (*at, mark.markers[k].shade, mark.markers[k].kind)
        for at, k in zip(mark.xy.T, mark.which, strict=True)
    }
    kinds = np.where(points.held_out, "hollow", "point")
    assert shown == {*zip(*points.x, points.labels, kinds, strict=True)}


def test_a_cloud_has_ink_where_points_are_in_a_class_of_theirs():
    frame = frame_of("blobs --count 20000")
    cloud = marks_of(frame)["cloud"]
    (left, right, bottom, top), (rows, columns) = cloud.bounds, cloud.depths.shape
    first, second = (
        np.histogram2d(*of_class(frame, k)[::-1], (rows, columns), [(bottom, top), (left, right)])[0][::-1]
        > 0
        for k in (0, 1)
    )
    shades = np.array([ink.shade for ink in cloud.inks])[cloud.owners]
    assert ((cloud.depths > 0) == (first | second)).all()
    assert (shades[first & ~second] == 0).all() and (shades[second & ~first] == 1).all()


def test_the_wrong_points_are_ringed():
    frame = frame_of(EARLY)
    wrong = (score(weights(frame), frame.points.x) > 0) != targets(frame)
    assert same_places(marks_of(frame)["wrong"].xy, frame.points.x[:, wrong])


@pytest.mark.parametrize("k", [0, 1])
def test_a_pull_is_as_long_as_the_error_and_points_to_its_own_side(k):
    frame = frame_of(EARLY, layers=["pulls"])
    plane, w, x = drawn(frame), weights(frame), of_class(frame, k)
    error = (k == 0) - expit(score(w, x))
    error = error[np.abs(error) > 1.5 / 46]
    shafts = plane.marks[f"pulls {k + 1}"].xy[:, : 2 * len(error)]
    expected = 46 * plane.viewport.unit[0] * np.outer(w[:2] / np.hypot(*w[:2]), error)
    assert shafts[:, 1::2] - shafts[:, ::2] == approx(expected, abs=1e-6)


def test_the_arrow_w_leaves_the_boundary_along_w():
    frame = frame_of(EARLY)
    marks, w = marks_of(frame), weights(frame)
    knob, tip = marks["knob and tip"].xy.T
    assert score(w, knob) == approx(0, abs=1e-9)
    for arm in (tip - knob, np.diff(marks["arrow w"].xy[:, :2])[:, 0]):
        assert arm / np.hypot(*arm) == approx(w[:2] / np.hypot(*w[:2]))


def test_the_margins_are_at_one_and_the_support_vectors_within_them():
    frame = frame_of("blobs --model svm --steps 300")
    marks, w = marks_of(frame), weights(frame)
    for k, sign in enumerate((1, -1)):
        assert on_level(marks[f"margin {k + 1}"], lambda x: score(w, x), sign)
        rings, x = marks[f"support vectors {k + 1}"].xy, of_class(frame, k)
        assert (sign * score(w, rings)).max() < 1.1
        assert {*map(tuple, x[:, sign * score(w, x) <= 1].T)} <= {*map(tuple, rings.T)}


def test_ellipses_are_one_and_two_deviations_from_each_mean():
    frame = frame_of("penguins --model gaussian --covariance per-class")
    marks = marks_of(frame)
    for k in range(3):
        x = of_class(frame, k)
        assert marks["means"].xy[:, k] == approx(x.mean(axis=1))
        for name, deviations in (("ellipse", 1), ("outer ellipse", 2)):
            away = marks[f"{name} {k + 1}"].xy - x.mean(axis=1, keepdims=True)
            distances = (away * np.linalg.solve(np.cov(x, bias=True), away)).sum(axis=0) ** 0.5
            assert distances == approx(np.full(len(distances), deviations), rel=1e-3)


def test_the_bells_of_a_diagonal_model_peak_at_the_means():
    frame = frame_of("penguins --model gaussian --covariance diagonal")
    marks = marks_of(frame)
    for k, axis in np.ndindex(3, 2):
        bell = marks[f"bell {k + 1} of x{axis + 1}"].xy
        assert bell[axis, bell[1 - axis].argmax()] == approx(of_class(frame, k)[axis].mean())


def test_each_density_is_deepest_at_its_mean():
    frame = frame_of("penguins --model gaussian", layers=["densities"])
    image = marks_of(frame)["densities"]
    for row, ink in enumerate(image.inks):
        deepest = cells_of(image).reshape(2, -1)[:, image.depths[..., row].argmax()]
        assert deepest == approx(of_class(frame, ink.shade).mean(axis=1), rel=0.01)


def test_the_entropy_is_in_bits():
    frame = frame_of(EARLY, layers=["entropy"])
    image = marks_of(frame)["entropy"]
    f = expit(score(weights(frame), cells_of(image)))
    assert image.depths == approx((entr(f) + entr(1 - f)) / np.log(2), abs=1e-5)


def test_a_units_line_and_picture_are_its_own():
    frame = frame_of("xor --model cascade --hidden 3 --steps 900", layers=["units"], unit=(0, 1))
    marks, rows = marks_of(frame), weights(frame)[:9].reshape(3, 3)
    for unit, row in enumerate(rows, 1):
        assert on_level(marks[f"unit 1.{unit}"], lambda x, row=row: score(row, x))
    assert marks["unit"].depths == approx(expit(score(rows[1], cells_of(marks["unit"]))), abs=1e-5)


def test_a_chain_has_its_path_its_marginals_and_a_boundary_after_each_class():
    frame = frame_of("sticky --model hmm")
    marks, x, (shares, moves) = marks_of(frame), frame.points.x, marginals(frame)
    assert (marks["chain 1"].xy[:, ::2] == x[:, :-1]).all() and (
        marks["chain 1"].xy[:, 1::2] == x[:, 1:]
    ).all()
    arcs = [marks["marginals"].markers[k] for k in marks["marginals"].which]
    assert [arc.shade for arc in arcs] == [0] * len(shares) + [1] * len(shares)
    assert [arc.share for arc in arcs[1 : len(shares)]] == approx(shares[1:, 0], abs=0.07)
    assert [-arc.share for arc in arcs[len(shares) + 1 :]] == approx(shares[1:, 1], abs=0.07)
    means, y = np.array([of_class(frame, k).mean(axis=1) for k in (0, 1)]), frame.points.labels
    first, second = (multivariate_normal(mean, np.cov(x - means[y].T, bias=True)) for mean in means)
    for k in (0, 1):
        odds = np.log(moves[k, 1] / moves[k, 0])
        assert on_level(
            marks[f"after class {k + 1}"], lambda x: first.logpdf(x.T) - second.logpdf(x.T), odds, 1e-3
        )


def test_stacked_points_are_counted_class_by_class(table):
    frame = frame_of(table([(0, 0, "a")] * 3 + [(0, 0, "b")] * 2 + [(4, 1, "b")] * 5 + [(2, 3, "a")]))
    labels = [mark for name, mark in marks_of(frame).items() if name.startswith("count ")]
    found = {(*label.at, frame.points.classes[label.text[0].of_class], words(label)) for label in labels}
    assert found == {(0, 0, "a", "3"), (0, 0, "b", "2"), (4, 1, "b", "5")}


def test_large_counts_are_legible_and_stay_on_the_plane_in_its_corner(table):
    frame = frame_of(table([(0, 0, "a")] * 3 + [(4, 1, "a")] * 1200 + [(4, 1, "b")] * 3400))
    viewport = figure.viewport_of(frame, ROOM)
    viewport = viewport._replace(bounds=(-1, 4.02, -1, 1.01))
    marks = counts.data(PlaneState(frame, viewport, Mouse()))
    labels = [mark for name, mark in marks.items() if name.startswith("count ")]
    assert {*map(words, labels)} == {"3", "1,200", "3,400"}
    for label in labels:
        assert label.size >= 11
        start = viewport.pixel(*label.at) + QPointF(*label.offset)
        box = QRectF(0, -label.size / 2, text_width(words(label), font(label.size)), label.size)
        assert QRectF(viewport.rect).contains(box.translated(start))
    assert all(
        viewport.rect.contains(*map(round, at)) for at in viewport.pixels(marks["shapes of counts"].xy)
    )


def test_ghosts_lie_around_the_mean_of_their_class():
    frame = frame_of("penguins --model gaussian", ghosts=1)
    ghosts = marks_of(frame)["ghosts"]
    shades = np.array([marker.shade for marker in ghosts.markers])[ghosts.which]
    for k in range(3):
        assert ghosts.xy[:, shades == k].mean(axis=1) == approx(of_class(frame, k).mean(axis=1), rel=0.04)


def test_an_unlabelled_point_is_tinted_by_the_lead_of_its_likelier_class():
    frame = frame_of("gaussians --model gaussian --em --keep-labels 2 --steps 5")
    tints = marks_of(frame)["tints"]
    f, markers = frame.run.now.function.probabilities(tints.xy)[0], [tints.markers[k] for k in tints.which]
    assert same_places(tints.xy, frame.points.x[:, frame.points.unlabelled])
    assert [marker.share * (1 - 2 * marker.shade) for marker in markers] == approx(2 * f - 1, abs=1 / 16)


def test_glows_lie_behind_the_minibatch_the_cell_and_the_picked_point():
    frame = frame_of(f"{EARLY} --optimizer sgd", picked=7, cell=(0, 1), views=("loss", "evaluation"))
    marks, x = marks_of(frame), frame.points.x
    assert same_places(marks["picked"].xy, x[:, [7]])
    assert same_places(marks["cell"].xy, x[:, (frame.points.labels == 0) & (score(weights(frame), x) < 0)])
    assert same_places(marks["minibatch"].xy, x[:, minibatch(frame.run.descent.seed, 3, 80)])


def test_the_probe_stands_at_its_place_and_says_the_probability():
    frame = frame_of(EARLY, probe=(0.5, 1.5))
    marks = marks_of(frame)
    assert marks["probe"].xy.mean(axis=1) == approx([0.5, 1.5])
    assert marks["at the probe"].text == f"P(C1) = {expit(score(weights(frame), (0.5, 1.5))):.4f}"


def test_handles_stand_on_their_anchors():
    marks = marks_of(frame_of("xor --features distance --anchors 0.2 0.7 1 0.1"))
    places = [mark.xy[:, 0].tolist() for name, mark in marks.items() if name.startswith("handle")]
    assert places == [[0.2, 0.7], [1, 0.1]]


def test_the_snap_grid_has_a_line_through_every_round_place():
    plane = drawn(frame_of("blobs", bounds=(1, 7, -9, -4)), snap=True)
    starts, ends = plane.marks["snap grid"].xy[:, ::2], plane.marks["snap grid"].xy[:, 1::2]
    for axis in (0, 1):
        low, high = plane.viewport.bounds[2 * axis : 2 * axis + 2]
        expected = np.arange(np.ceil(2 * low), np.floor(2 * high) + 1) / 2
        assert starts[axis, starts[axis] == ends[axis]] == approx(expected)
