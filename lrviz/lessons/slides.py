"""What a lesson is made of."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from lrviz.language import mapped, tr
from lrviz.lessons.claims import Claim
from lrviz.limits import MAX_DERIVATION, InputError
from lrviz.scene.scene import Scene
from lrviz.session.frame import Frame

FULL_STOPS = ".。"


class SlideError(InputError):
    """A mistake in a lesson, with the slide and the key where it stands."""

    def __init__(self, slide: int, key: str, problem: object) -> None:
        clause = mapped(str.rstrip, str(problem), FULL_STOPS)
        # Translators: a key is a name in a lesson's file, such as “heading”.
        super().__init__(
            tr("Slide {number}, key “{key}”: {problem}.", number=slide + 1, key=key, problem=clause)
        )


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


Box = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of a page."""


class Deck(NamedTuple):
    """A PDF, as it was when it was looked at."""

    path: Path
    sizes: tuple[tuple[float, float], ...]
    """Of its pages as they are seen, in points."""
    stamp: tuple[int, int]
    """When it was saved, and its length."""
    with_notes: bool = True
    """Whether a page of double width has the speaker's notes on its right half, as Beamer makes it."""

    def has_notes(self, page: int) -> bool:
        width, height = self.sizes[page]
        return self.with_notes and width >= 2.6 * height

    def size_of(self, page: int) -> tuple[float, float]:
        """Of what the room sees."""
        width, height = self.sizes[page]
        return width / (1 + self.has_notes(page)), height


class Trouble(NamedTuple):
    """Why a slide's deck or picture cannot be shown."""

    key: str
    sentence: str
    outside: bool = False
    """Whether the file is only outside the lesson's folder, which the user may allow."""


class Line(NamedTuple):
    """Of a derivation."""

    latex: str
    why: str


@dataclass(frozen=True)
class Slide:
    heading: str
    formula: str
    ask: str
    try_it: str
    scene: Scene | None
    """What it starts from; None goes on from the slide before."""
    beats: tuple[Beat, ...]
    live: bool = True
    """Whether it shows its scene."""
    is_title: bool = False
    bullets: tuple[str, ...] = ()
    derivation: tuple[Line, ...] = ()
    picture: Path | None = None
    page: int | None = None
    """Of the deck, from 0."""
    box: Box | None = None
    notes: str = ""
    trouble: Trouble | None = None

    @property
    def name(self) -> str:
        return self.heading or ("" if self.page is None else tr("Page {number}", number=self.page + 1))

    @property
    def has_aside(self) -> bool:
        """Whether something other than the scene stands under its heading."""
        return self.page is None and bool(
            self.bullets or self.derivation or self.picture or self.trouble or not self.live
        )

    @property
    def has_words(self) -> bool:
        return bool(self.ask or self.try_it or self.formula or any(beat.text for beat in self.beats))


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    cover: int
    """The slide that the gallery shows."""
    slides: tuple[Slide, ...]
    ask_label: str
    try_label: str
    path: Path
    """Its file; for a deck alone, the one that it would be saved as."""
    text: str
    """As TOML."""
    deck: Deck | None = None
    news: tuple[str, ...] = ()
    """What has changed with the deck."""
    confined: bool = True
    """Whether its tables must be in its folder, as they need not in format 1."""

    @cached_property
    def beats(self) -> list[Beat]:
        return [beat for slide in self.slides for beat in slide.beats]

    def index_of(self, slide: int, *, revealed: bool) -> int:
        """The index among `beats` of a slide's first or last one."""
        if not 0 <= slide < len(self.slides):
            raise InputError(
                tr(
                    "There is no slide {number}: this lesson has {total}.",
                    number=slide + 1,
                    total=len(self.slides),
                )
            )
        before = sum(len(each.beats) for each in self.slides[:slide])
        return before + revealed * (len(self.slides[slide].beats) - 1)

    def index_near(self, slide: int, *, revealed: bool) -> int:
        """For a slide that may have gone since: past the end is the last."""
        return self.index_of(min(slide, len(self.slides) - 1), revealed=revealed)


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
    lines: int = MAX_DERIVATION
    """How many of a derivation are on show."""

    @property
    def slide(self) -> Slide:
        return self.lesson.slides[self.beat.slide]
