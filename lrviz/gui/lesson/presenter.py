"""What the window shows, the workbench or the slide, in a frame or on a whole screen; and the console."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from lrviz.gui import dialogs, theme
from lrviz.gui.commands import Commands
from lrviz.gui.lesson.awake import Awake
from lrviz.gui.lesson.console import Console
from lrviz.gui.lesson.deck_view import background_of
from lrviz.gui.lesson.displays import Displays, fill_screen
from lrviz.gui.lesson.ink import Ink, Stroke
from lrviz.gui.lesson.navigator import Navigator
from lrviz.gui.lesson.screen import SlideScreen
from lrviz.gui.memo import Watch
from lrviz.gui.player import Notice, Player
from lrviz.language import tr
from lrviz.session.frame import Frame


class Presenter(QObject):
    arranged = Signal()
    boxed = Signal(object)
    """A box has been dragged out on a page."""

    def __init__(
        self, window: QMainWindow, pages: QStackedWidget, player: Player, commands: Commands
    ) -> None:
        super().__init__(window)
        self._window = window
        self._pages = pages
        self._player = player
        self._commands = commands
        self.navigator = Navigator(player, self)
        self.ink = Ink(self)
        self.displays = Displays(window)
        self.awake = Awake(self)
        self.slide_screen: SlideScreen | None = None
        self.console: Console | None = None
        self.presenting = False
        self.at_workbench = False
        self.enlarged = False
        self._blank = False
        self._enlarged_ink: list[Stroke] = []
        self._rehearsing = False
        self._began = 0.0
        self._zoom = 1.0
        self._look = Watch()
        self._slide = Watch(words=False)
        self.navigator.turned.connect(self._turned)
        self.displays.chosen.connect(self.present)
        self.displays.changed.connect(self._place_windows)
        player.changed.connect(self._follow_theme)

    @property
    def shows_scene(self) -> bool:
        up = self.navigator.up
        return up is None or up.slide.live or self.at_workbench

    @property
    def _screens(self) -> list[SlideScreen]:
        return [each for each in (self.slide_screen, self.console and self.console.slide_screen) if each]

    def turn(self, act: Callable[[], None]) -> None:
        """A press on a blank screen only brings the slide back."""
        if self._blank:
            self.toggle_blank()
        elif self._commands.take_words():
            act()

    def _turned(self) -> None:
        up = self.navigator.up
        visit = self.navigator.visit
        if self._slide.changed(visit, up and up.beat.slide):
            self.enlarged = False
            self._enlarged_ink = []
            self.at_workbench = False
        self.at_workbench &= self.navigator.editing
        self._follow_ink()
        if self.presenting and (up is not None) != self.displays.for_lesson:
            self._place_windows(keep_screen=True)
        self.displays.for_lesson = up is not None
        self.arrange()
        if self.presenting and self.navigator.waiting:  # the bar that says so is not on the stage
            back = tr("Back to the lesson"), self.navigator.resume
            self._player.notice = Notice(
                tr("This is outside the lesson, which waits as you left it."), "quiet", (back,)
            )

    def _follow_ink(self) -> None:
        """A page's ink would mean nothing on its enlarged part, so that has its own."""
        up = self.navigator.up
        visit = self.navigator.visit
        own = visit.ink.setdefault(up.beat.slide, []) if visit and up else []
        self.ink.turn_to(self._enlarged_ink if self.enlarged else own)

    def toggle_workbench(self) -> None:
        self.at_workbench = not self.at_workbench
        self.arrange()
        self._player.refresh()

    def toggle_box(self) -> None:
        self.enlarged = not self.enlarged
        self._follow_ink()
        self.arrange()
        self._player.refresh()

    def toggle_blank(self) -> None:
        self._blank = not self._blank
        self.toggle_workbench() if self.at_workbench else self.arrange()

    def enlarge(self, factor: float) -> None:
        for screen in self._screens:
            screen.enlarge(screen.zoom * factor)
        self._zoom = self._screens[0].zoom

    def _follow_theme(self, frame: Frame) -> None:
        if self._look.changed(theme.chosen()) and self.slide_screen:
            self._close_slide_screen()
            self.arrange()
            self._player.refresh()

    def _close_slide_screen(self) -> None:
        if self.slide_screen:
            self._pages.removeWidget(self.slide_screen)
            self.slide_screen.deleteLater()
            self.slide_screen = None
            self._pages.setFocus()  # or a field would take it, and the keys with it

    def _new_screen(self) -> SlideScreen:
        screen = SlideScreen(self._player, self._commands, self.ink)
        screen.zoom = self._zoom
        screen.woken.connect(self.toggle_blank)
        screen.deck.boxed.connect(self.boxed)
        return screen

    def arrange(self) -> None:
        up = self.navigator.up
        on_stage = not self.at_workbench and bool(self.presenting or up)
        # On a plain page with no controls in sight the colour stays, as changing it takes over a frame.
        bare = self.presenting and self.console is None
        if not (bare and on_stage and up and up.slide.page is not None and not up.slide.live):
            theme.tint(background_of(up) if up and on_stage else None)
        if not on_stage:
            self._close_slide_screen()
        elif self.slide_screen is None:
            self.slide_screen = self._new_screen()
            self._pages.setCurrentIndex(self._pages.addWidget(self.slide_screen))
        for screen in self._screens:
            screen.bare = self.presenting and screen is self.slide_screen
            screen.quiet = screen.bare and self.console is not None
            screen.set_blank(screen.bare and self._blank)
            screen.enlarged = self.enlarged
            screen.deck.takes_boxes = not self.presenting
            screen.stage.with_header = not self.navigator.editing
            screen.put_up(up)
            if not self.navigator.editing:
                screen.setFocus()
        if self.console and up and self.navigator.visit and self.navigator.current:
            self.console.put_up(up, self.navigator.visit.rehearsal, blank=self._blank)
        self._window.menuBar().setVisible(not (self.presenting and self.slide_screen))
        self.arranged.emit()
        self._commands.recheck()

    def present(self, *, rehearsing: bool = False) -> None:
        """To rehearse is to have the console on the one screen."""
        if not self._commands.take_words():
            return
        self._began = self._began if self.presenting else time.monotonic()
        self.presenting = True
        self._rehearsing = rehearsing
        self.at_workbench = False
        if self.navigator.editing and self.navigator.up:
            self.navigator.editing = False
            self.navigator.go_to(self.navigator.up.beat.slide)  # the editor may have had its answer up
        self._player.notice = self.navigator.offer_lesson_beside() if self.navigator.up else None
        self.awake.keep(True)
        self._place_windows()

    def _place_windows(self, *, keep_screen: bool = False) -> None:
        """The talk, its ink and its time go on, whichever screens there are."""
        if not self.presenting:
            return
        lesson = self.navigator.up is not None
        self.displays.for_lesson = lesson
        desk = self.displays.desk if lesson else None
        self._close_console()
        if lesson and (desk or self._rehearsing):
            self.console = Console(self._window, self._new_screen(), self._commands, self._began)
            self.console.closed.connect(self.stop_presenting)
            self.console.frame.take_shape(self.displays.room.size())
        self.arrange()
        if (desk or not self._rehearsing) and (lesson or not keep_screen):
            self.displays.fill_the_room()
        if self.console:
            fill_screen(self.console, desk) if desk else self.console.showMaximized()
            self.console.activateWindow()
            dialogs.hand_over(self._window, self.console)
        self._player.refresh()

    def _close_console(self) -> None:
        console, self.console = self.console, None
        if console:
            self._began = console.began
            dialogs.hand_over(console, self._window)
            console.hide()
            console.deleteLater()

    def stop_presenting(self) -> None:
        self.presenting = self._blank = False
        self.awake.keep(False)
        self.ink.pick(None)
        self._close_console()
        self.displays.frame_again()
        self._window.activateWindow()
        self.arrange()
        self._player.refresh()

    def end(self) -> None:
        self.awake.keep(False)
        self._close_console()
        theme.tint(None)
