"""A slide's keys, read and checked. Every mistake is collected, and its key left out."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from lrviz.files import slide_scenes
from lrviz.files.drafts import pages_in
from lrviz.files.latex import TooDeep, sides_of, svg_of
from lrviz.files.lesson_files import Outside, check_picture, file_in
from lrviz.language import tr
from lrviz.lessons.changes import EDITS, LOOKS, STAGING, Share, Steps, controls, known
from lrviz.lessons.claims import Claim
from lrviz.lessons.quantities import names_in
from lrviz.lessons.slides import Beat, Deck, Line, Slide, SlideError, Trouble
from lrviz.limits import MAX_DECK_PAGES, MAX_DERIVATION, InputError
from lrviz.scene.configure import option_names, respelled, typed_option
from lrviz.scene.scene import Scene
from lrviz.wording import nearest

MOST_HEADING = 80
MOST_TEXT = 360
_LEAST_BOX = 0.05

Heading, Text = (Annotated[str, Meta(max_length=most)] for most in (MOST_HEADING, MOST_TEXT))


class _Line(msgspec.Struct, forbid_unknown_fields=True):
    line: Annotated[str, Meta(max_length=MOST_TEXT)]
    why: Annotated[str, Meta(max_length=MOST_TEXT)] = ""


CHANGES = STAGING | {"features_formula": str} | {name: key.kind for name, key in (EDITS | LOOKS).items()}
_BEAT = {"text": Text, "claims": tuple[str, ...]} | CHANGES
_REVEAL = _BEAT | {"run": Steps, "scene": str}
NEW_KEYS = {
    "deck_page": int | tuple[int, int],
    "box": tuple[Share, Share, Share, Share],
    "picture": str,
    "notes": Annotated[str, Meta(max_length=10_000)],
    "derivation": list[_Line],
    "bullets": Annotated[tuple[Annotated[str, Meta(max_length=MOST_TEXT)], ...], Meta(max_length=12)],
    "layout": Literal["title", "text"],
}
"""Those that format 2 has added."""
_SLIDE = {"heading": Heading, "formula": Text, "ask": Text, "try": Text, "reveal": dict, "steps": Steps}
_SLIDE |= _BEAT | slide_scenes.KEYS | NEW_KEYS
_BESIDE_THE_SCENE = {"heading", "text", "ask", "try", "claims", "formula", *NEW_KEYS}
"""A mistake in one of these leaves the slide's scene as it is."""
_MEANT = {"question": "ask", "predict": "ask", "learning_rate": "rate", "title": "heading", "slides": "slide"}


def converted(value: Any, key: str, kinds: dict[str, Any]) -> Any:
    if key in option_names() - {"formula"} and key not in kinds and "slide" not in kinds:
        return typed_option(key, value)
    if key not in kinds:
        meant = _MEANT.get(key)
        hint = tr(" (is it “{word}”?)", word=meant) if meant else nearest(key, [*kinds, *option_names()])
        # Translators: the hint is empty, or asks in brackets whether another word was meant.
        raise InputError(tr("there is no such key here{hint}", hint=hint))
    if key == "reveal" and isinstance(value, list):
        # Translators: “one” is a reveal.
        raise InputError(tr("a slide has one, under [slide.reveal] in single brackets"))
    try:
        return msgspec.convert(value, kinds[key])
    except msgspec.ValidationError as error:
        raise InputError(str(error).replace("`", "").replace(" - at $", " at ")) from None


