"""A family: how one kind of model is shown. It gets a sound default for all that it leaves unsaid."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from lrviz.data.points import PointSet
from lrviz.explain import probe, script_descent, update
from lrviz.explain.descent_notes import on_progress, on_sparsity
from lrviz.explain.formula import Piece, Terms, class_name, left_side, right_side, terms_of, threshold_text
from lrviz.explain.items import Callout, Item, Page, Spot, Subject, line, number, remark, vector, worded
from lrviz.explain.note import Note, Remedy
from lrviz.explain.script import Script
from lrviz.explain.script_descent import Functions, Parameters
from lrviz.language import joined, mapped, tr
from lrviz.models.base import Descending, Model
from lrviz.models.features import Features, Plain
from lrviz.models.options import options_of
from lrviz.notation import noted
from lrviz.training.function import Function
from lrviz.training.optimisers import minibatch
from lrviz.training.setup import Descent, Setup
from lrviz.training.state import RunState

REVEAL = tr("This model needs no descent: press Space to reveal it.")
REVEALED = tr("All of this is computed directly, with no descent. Space reveals it step by step.")


class Preset(NamedTuple):
    """A ready-made demonstration."""

    title: str
    data: str
    setup: Setup
    plays: bool


def _rule(function: Function, names: Sequence[str], threshold: float) -> str:
    """How a model without probabilities calls a point."""
    classes = function.encoding.classes
    if len(classes) != 2:
        return noted(tr("the largest f wins"))
    condition = f"{noted('f')} ≥ {threshold_text(function, threshold)}"
    # Translators: as in “f ≥ 0 means C1”, where C1 is a class.
    return tr("{condition} means {name}", condition=condition, name=class_name(names, classes[0]).text)


class Family:
    model: Model
    """With `features` and `descent`, it is the set-up that a user gets by picking the family."""
    features: Features = Plain()
    descent = Descent()
    title = ""
    summary = ""
    main = False
    """Whether it has a button of its own, and is not under More models."""
    views: tuple[str, str] | None = None
    """The two that tell most about it."""
    own_views: tuple[str, ...] = ()
    own_layers: tuple[str, ...] = ()
    """Those that it has, beside the ones that its capabilities earn."""
    plots_entropy = False
    """Whether its Loss view has H(y|x) too."""
    pages: Mapping[str, Page] = {}
    presets: Mapping[str, Preset] = {}
    commands: Mapping[str, str] = {}
    """The window's commands that get a button in its panel, each with a tooltip."""
    goodness = ""
    """What it makes large or small, if that is not just its loss."""
    reveals = (REVEAL, "", "", REVEALED)
    """Of a closed-form model: a sentence for each part of its reveal."""
    past_the_line = Remedy(tr("Try Feature transform"), "family", {"name": "transform"})

    def __init__(self) -> None:
        self.title = self.title or type(self.model).__name__
        self.goodness = self.goodness or self.model.criterion.title

    @property
    def name(self) -> str:
        return self.model.name

    def check(self, points: PointSet) -> None:
        """Raise InputError if these are past the model's limits."""

    def hosting(self, guest: object, setup: Setup) -> list[Setup]:
        """For the user's own code, if it is this family's kind: the set-ups to show, with the code's last."""
        return []

    # Which views, and what it is called

    def title_of(self, setup: Setup) -> str:
        return self.title

    def offers(self, setup: Setup) -> tuple[str, ...]:
        return self.own_views

    def usual_views(self, setup: Setup) -> tuple[str, str]:
        if not isinstance(setup.features, Plain):
            return "lift" if len(setup.features.names) == 3 else "space", "loss"
        return self.views or ("loss" if isinstance(self.model, Descending) else "evaluation", "maths")

    def traits(self, setup: Setup) -> list[str]:
        """A few words on each of its own options, by which compared set-ups are named."""
        shared = {"loss", "l1", *options_of(Descending)}
        options = options_of(type(setup.model)).items()
        return [
            mapped(str.lower, option.title) + f" {getattr(setup.model, name)}"
            for name, option in options
            if name not in shared
        ]

    # The formula

    def terms(self, function: Function) -> Terms | None:
        """Its scores as weighted sums, if they are."""
        return terms_of(function) if function.linear is not None or function.layers else None

    def formula(
        self, function: Function, names: Sequence[str], row: int = 0, most: int | None = None
    ) -> list[Piece]:
        """With at most `most` weights. Above two classes, it is about the row-th."""
        if terms := self.terms(function):
            right = right_side(function, terms, row, most)
        else:
            right = [Piece(tr("the answer of {model}", model=self.title_of(Setup(function.model))))]
        return [*left_side(function, names, row), Piece(" = "), *right]

    def legend(self, function: Function, names: Sequence[str], threshold: float) -> str:
        """What the formula's symbols stand for."""
        basis = function.encoding.basis
        terms = function.encoding.terms
        unnamed = terms and not isinstance(function.features, Plain)
        axes = ", ".join(f"{x} = {name}" for x, name in zip(("x₁", "x₂"), terms or (), strict=False) if name)
        features = function.features.legend(basis.centre, basis.scale)
        rule = "" if function.model.gives_probabilities else _rule(function, names, threshold)
        parts = features, axes if unnamed else "", rule, *self.explained(function, names)
        return joined(";  ", filter(None, parts))

    def explained(self, function: Function, names: Sequence[str]) -> list[str]:
        softmax = function.model.gives_probabilities and len(function.encoding.classes) > 2
        return ["P(C | x) = softmax(z)"] if softmax else []

    # Worked pages, and marks on the plane

    def probe(self, subject: Subject) -> list[Item]:
        spot = subject.spot
        function = subject.run.function
        if spot is None:
            return [remark(tr("Point at the plane, or type a place above."))]
        if not function.defined(spot.x)[0]:
            return [remark(tr("A feature is not finite here, so the function has no value."))]
        place = [*map(number, spot.place, function.encoding.basis.scale)]
        return [
            line("x = ", *(place[:1] if subject.points.single_feature else vector(place))),
            *self.at_probe(subject, spot),
        ]

    def at_probe(self, subject: Subject, spot: Spot) -> list[Item]:
        items = [*self.working(subject, spot), *probe.verdict(subject, spot)]
        k = subject.label_at(spot)
        if k is None or spot.point is None:
            return items
        names = subject.points.classes
        if subject.points.held_out[spot.point]:
            return [*items, None, worded(tr("This point is {name}, held out"), name=class_name(names, k))]
        if not isinstance(self.model, Descending):
            return [*items, None, probe.own_class(names, k)]
        items += [None, *self.cost(subject, spot, k)]
        weights = subject.run.setup.model.class_weights(subject.points.training_counts)
        if weights:
            items.append(
                remark(tr("Its class's weight multiplies these by {weight:.4g}.", weight=weights[k]))
            )
        return items

    def working(self, subject: Subject, spot: Spot) -> list[Item]:
        """From x to the answer."""
        return probe.scored(subject, spot)

    def cost(self, subject: Subject, spot: Spot, k: int) -> list[Item]:
        """Of a training point of class k."""
        return probe.cost(subject.run.function, subject.points.classes, spot, k)

    def update(self, subject: Subject) -> list[Item]:
        return update.page(subject)

    def estimates(self, function: Function, names: Sequence[str], parts: int) -> list[Item]:
        """For the Estimates view, unless they are Gaussians. The first `parts` of two are revealed."""
        return []

    def callouts(self, subject: Subject) -> list[Callout]:
        run = subject.run
        if not (run.now and run.descent and run.descent.optimiser.samples):
            return []
        chosen = minibatch(run.descent.seed, run.now.step, run.count)
        return [Callout("minibatch", chosen)]

    def notes(self, run: RunState) -> Iterator[Note]:
        yield from on_progress(run, self.past_the_line)
        yield from on_sparsity(run)

    # Beside other families

    def page_beside(self, rivals: Sequence[Setup]) -> str | None:
        """The page to open when it is compared with these."""
        return None

    def page_against_logistic(self, setup: Setup) -> str:
        return "probe"

    def counterpart(self, function: Function) -> Setup | None:
        """A set-up of another family that starts from this very function."""
        return None

    def constrained(self, setup: Setup) -> Model | None:
        """The same model in a form whose constraints can be `dropped`."""
        return None

    # The script

    def functions(self, script: Script) -> Functions:
        """The plain functions that open the model's file."""
        return vars(inspect.getmodule(type(self.model)))

    def parameters(self, script: Script) -> Parameters:
        """Where descent starts, as those functions take it."""
        return script_descent.one_layer(script.theta.reshape(script.design.encoding.shape.outputs, -1))

    def script(self, script: Script) -> None:
        """By `predict`, `loss` and `gradient`; or for a closed-form model, by `fit` and `predict`."""
        functions = self.functions(script)
        if isinstance(self.model, Descending):
            parameters = self.parameters(script)
            script_descent.write_start(script, parameters)
            script_descent.write_loop(script, functions, parameters)
            script_descent.write_evaluation(script, functions, parameters)
            return
        script.add(f"fitted = {script.call(functions['fit'], 'X', 'Y')}")
        f = script.call(functions["predict"], "fitted", "X")
        called = script.classified("f[:, 0]" if script.two_classes else "f")
        script.evaluate("-np.mean(np.log(f[Y == 1]))", called, f"f = {f}")
