"""The actions of lessons and of presenting, and the keys that they borrow while a slide is up."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from lrviz.gui import dialogs
from lrviz.gui.commands import Commands
from lrviz.gui.files.document import Document
from lrviz.gui.lesson import adding
from lrviz.gui.lesson.gallery import Gallery
from lrviz.gui.lesson.ink import TOOLS
from lrviz.gui.lesson.overview import Overview
from lrviz.gui.lesson.presenter import Presenter
from lrviz.gui.memo import Watch
from lrviz.gui.player import Player
from lrviz.language import tr, tr_as
from lrviz.session.frame import Frame

_ZOOM = 1.07
_OWN_KEYS = {"next-slide": ["PgDown", "Down"], "previous-slide": ["PgUp", "Up"]}


class LessonCommands(QObject):
    def __init__(
        self, window: QWidget, player: Player, commands: Commands, presenter: Presenter, document: Document
    ) -> None:
        super().__init__(window)
        self._window = window
        self._player = player
        self._commands = commands
        self._presenter = presenter
        self._document = document
        self._lent = Watch()
        self._plane_tool = Watch(words=False)
        self._add_turning()
        self._add_presenting()
        for name in TOOLS:
            self._add_ink(name)
        commands.add("wipe-ink", tr("&Wipe this slide's ink"), presenter.ink.wipe, offered=self._in_lesson)
        self._usual_keys = {name: commands[name].shortcuts() for name in self._loans()}
        presenter.arranged.connect(self._assign_keys)
        player.changed.connect(self._follow)

    def _in_lesson(self, frame: Frame) -> bool:
        return self._presenter.navigator.up is not None

    def _add_turning(self) -> None:
        add = self._commands.add
        presenter = self._presenter
        navigator = presenter.navigator
        in_lesson = partial(add, offered=self._in_lesson)

        def gallery() -> None:
            Gallery(dialogs.host(self._window), navigator.open, navigator.path)

        def overview() -> None:
            Overview(dialogs.host(self._window), navigator)

        def has_box(frame: Frame) -> bool:
            return bool(navigator.up and navigator.up.slide.box)

        def waits(frame: Frame) -> bool:
            return navigator.up is None and navigator.path is not None

        add("lessons", tr("&Lessons…"), gallery, ["L"], "lessons", short=tr("Lessons"), after_words=True)
        in_lesson("next-slide", tr("&Next slide"), partial(presenter.turn, navigator.next), ["PgDown"])
        in_lesson(
            "previous-slide", tr("&Previous slide"), partial(presenter.turn, navigator.previous), ["PgUp"]
        )
        in_lesson("overview", tr("All sli&des"), overview, ["Ctrl+G"], "overview", after_words=True)
        in_lesson(
            "workbench",
            tr("All &controls"),
            partial(presenter.turn, presenter.toggle_workbench),
            ["A"],
            checked=lambda _: presenter.at_workbench,
        )
        in_lesson("reset-slide", tr("Re&set the slide"), navigator.reset, ["Shift+R"])
        in_lesson("keep-slide", tr("Leave, and &keep this scene"), self._keep_scene, after_words=True)
        in_lesson("leave-lesson", tr("L&eave the lesson"), navigator.leave, after_words=True)
        add(
            "enlarge-box",
            tr("Enlar&ge the live part"),
            presenter.toggle_box,
            ["Z"],
            offered=has_box,
            checked=lambda _: presenter.enlarged,
        )
        add("resume-lesson", tr("Back to t&he lesson"), navigator.resume, offered=waits)
        add_slide = partial(adding.ask, self._window, self._player, navigator)
        add("add-slide", tr("&Add this scene to a lesson…"), add_slide, after_words=True)

    def _add_presenting(self) -> None:
        add = self._commands.add
        presenter = self._presenter
        presenting = partial(add, offered=lambda _: presenter.presenting)
        add(
            "present",
            tr("P&resent"),
            presenter.present,
            ["F5", "Shift+F5"],
            "present",
            enabled=lambda _: not presenter.presenting,
        )
        add(
            "rehearse",
            tr("Rehearse with the c&onsole"),
            partial(presenter.present, rehearsing=True),
            offered=self._in_lesson,
        )
        presenting(
            "stop-presenting",
            tr("S&top presenting"),
            presenter.stop_presenting,
            short=tr_as("presenting", "Stop"),
        )
        presenting(
            "blank",
            tr("&Blank the screen"),
            presenter.toggle_blank,
            ["B", "."],
            short=tr_as("the screen", "Blank"),
        )
        add(
            "swap-screens",
            tr("S&wap the screens"),
            presenter.displays.swap,
            short=tr_as("the screens", "Swap"),
            offered=lambda _: presenter.presenting and presenter.displays.desk is not None,
        )
        for name, title, factor in (("larger", tr("Larger"), _ZOOM), ("smaller", tr("S&maller"), 1 / _ZOOM)):
            add(
                name,
                title,
                partial(presenter.enlarge, factor),
                offered=lambda _: presenter.slide_screen is not None,
            )

    def _add_ink(self, name: str) -> None:
        title, key, icon = TOOLS[name]
        presenter = self._presenter

        def pick() -> None:
            presenter.ink.pick(name)
            self._player.refresh()

        def on_stage(frame: Frame) -> bool:
            return presenter.slide_screen is not None

        self._commands.add(
            name, title, pick, [key], icon, offered=on_stage, checked=lambda _: presenter.ink.tool == name
        )

    def _keep_scene(self) -> None:
        scene = self._player.workspace.scene

        def adopt() -> None:
            self._presenter.navigator.leave()
            self._document.adopt(scene, None)

        self._document.before_dropping(adopt)

    def _follow(self, frame: Frame) -> None:
        """Taking a tool of the plane puts the pen down."""
        self._assign_keys()
        tool = self._player.mouse.tool
        if self._plane_tool.changed(tool) and tool != "point" and self._presenter.ink.tool:
            self._presenter.ink.pick(None)

    def _loans(self) -> dict[str, tuple[str, bool]]:
        """Actions whose keys go to another action, and whether they do now."""
        presenter = self._presenter
        up = presenter.navigator.up
        clicking = up is not None and (presenter.presenting or not up.slide.live)
        on_stage = presenter.slide_screen is not None
        # In the editor, Undo first takes back what was done to the plane.
        editing = up is not None and presenter.navigator.editing
        return {
            "undo": ("undo-edit", editing and not self._player.frame.can_undo),
            "redo": ("redo-edit", editing and not self._player.frame.can_redo),
            "forward": ("next-slide", clicking),
            "back": ("previous-slide", clicking),
            "unpin": ("stop-presenting", presenter.presenting),
            "zoom-in": ("larger", on_stage),
            "zoom-out": ("smaller", on_stage),
        }

    def _assign_keys(self) -> None:
        loans = self._loans()
        for lender, (borrower, lent) in loans.items() if self._lent.changed(loans) else ():
            keys = self._usual_keys[lender]
            its_own = [*map(QKeySequence, _OWN_KEYS.get(borrower, [])[: 1 + lent])]
            self._commands[lender].setShortcuts([] if lent else keys)
            self._commands[borrower].setShortcuts(its_own + keys * lent)
