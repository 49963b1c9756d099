"""What lrviz refuses, and the error that carries the refusal."""

from lrviz.language import tr

MAX_POINTS = 2_000_000
MAX_CHAIN = 20_000
MAX_FILE_BYTES = 250_000_000
MAX_COLUMNS = 50_000
MAX_KEPT_COLUMNS = 200
MAX_KEPT_CELLS = 20_000_000
MAX_CLASSES = 10
MAX_NUMBER = 1e50
MAX_DEGREE = 8
MAX_LAYERS = 4
MAX_UNITS = 16
MAX_SETUPS = 4
MAX_FORMULAS = 8
MAX_FORMULA_LENGTH = 200
MAX_DECK_PAGES = 2000
MAX_SLIDES = 10_000
MAX_LESSON_POINTS = 4_000_000
MAX_FILM_PIXELS = 3840 * 2160
MAX_PICTURE_PIXELS = 100_000_000
MAX_DERIVATION = 30
MAX_NESTING = 8
PICTURE_SIDES = range(100, 8001)
MAX_CALL_SECONDS = 5
MAX_LOAD_SECONDS = 15

TWO_PREDICTORS = tr(
    "lrviz takes one or two predictors, because it draws them; for more, use R or statsmodels."
)


class InputError(ValueError):
    """Bad input. The message is one sentence for the user, and nothing has been changed."""


class UsageError(InputError):
    """Options that do not go together."""


class CodeError(InputError):
    """The user's own code has failed: a student's file, or a classifier from Python."""

    def __init__(self, sentence: str, line: int | None = None) -> None:
        super().__init__(sentence)
        self.line = line
