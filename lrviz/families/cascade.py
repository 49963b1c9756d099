"""Cascaded logistic regression, with two ready-made demonstrations."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from lrviz.explain.script import Script
from lrviz.explain.script_descent import Functions, Parameters
from lrviz.families.base import Family, Preset
from lrviz.language import tr
from lrviz.models import cascade
from lrviz.models.cascade import ACTIVATIONS, Cascade
from lrviz.models.logistic import cross_entropy, square_error
from lrviz.models.losses import SQUARE
from lrviz.training.function import Function
from lrviz.training.setup import Descent, Setup

_BY_HAND = Descent(start=(-2.0, 2.0, -1.0, 2.0, -2.0, -1.0, -30.0, -30.0, 19.7), standardize=False, rate=0.05)
_DEEP = Cascade(hidden=(8, 8), activation="tanh")


class CascadeFamily(Family):
    model = Cascade()
    title = tr("Cascaded LR")
    summary = tr("Logistic regressions that feed one another. Other books call it a neural network.")
    main = True
    views = "network", "hidden"
    own_views = ("slopes",)
    presets: Mapping[str, Preset] = {
        "xor": Preset(
            tr("XOR, set by hand"), "xor-corners", Setup(Cascade(hidden=(2,)), descent=_BY_HAND), False
        ),
        "spirals": Preset(tr("Two spirals"), "spirals", Setup(_DEEP, descent=Descent("adam")), True),
    }

    def traits(self, setup: Setup) -> list[str]:
        assert isinstance(setup.model, Cascade)
        # Translators: the sizes of the hidden layers, as in “3+2 units”.
        units = tr("{sizes} units", sizes="+".join(map(str, setup.hidden)))
        return [units, ACTIVATIONS[setup.model.activation].title]

    def explained(self, function: Function, names: Sequence[str]) -> list[str]:
        model = function.model
        assert isinstance(model, Cascade)
        activation = {"sigmoid": "σ", "relu": "ReLU"}.get(model.activation, model.activation)
        if len(model.hidden) == 1:
            unit = tr("each hidden unit is h = {activation}(w · x + b)", activation=activation)
        else:
            unit = tr("each hidden unit is h = {activation}(w · the layer before + b)", activation=activation)
        return [unit, *super().explained(function, names)]

    def functions(self, script: Script) -> Functions:
        model = script.run.setup.model
        assert isinstance(model, Cascade)
        activation = ACTIVATIONS[model.activation]
        cost = square_error if model.criterion is SQUARE else cross_entropy
        return {
            "predict": partial(cascade.predict, activation=activation.plain),
            "loss": partial(cascade.loss, activation=activation.plain, cost=cost),
            "gradient": partial(
                cascade.gradient, activation=activation.plain, slope=activation.slope, cost=cost
            ),
        }

    def parameters(self, script: Script) -> Parameters:
        """A unit that is off is as good as absent."""
        model = script.run.setup.model
        assert isinstance(model, Cascade)
        layers = [
            np.delete(np.delete(layer, model.silent(depth), 0), model.silent(depth - 1), 1)
            for depth, layer in enumerate(model.layers(script.theta, script.design.encoding.shape))
        ]
        return {"W": [layer[:, :-1].T for layer in layers], "b": [layer[:, -1] for layer in layers]}


FAMILY = CascadeFamily()
