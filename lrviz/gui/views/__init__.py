"""The views that fill the two slots. To add one, write its file and name it here and in the catalogue."""

from lrviz.gui.views.base import View
from lrviz.gui.views.code import CodeView
from lrviz.gui.views.coefficients import CoefficientsView
from lrviz.gui.views.constraints import ConstraintsView
from lrviz.gui.views.densities import DensitiesView
from lrviz.gui.views.entropy import EntropyView
from lrviz.gui.views.estimates import EstimatesView
from lrviz.gui.views.evaluation import EvaluationView
from lrviz.gui.views.landscape import LandscapeView
from lrviz.gui.views.learning import LearningView
from lrviz.gui.views.lift import LiftView
from lrviz.gui.views.likelihood import LikelihoodView
from lrviz.gui.views.loss import LossView
from lrviz.gui.views.maths import MathsView
from lrviz.gui.views.network import NetworkView
from lrviz.gui.views.point_table import PointTableView
from lrviz.gui.views.sequence import SequenceView
from lrviz.gui.views.sigmoid import SigmoidView
from lrviz.gui.views.slopes import SlopesView
from lrviz.gui.views.space import FlatSpaceView
from lrviz.gui.views.verdicts import VerdictsView
from lrviz.gui.views.weights import WeightsView

VIEWS: dict[str, type[View]] = {
    "loss": LossView,
    "weights": WeightsView,
    "landscape": LandscapeView,
    "sigmoid": SigmoidView,
    "slopes": SlopesView,
    "maths": MathsView,
    "estimates": EstimatesView,
    "densities": DensitiesView,
    "likelihood": LikelihoodView,
    "constraints": ConstraintsView,
    "entropy": EntropyView,
    "sequence": SequenceView,
    "evaluation": EvaluationView,
    "learning": LearningView,
    "space": FlatSpaceView,
    "hidden": FlatSpaceView,
    "lift": LiftView,
    "network": NetworkView,
    "points": PointTableView,
    "coefficients": CoefficientsView,
    "code": CodeView,
    "verdicts": VerdictsView,
}
