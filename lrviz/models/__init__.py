"""The models, one a file. To add one, write its file and name it here."""

from lrviz.models.base import Model
from lrviz.models.cascade import Cascade
from lrviz.models.crf import Crf
from lrviz.models.gaussian import Gaussian
from lrviz.models.hmm import Hmm
from lrviz.models.linear import Linear
from lrviz.models.logistic import Logistic
from lrviz.models.maxent import Maxent
from lrviz.models.naive_bayes import NaiveBayes
from lrviz.models.svm import Svm

MODELS: dict[str, type[Model]] = {
    kind().name: kind for kind in (Logistic, Gaussian, Cascade, Linear, NaiveBayes, Svm, Maxent, Hmm, Crf)
}
