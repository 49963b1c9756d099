"""A lesson in this window: how far the user has been through it, and what they have done to it."""

from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from lrviz.files.disk import fingerprint
from lrviz.files.following import slides_after
from lrviz.files.lessons import built_in, is_deck
from lrviz.gui.lesson.ink import Stroke
from lrviz.lessons.live import SlideState
from lrviz.lessons.rehearsal import Rehearsal
from lrviz.lessons.slides import Lesson, Page


@dataclass(eq=False)
class Visit:
    path: Path
    """What was opened, or was last saved."""
    version: str | None
    rehearsal: Rehearsal
    saved: str
    """Its text when it was."""
    trusting: bool
    """Whether it may read files outside its folder."""
    index: int = 0
    """The beat that is up, or on its way."""
    left: dict[int, tuple[Page, SlideState]] = field(default_factory=dict)
    """The beats that the user has changed."""
    ink: dict[int, list[Stroke]] = field(default_factory=dict)
    """By slide."""
    in_form: int | None = None
    """The slide whose words are in the editor's fields."""
    past: list[tuple[str, int]] = field(default_factory=list)
    """The texts before each edit, with the slide that it was made on; `future` has those undone."""
    future: list[tuple[str, int]] = field(default_factory=list)
    came_from: "Visit | None" = None
    """The lesson at whose end a press led here."""

    @classmethod
    def of(cls, path: Path, lesson: Lesson, *, trusting: bool) -> "Visit":
        return cls(path, fingerprint(path), Rehearsal(lesson), lesson.text, trusting or is_deck(path))

    @property
    def lesson(self) -> Lesson:
        return self.rehearsal.lesson

    @property
    def slide(self) -> int:
        return self.lesson.beats[self.index].slide

    @property
    def shipped(self) -> bool:
        return self.path in built_in().values()

    @property
    def modified(self) -> bool:
        return self.lesson.text != self.saved

    @property
    def bookmark(self) -> str:
        """Its key in the settings."""
        return "slides/" + (
            self.path.stem if self.shipped else sha256(bytes(self.path.resolve())).hexdigest()[:16]
        )

    def take(self, lesson: Lesson) -> dict[int, int]:
        """Returns where each slide has gone. Its ink, its words in the fields and `index` go with it."""
        places = slides_after(self.lesson, lesson)
        self.ink = {places[at]: strokes for at, strokes in self.ink.items() if at in places}
        self.in_form = None if self.in_form is None else places.get(self.in_form)
        beat = self.lesson.beats[self.index]
        self.index = lesson.index_near(places.get(beat.slide, beat.slide), revealed=beat.revealed)
        self.rehearsal = Rehearsal(lesson)
        self.left = {}
        return places

    def take_with_scenes(self, lesson: Lesson) -> None:
        """One that changes no slide's scene, so that each can stay as the user has left it."""
        left = self.left.values()
        places = self.take(lesson)
        for page, state in (each for each in left if each[0].beat.slide in places):
            index = lesson.index_of(places[page.beat.slide], revealed=page.beat.revealed)
            if lesson.beats[index].revealed == page.beat.revealed:
                self.left[index] = page._replace(lesson=lesson, beat=lesson.beats[index]), state
