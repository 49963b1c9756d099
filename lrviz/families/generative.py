"""What the families of generative models share: priors, Bayes' rule, and EM."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from lrviz.arrays import Floats
from lrviz.explain.formula import class_name
from lrviz.explain.items import Cell, Item, Spot, Subject, Table, exp_of, fine, line, number, remark, worded
from lrviz.explain.note import Note, Remedy
from lrviz.explain.script import Script
from lrviz.families.base import Family
from lrviz.language import tr, tr_as
from lrviz.models.generative import Generative, share_out
from lrviz.models.logistic import softmax
from lrviz.training.setup import Setup
from lrviz.training.state import RunState

_EM: list[Item] = [
    remark(tr("E: share each unlabelled point among the classes.")),
    line("rₖ = P(Cₖ | x)"),
    None,
    remark(tr("M: fit again, with the shares as weights. A labelled point has r = 1 in its class.")),
    line("Nₖ = Σ rₖ"),
    line("P(Cₖ) = Nₖ / N"),
    line("μᵏ = Σ rₖ x / Nₖ"),
]


class GenerativeFamily(Family):
    goodness = tr("Likelihood of the points")
    own_layers: tuple[str, ...] = ("densities",)
    commands: Mapping[str, str] = {"against": tr("Overlay logistic regression on this model")}

    def offers(self, setup: Setup) -> tuple[str, ...]:
        return *self.own_views, "estimates", *["likelihood"] * setup.model.steps

    def usual_views(self, setup: Setup) -> tuple[str, str]:
        return ("likelihood", "estimates") if setup.model.steps else super().usual_views(setup)

    def traits(self, setup: Setup) -> list[str]:
        assert isinstance(setup.model, Generative)
        prior = setup.model.prior
        return [
            "EM" if setup.model.em else tr("labels only"),
            tr("prior {share:.2g}", share=prior[0] / sum(prior)) if prior else tr("own prior"),
        ]

    def working(self, subject: Subject, spot: Spot) -> list[Item]:
        """Bayes' rule: prior × likelihood / evidence."""
        function = subject.run.function
        model = function.model
        theta = function.theta
        encoding = function.encoding
        assert isinstance(model, Generative)
        names = subject.points.classes
        priors = model.priors(theta)
        posteriors = function.probabilities(spot.x)[:, 0]
        inputs = encoding.inputs(spot.x).clip(-1e100, 1e100)
        densities = model.log_densities(theta, inputs)[:, 0] - np.log(encoding.scaler.scale).sum()
        joints = densities + np.log(priors)
        evidence = float(np.logaddexp.reduce(joints))
        row = 0 if len(joints) == 2 else int(posteriors.argmax())
        rows = [
            [
                Cell([class_name(names, k, 10)]),
                Cell([number(p)]),
                Cell([exp_of(d)]),
                Cell([exp_of(j)], share, k),
            ]
            for k, p, d, j, share in zip(encoding.classes, priors, densities, joints, posteriors, strict=True)
        ]
        name = class_name(names, encoding.classes[row])
        return [
            None,
            Table(("", tr("prior"), "P(x | C)", tr_as("of a multiplication", "product")), rows),
            worded(tr("evidence = their sum = {value}"), value=exp_of(evidence)),
            line(
                "P(",
                name,
                " | x) = ",
                exp_of(joints[row]),
                " / ",
                exp_of(evidence),
                " = ",
                fine(posteriors[row]),
            ),
        ]

    def update(self, subject: Subject) -> list[Item]:
        return [*_EM] if subject.run.setup.model.steps else super().update(subject)

    def notes(self, run: RunState) -> Iterator[Note]:
        model = run.setup.model
        assert isinstance(model, Generative)
        if not (run.now and run.measure):
            return
        if model.prior and len(model.prior) != len(run.function.encoding.classes):
            text = tr("The given priors do not fit these classes, so their shares are used.")
            yield Note("unfit priors", text, Remedy(tr("Drop them"), "model", {"prior": ()}))
        yield from self.on_estimates(run)
        if not model.prior:  # or they may be why it does badly
            yield from super().notes(run)

    def on_estimates(self, run: RunState) -> Iterator[Note]:
        yield from ()

    def density_parameters(self, script: Script) -> dict[str, Floats]:
        """Where EM starts, as `log_densities` takes them and as `fit` gives them after the priors."""
        raise NotImplementedError

    def after_fit(self, script: Script) -> Sequence[str]:
        return ()

    def script(self, script: Script) -> None:
        model = script.run.setup.model
        assert isinstance(model, Generative)
        functions = self.functions(script)
        start = self.density_parameters(script)
        fit = (
            f"prior, {', '.join(start)} = {script.call(functions['fit'], 'X', 'shares' if model.em else 'Y')}"
        )
        joint = f"z = np.log(prior) + {script.call(functions['log_densities'], *start, 'X')}"
        if model.em:
            for name, value in ({"prior": model.shares(script.theta)} | start).items():
                script.set(name, value)
            script.repeat(joint, f"shares = {script.call(share_out, 'z', 'Y')}", fit, *self.after_fit(script))
        else:
            script.add(fit, *self.after_fit(script))
        if len(model.prior) == len(script.design.encoding.classes):
            script.set("prior", model.priors(script.theta), "from elsewhere")
        script.evaluate(
            "np.sum(surprise * Y) / max(1, Y.sum())",
            script.classified("f[:, 0]" if script.two_classes else "f"),
            joint,
            f"f = {script.call(softmax, 'z')}  # Bayes' rule",
            "surprise = np.logaddexp.reduce(z, axis=1, keepdims=True) - z  # −ln f",
        )