class SlideReader:
    def __init__(
        self, folder: Path, version: int, deck: Deck | Trouble | None, *, trusting: bool, setting: bool
    ) -> None:
        """`setting` has every formula set, which is slow."""
        self._setting = setting
        self._folder = folder
        self._version = version
        self._deck = deck
        self._trusting = trusting
        self.slides: list[Slide] = []
        self.mistakes: list[SlideError] = []
        self.broken = set[int]()
        """The slides whose scenes a mistake leaves unknown."""
        self.outside = False
        """Whether a mistake is a file outside the lesson's folder."""
        self.points = 0
        """Of the sets and tables that its slides name."""
        self._has_scene = False

    @contextmanager
    def _at(self, key: str) -> Iterator[None]:
        """A refusal is blamed on this key, unless it names one already."""
        number = len(self.slides)
        try:
            yield
        except InputError as error:
            self.outside |= isinstance(error, Outside)
            self.mistakes.append(error if isinstance(error, SlideError) else SlideError(number, key, error))
            if key.removeprefix("reveal.") not in _BESIDE_THE_SCENE:
                self.broken.add(number)

    def _refuse(self, key: str, problem: str) -> None:
        with self._at(key):
            raise InputError(problem)

    def _values(self, table: dict[str, Any], kinds: dict[str, Any], prefix: str = "") -> dict[str, Any]:
        values = {}
        for spelled, value in respelled(table).items():
            key = spelled.replace("-", "_")
            with self._at(prefix + spelled):
                values[key] = _checked(key, converted(value, key, kinds), in_reveal=bool(prefix))
        return values

    def read(self, table: dict[str, Any]) -> None:
        """A range of pages adds a slide for each."""
        number = len(self.slides)
        values = self._values(table, _SLIDE)
        refused = "heading" in table and "heading" not in values
        heading, formula, ask, try_it, notes = (
            values.pop(key, "").strip() for key in ("heading", "formula", "ask", "try", "notes")
        )
        pages, box, picture, derivation, bullets, layout = (
            values.pop(key, None)
            for key in ("deck_page", "box", "picture", "derivation", "bullets", "layout")
        )
        written = {key.replace("-", "_") for key in table}
        if not (heading or "deck_page" in written or refused):
            # Translators: “one” is a heading.
            self._refuse("heading", tr("every slide needs one"))
        self._check_page(pages, written)
        source = {key: values.pop(key) for key in slide_scenes.KEYS if key in values}
        reveal = values.pop("reveal", None)
        beats = [_beat(number, values, revealed=False)]
        if reveal is not None:
            beats.append(_beat(number, self._values(reveal, _REVEAL, "reveal."), revealed=True))
        changes = any(beat.change for beat in beats)
        wordy = written & {"deck_page", "picture", "derivation", "bullets", "layout"}
        goes_on = not wordy and (self._has_scene or self._version == 1)
        live = bool(source or changes or box or goes_on)
        if live and (layout or (pages and "box" not in written)):
            self._refuse(
                "layout" if layout else "box",
                tr("a scene needs a box on a page") if pages else tr("this slide shows no scene"),
            )
        scene = self._scene(source) if live else None
        path, trouble = self._picture(picture) if picture else (None, None)
        slide = Slide(
            heading,
            formula,
            ask,
            try_it,
            scene,
            tuple(beats),
            live,
            layout == "title",
            bullets or (),
            derivation or (),
            path,
            box=box,
            notes=notes,
            trouble=trouble,
        )
        self._check_formulas(slide)
        for page in pages or [None]:
            own = tuple(replace(beat, slide=len(self.slides)) for beat in beats)
            self.slides.append(
                replace(slide, beats=own, page=page and page - 1, trouble=self._on_page(page) or trouble)
            )

    def _check_page(self, pages: range | None, written: set[str]) -> None:
        if pages and self._deck is None:
            self._refuse("deck_page", tr("the lesson names no deck at its top"))
        if "box" in written and ("deck_page" not in written or len(pages or ()) > 1):
            self._refuse("box", tr("this goes with one deck_page"))
        for key in sorted(written & {"picture", "derivation", "bullets", "layout"}) if pages else ():
            self._refuse(key, tr("this does not go with deck_page"))

    def _on_page(self, page: int | None) -> Trouble | None:
        deck = self._deck
        if page and isinstance(deck, Deck) and page > len(deck.sizes):
            return Trouble(
                "deck",
                tr(
                    "{file} has no page {number}, only {total}.",
                    file=deck.path.name,
                    number=page,
                    total=len(deck.sizes),
                ),
            )
        return deck if page and isinstance(deck, Trouble) else None

    def _picture(self, name: str) -> tuple[Path | None, Trouble | None]:
        try:
            check_picture(path := file_in(self._folder, name, anywhere=self._trusting))
        except InputError as error:
            return None, Trouble("picture", str(error), isinstance(error, Outside))
        return path, None

    def _scene(self, source: dict[str, Any]) -> Scene | None:
        number = len(self.slides)
        given = [key for key in slide_scenes.SOURCES if key in source]
        first, self._has_scene = not self._has_scene, True
        if len(given) > 1 or (not given and (source or first) and number not in self.broken):
            self._refuse(
                next(iter(given[1:] or source), "data"),
                # Translators: data, points and scene are keys, which are typed as they are.
                tr("a new scene starts from one of data, points and scene"),
            )
        elif given:
            with self._at(given[0]):
                anywhere = self._trusting or self._version == 1
                scene = slide_scenes.scene_of(number, source, self._folder, anywhere=anywhere)
                self.points += len(scene.points) * ("data" in source)
                return scene
        return None

    def _check_formulas(self, slide: Slide) -> None:
        """A lesson of format 1 had no limit, so it shows a formula that is too deep as it is written."""
        formulas = [("formula", slide.formula)]
        formulas += [("derivation", side) for line in slide.derivation for side in sides_of(line.latex)]
        for key, formula in formulas:
            with self._at(key), suppress(*[TooDeep] * (self._version == 1)):
                if formula and self._setting:
                    svg_of(formula)


def _checked(key: str, value: Any, *, in_reveal: bool) -> Any:
    match key:
        case "text" | "ask" | "try":
            names_in(value)
        case "bullets":
            names_in(" ".join(value))
        case "controls":
            known(value, controls(), "control")
        case "claims":
            return tuple(map(Claim.parsed, value))
        case "scene" if in_reveal:
            return slide_scenes.decoded(value)
        case "derivation":
            if len(value) > MAX_DERIVATION:
                raise InputError(tr("this is longer than the limit of {limit} lines", limit=MAX_DERIVATION))
            names_in(" ".join(line.why for line in value))
            return tuple(Line(line.line.strip(), line.why.strip()) for line in value)
        case "box" if min(value[2] - value[0], value[3] - value[1]) < _LEAST_BOX:
            raise InputError(
                tr(
                    "these are its left, top, right and bottom, each pair at least {least} apart",
                    least=_LEAST_BOX,
                )
            )
        case "deck_page":
            if not (pages := pages_in([value, value] if isinstance(value, int) else value)):
                raise InputError(
                    tr(
                        "this is a page, or a first and a last, from 1 to the limit of {limit:,}",
                        limit=MAX_DECK_PAGES,
                    )
                )
            return pages
    return value


def _beat(number: int, change: dict[str, Any], *, revealed: bool) -> Beat:
    if "features_formula" in change:
        change["formula"] = change.pop("features_formula")
    return Beat(number, revealed, " ".join(change.pop("text", "").split()), change, change.pop("claims", ()))
