"""One set of checks, run over every model and feature map."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import brier_score_loss, log_loss, pairwise_distances
from sklearn.naive_bayes import BernoulliNB, GaussianNB
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import PolynomialFeatures, scale

from lrviz.data.points import PointSet
from lrviz.families import models
from lrviz.models.base import Descending
from lrviz.models.cascade import Cascade
from lrviz.models.crf import Crf
from lrviz.models.features import FEATURES, Custom, Distance, Lift, Polynomial
from lrviz.models.gaussian import COVARIANCES, Gaussian
from lrviz.models.hmm import Hmm
from lrviz.models.knn import Knn
from lrviz.models.linear import Linear
from lrviz.models.logistic import Logistic
from lrviz.models.maxent import Maxent
from lrviz.models.naive_bayes import NaiveBayes
from lrviz.models.perceptron import Perceptron
from lrviz.models.svm import Svm
from lrviz.slices import completed
from lrviz.training.scaling import Scaler
from lrviz.training.setup import Descent, Setup
from tests.cases import overlapping, trained

L2 = 0.05
STANDARD = Descent(standardize=True)
SETUPS = [
    Setup(Logistic(), descent=STANDARD),
    Setup(Logistic(l2=L2), descent=STANDARD),
    Setup(Logistic(l2=L2), Distance((0.5, -1, 1, 2))),
    Setup(Logistic(l2=L2), Lift((0.3, -0.2))),
    Setup(Logistic(l2=L2), Polynomial(3)),
    Setup(Logistic(l2=L2), Custom("x1*x2; abs(x1 - x2)")),
    Setup(Maxent(), descent=STANDARD),
    Setup(Linear(), descent=STANDARD),
    Setup(Linear(l2=L2), Polynomial(2)),
    Setup(Cascade(l2=L2)),
    Setup(Cascade(l2=L2, hidden=(5, 3), activation="tanh")),
    Setup(Cascade(hidden=(3, 4, 2), activation="relu")),
    *(Setup(Gaussian(kind)) for kind in COVARIANCES),
    Setup(NaiveBayes()),
]
SQUARE = [Setup(Logistic(l2=L2, loss="square")), Setup(Cascade(loss="square"))]
OTHERS = [
    Setup(Crf()),
    Setup(Crf(l2=L2, transitions=False)),
    Setup(Hmm()),
    Setup(Perceptron()),
    Setup(Knn()),
    Setup(Maxent(dropped=(-1, 0))),
    Setup(Svm(), Lift()),
    Setup(Cascade(hidden=(3, 3), activation="tanh", off=((0, 1), (1, 2)))),
]
DESCENDING = [setup for setup in SETUPS + SQUARE + OTHERS if isinstance(setup.model, Descending)]


def every(setups):
    names = [f"{setup.model}-{setup.features.name}" for setup in setups]
    return pytest.mark.parametrize("setup", setups, ids=names)


def test_no_model_or_feature_map_is_left_out():
    assert {type(setup.model) for setup in SETUPS + OTHERS} == set(models().values())
    assert {type(setup.features) for setup in SETUPS} == set(FEATURES.values())


@every(DESCENDING)
@pytest.mark.parametrize("classes", [2, 4])
def test_the_gradient_is_the_slope_of_the_penalised_loss(setup, classes):
    run = trained(overlapping(classes), setup, 0)
    theta = np.random.default_rng(2).normal(size=len(run.now.function.theta))

    def objective(theta):
        layers = setup.model.layers(theta, run.design.encoding.shape)
        squares = sum(np.square(layer[:, :-1]).sum() for layer in layers)
        squares += np.square(theta[sum(layer.size for layer in layers) :]).sum()  # a chain's A
        return completed(run.descent.measure(theta)).loss + setup.model.l2 / 2 * squares

    gradient = completed(run.descent.measure(theta)).gradient
    slope = approx_fprime(theta, objective)
    if isinstance(setup.model, Crf):  # test_chains.py checks its whole gradient too
        slope = setup.model.projected(slope, run.design.encoding.shape)
    assert gradient == pytest.approx(slope, abs=2e-6)


def features_by_hand(features, X):
    if isinstance(features, Distance):
        return pairwise_distances(X, np.reshape(features.anchors, (2, 2)))
    if isinstance(features, Lift):
        return PolynomialFeatures((2, 2), include_bias=False).fit_transform(X - features.centre)
    if isinstance(features, Polynomial):
        return PolynomialFeatures(features.degree, include_bias=False).fit_transform(scale(X))
    if isinstance(features, Custom):
        return np.column_stack([X.prod(axis=1), np.abs(X[:, 0] - X[:, 1])])
    return X


def cascade_oracle(setup, points, steps):
    """scikit-learn's network, taking the same full-batch steps from the same start."""
    start, model, X = trained(points, setup, 0), setup.model, scale(points.x.T)
    two = len(points.classes) == 2
    y = 1 - points.labels if two else points.labels
    network = MLPClassifier(
        model.hidden,
        activation=model.activation.replace("sigmoid", "logistic"),
        solver="sgd",
        alpha=model.l2 * len(X),
        batch_size=len(X),
        learning_rate_init=start.descent.rate,
        momentum=0,
    ).partial_fit(X, y, classes=np.unique(y))
    for depth, layer in enumerate(model.layers(start.now.function.theta, start.design.encoding.shape)):
        network.coefs_[depth][:], network.intercepts_[depth][:] = layer[:, :-1].T, layer[:, -1]
    for _ in range(steps):
        network.partial_fit(X, y)
    return network.predict_proba(X)[:, :: -1 if two else 1]


