"""What a lesson is made of."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from lrviz.lessons.claims import Claim
from lrviz.limits import InputError
from lrviz.scene.scene import Scene
from lrviz.session.frame import Frame


class SlideError(InputError):
    """A mistake in a lesson, with the slide and the key where it stands."""

    def __init__(self, slide: int, key: str, problem: object) -> None:
        sentence = str(problem).rstrip(".")
        super().__init__(f"Slide {slide + 1}, key “{key}”: {sentence}.")


@dataclass(frozen=True)
class Beat:
    """What one press brings: a slide as it opens, or its reveal."""

    slide: int
    revealed: bool
    text: str
    change: Mapping[str, Any]
    claims: tuple[Claim, ...]

    def error(self, key: str, problem: object) -> SlideError:
        return SlideError(self.slide, "reveal." * self.revealed + key, problem)


@dataclass(frozen=True)
class Slide:
    heading: str
    formula: str
    ask: str
    try_it: str
    scene: Scene | None
    """What it starts from; None goes on from the slide before."""
    beats: tuple[Beat, ...]


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    cover: int
    """The slide that the gallery shows."""
    slides: tuple[Slide, ...]
    ask_label: str
    try_label: str

    @property
    def beats(self) -> list[Beat]:
        return [beat for slide in self.slides for beat in slide.beats]

    def index_of(self, slide: int, *, revealed: bool) -> int:
        """The index among `beats` of a slide's first or last one."""
        if not 0 <= slide < len(self.slides):
            raise InputError(f"There is no slide {slide + 1}: this lesson has {len(self.slides)}.")
        before = sum(len(each.beats) for each in self.slides[:slide])
        return before + revealed * (len(self.slides[slide].beats) - 1)


@dataclass(frozen=True)
class Staging:
    """What a slide puts on stage beside its scene. It holds until a later slide changes it."""

    views: tuple[str, ...] | None = None
    """None leaves them to the scene."""
    controls: tuple[str, ...] = ()
    plane: bool = True
    function: bool = True
    """Whether the formula with the live weights stands above the plane."""
    figures: bool = True
    """Whether the step, the loss and the points right are shown."""


@dataclass(frozen=True)
class Moment:
    """How things stand when a beat has played."""

    scene: Scene
    staging: Staging
    answer_hidden: bool = False
    """Whether a closed-form model's answer is still hidden."""


class Page(NamedTuple):
    """A beat as it is put up."""

    lesson: Lesson
    beat: Beat
    staging: Staging
    opening: Frame
    """The frame that its slide opens on, whose numbers the question keeps."""
