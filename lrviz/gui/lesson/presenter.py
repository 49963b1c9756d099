"""What the window shows, the workbench or the stage, in a frame or on a whole screen; and the clicker."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QRect
from PySide6.QtGui import QGuiApplication, QKeySequence, QScreen
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget

from lrviz.gui import dialogs, theme
from lrviz.gui.commands import Commands
from lrviz.gui.files.document import Document
from lrviz.gui.lesson import adding, gallery
from lrviz.gui.lesson.navigator import Navigator
from lrviz.gui.lesson.stage import SlideScreen
from lrviz.gui.memo import Watch
from lrviz.gui.player import Notice, Player
from lrviz.gui.widgets import add_choice, menu_text
from lrviz.session.frame import Frame

_ZOOM = 1.07


class Presenter(QObject):
    def __init__(
        self,
        window: QMainWindow,
        pages: QStackedWidget,
        player: Player,
        commands: Commands,
        document: Document,
    ) -> None:
        super().__init__(window)
        self._window = window
        self._pages = pages
        self._player = player
        self._commands = commands
        self.navigator = Navigator(player, self)
        self._look = Watch()
        self.slide_screen: SlideScreen | None = None
        self._framed: tuple[QRect, bool] | None = None
        """The window's place before presenting, and whether it was maximised."""
        self._at_workbench = False
        self._zoom = 1.0
        self.displays = QMenu("Present &on", window)
        self.displays.aboutToShow.connect(self._list_displays)
        self._add_commands(document)
        self._usual_keys = {name: commands[name].shortcuts() for name in self._loans()}
        self.navigator.turned.connect(self._turned)
        player.changed.connect(self._follow_theme)

    @property
    def presenting(self) -> bool:
        return self._framed is not None

    def _add_commands(self, document: Document) -> None:
        add = self._commands.add
        navigator = self.navigator
        player = self._player

        def in_lesson(frame: Frame) -> bool:
            return navigator.up is not None

        def keep() -> None:
            scene = player.workspace.scene

            def adopt() -> None:
                navigator.leave()
                document.adopt(scene, None)

            document.before_dropping(adopt)

        add(
            "lessons",
            "&Lessons…",
            lambda: gallery.Gallery(self._window, navigator.open, navigator.path),
            ["L"],
            "lessons",
            short="Lessons",
        )
        add("next-slide", "&Next slide", partial(self._turn, navigator.next), ["PgDown"], enabled=in_lesson)
        add(
            "previous-slide",
            "&Previous slide",
            partial(self._turn, navigator.previous),
            ["PgUp"],
            enabled=in_lesson,
        )
        add(
            "workbench",
            "All &controls",
            self._toggle_workbench,
            ["A"],
            enabled=in_lesson,
            checked=lambda _: self._at_workbench,
        )
        add("reset-slide", "Re&set the slide", navigator.reset, ["Shift+R"], enabled=in_lesson)
        add(
            "resume-lesson",
            "Back to t&he lesson",
            navigator.resume,
            enabled=lambda _: navigator.up is None and navigator.path is not None,
        )
        add("keep-slide", "Leave, and &keep this scene", keep, enabled=in_lesson)
        add("leave-lesson", "L&eave the lesson", navigator.leave, enabled=in_lesson)
        add("add-slide", "&Add this scene to a lesson…", partial(adding.ask, self._window, player))
        add(
            "present",
            "P&resent",
            self.present,
            ["F5", "Shift+F5"],
            "present",
            enabled=lambda _: not self.presenting,
        )
        add("stop-presenting", "S&top presenting", self.stop_presenting, enabled=lambda _: self.presenting)
        add("blank", "&Blank the screen", self._toggle_blank, ["B", "."], enabled=lambda _: self.presenting)
        for name, title, factor in (("larger", "Lar&ger", _ZOOM), ("smaller", "S&maller", 1 / _ZOOM)):
            add(name, title, partial(self._enlarge, factor), enabled=lambda _: self.slide_screen is not None)

    def _loans(self) -> dict[str, tuple[str, bool]]:
        """Actions whose keys go to another action, and whether they do now."""
        clicking = self.presenting and self.navigator.up is not None
        on_stage = self.slide_screen is not None
        return {
            "forward": ("next-slide", clicking),
            "back": ("previous-slide", clicking),
            "unpin": ("stop-presenting", self.presenting),
            "zoom-in": ("larger", on_stage),
            "zoom-out": ("smaller", on_stage),
        }

    def _assign_keys(self) -> None:
        own = {"next-slide": ["PgDown", "Down"], "previous-slide": ["PgUp", "Up"]}
        for lender, (borrower, lent) in self._loans().items():
            keys = self._usual_keys[lender]
            its_own = [*map(QKeySequence, own.get(borrower, [])[: 1 + lent])]
            self._commands[lender].setShortcuts([] if lent else keys)
            self._commands[borrower].setShortcuts(its_own + keys * lent)

    def _turn(self, act: Callable[[], None]) -> None:
        """A press on a blank screen only brings the slide back."""
        if self.slide_screen and self.slide_screen.blank:
            self.slide_screen.set_blank(False)
        else:
            act()

    def _turned(self) -> None:
        self._at_workbench = False
        self._arrange()
        if self.presenting and self.navigator.waiting:  # the bar that says so is not on the stage
            back = "Back to the lesson", self.navigator.resume
            self._player.notice = Notice(
                "This is outside the lesson, which waits as you left it.", "quiet", (back,)
            )

    def _toggle_workbench(self) -> None:
        self._at_workbench = not self._at_workbench
        self._arrange()
        self._player.refresh()

    def _toggle_blank(self) -> None:
        if self._at_workbench:
            self._toggle_workbench()
        if self.slide_screen:
            self.slide_screen.set_blank(not self.slide_screen.blank)

    def _enlarge(self, factor: float) -> None:
        if self.slide_screen:
            self.slide_screen.enlarge(self.slide_screen.zoom * factor)
            self._zoom = self.slide_screen.zoom

    def _follow_theme(self, frame: Frame) -> None:
        if self._look.changed(theme.current()) and self.slide_screen:
            self._close_slide_screen()
            self._arrange()
            self._player.refresh()

    def _close_slide_screen(self) -> None:
        if self.slide_screen:
            self._pages.removeWidget(self.slide_screen)
            self.slide_screen.deleteLater()
            self.slide_screen = None
            self._pages.setFocus()  # or a field would take it, and the keys with it

    def _arrange(self) -> None:
        if self._at_workbench or not (self.presenting or self.navigator.up):
            self._close_slide_screen()
        else:
            if self.slide_screen is None:
                self.slide_screen = SlideScreen(self._player, self._commands)
                self.slide_screen.zoom = self._zoom
                self.slide_screen.woken.connect(self._toggle_blank)
                self._pages.setCurrentIndex(self._pages.addWidget(self.slide_screen))
            self.slide_screen.stage.put_up(self.navigator.up)
            self.slide_screen.setFocus()
            self.slide_screen.stage.setFocus()
        self._window.menuBar().setVisible(not (self.presenting and self.slide_screen))
        self._assign_keys()
        self._commands.recheck()

    def _list_displays(self) -> None:
        self.displays.clear()
        for number, screen in enumerate(QGuiApplication.screens(), 1):
            size = screen.size() * screen.devicePixelRatio()
            title = (
                f"{number}  {menu_text(screen.model() or screen.name())}  ({size.width()} × {size.height()})"
            )
            present = partial(self._present_on, screen.name())
            add_choice(self.displays, title, present, ticked=screen is self._display())

    def _display(self) -> QScreen:
        """The one that was chosen, if it is plugged in, and else the window's."""
        name = dialogs.settings().value("display", "", type=str)
        return next(
            (each for each in QGuiApplication.screens() if name and each.name() == name),
            self._window.screen(),
        )

    def _present_on(self, name: str) -> None:
        dialogs.settings().setValue("display", name)
        self.present()

    def present(self) -> None:
        window = self._window
        screen = self._display()
        self._framed = self._framed or (window.normalGeometry(), window.isMaximized())
        self._at_workbench = False
        self._arrange()
        if screen is not window.screen():
            window.showNormal()
            window.setScreen(screen)
            window.move(screen.geometry().topLeft())
        window.showFullScreen()
        self._player.refresh()

    def stop_presenting(self) -> None:
        framed = self._framed
        self._framed = None
        if framed is not None:
            self._window.showNormal()
            self._window.setGeometry(framed[0])
            if framed[1]:
                self._window.showMaximized()
        if self.slide_screen:
            self.slide_screen.set_blank(False)
        self._arrange()
        self._player.refresh()