def gaussian_oracle(kind, X, y):
    if kind == "shared":
        return LinearDiscriminantAnalysis(solver="lsqr").fit(X, y).predict_proba(X)
    if kind == "per-class":
        reference = QuadraticDiscriminantAnalysis().fit(X, y)
        groups = [X[y == k] for k in reference.classes_]
        joint = np.array(
            [len(g) * multivariate_normal(g.mean(0), np.cov(g.T, bias=True)).pdf(X) for g in groups]
        )
        assert pytest.approx(reference.predict_proba(X), abs=0.03) == (joint / joint.sum(0)).T
        return (joint / joint.sum(0)).T
    bayes = GaussianNB(var_smoothing=0).fit(X, y)
    if kind == "diagonal-shared":
        bayes.var_[:] = bayes.class_prior_ @ bayes.var_
    return bayes.predict_proba(X)


@every(SETUPS)
@pytest.mark.parametrize("classes", [2, 3])
def test_agreement_with_scikit_learn(setup, classes):
    points, model = overlapping(classes), setup.model
    X, y = points.x.T, points.labels
    run = trained(points, setup, 40 if isinstance(model, Cascade) else 100_000)
    if isinstance(model, Linear):
        F, targets = (
            scale(features_by_hand(setup.features, X)),
            np.eye(classes)[y][:, : 1 if classes == 2 else None],
        )
        expected = Ridge(model.l2 * len(X)).fit(F, targets).predict(F).reshape(targets.shape)
        assert pytest.approx(expected, abs=1e-6) == run.now.function.outputs(points.x).T
        assert run.measure.loss == pytest.approx(np.square(expected - targets).sum() / 2 / len(X))
        assert (
            run.measure.correct
            == ((expected[:, 0] < 0.5 if classes == 2 else expected.argmax(axis=1)) == y).sum()
        )
        return
    if isinstance(model, Cascade):
        expected = cascade_oracle(setup, points, 40)
    elif isinstance(model, Gaussian):
        expected = gaussian_oracle(model.covariance, X, y)
    elif isinstance(model, NaiveBayes):
        expected = BernoulliNB(alpha=1e-12, binarize=0.5).fit(X, y).predict_proba(X)
    else:
        F = scale(features_by_hand(setup.features, X))
        C = 1 / (model.l2 * len(X)) if model.l2 else 1e12
        expected = LogisticRegression(C=C, solver="newton-cg", tol=1e-10).fit(F, y).predict_proba(F)
    assert pytest.approx(expected, abs=1e-6) == run.now.function.probabilities(points.x).T
    assert run.measure.loss == pytest.approx(log_loss(y, expected), abs=1e-6)
    assert run.measure.correct == (expected.argmax(axis=1) == y).sum()


@every([setup for setup in SETUPS if not setup.model.binary])
def test_a_change_of_units_keeps_the_function(setup):
    points = overlapping(3)
    function = trained(points, setup, 10).now.function
    encoding, random = function.encoding, np.random.default_rng(0)
    other = Scaler(
        random.normal(size=encoding.shape.features), random.uniform(0.1, 9, encoding.shape.features)
    )
    converted = replace(function, encoding=replace(encoding, scaler=other), theta=function.theta_for(other))
    assert converted.probabilities(points.x) == pytest.approx(function.probabilities(points.x), abs=1e-9)


@every(SETUPS)
def test_chunks_add_up_to_the_whole(setup):
    small = overlapping(3, 200)
    repeated = PointSet.of(np.tile(small.x, 101), np.tile(small.labels, 101), small.classes)
    if isinstance(setup.model, Descending):
        start = tuple(trained(small, setup, 0).now.function.parameters)
        setup = replace(setup, descent=setup.descent.changed(start=start))
    one, many = trained(small, setup, 3), trained(repeated, setup, 3)
    assert len(many.design.batches) > 2
    times = 101 if setup.model.binary else 1  # its parameters are counts
    assert many.now.function.theta == pytest.approx(times * one.now.function.theta, abs=1e-8)
    assert many.measure.correct == 101 * one.measure.correct


@every([setup for setup in DESCENDING if setup.model.has_hessian])
@pytest.mark.parametrize("classes", [2, 3])
def test_the_hessian_is_the_slope_of_the_gradient(setup, classes):
    design = trained(overlapping(classes), setup, 0).design
    [batch], shape = design.batches, design.encoding.shape
    theta = np.random.default_rng(3).normal(size=setup.model.size(shape)) / 3
    slopes = approx_fprime(
        theta, lambda at: setup.model.loss_and_gradient(at, batch.inputs, batch.targets, shape)[1]
    )
    assert setup.model.hessian(theta, batch.inputs, shape) == pytest.approx(slopes, abs=1e-3)


@every(SQUARE)
@pytest.mark.parametrize("classes", [2, 3])
def test_square_error_is_half_the_brier_score(setup, classes):
    points = overlapping(classes)
    run = trained(points, setup, 5)
    shares = run.now.function.probabilities(points.x).T
    brier = brier_score_loss(points.labels, shares[:, 1] if classes == 2 else shares)
    assert run.measure.loss == pytest.approx(brier / 2)
