"""Which screen the room sees, and which has the console."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QRect, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QMenu, QWidget

from lrviz.gui import dialogs, keyboards
from lrviz.gui.saying import say
from lrviz.gui.widgets import add_choice, menu_text
from lrviz.language import tr

_SETTLING_MS = 300  # a projector that is plugged in changes its size a few times
_SLIDING_MS = 1000  # macOS slides a window out of the full screen, and ignores a move until that ends


def fill_screen(window: QWidget, screen: QScreen) -> None:
    if (
        screen is not window.screen()
        or not window.isVisible()
        or not screen.geometry().contains(window.geometry().center())
    ):
        window.showNormal()
        window.setScreen(screen)
        window.move(screen.geometry().topLeft())
    window.showFullScreen()


class Displays(QObject):
    chosen = Signal()
    changed = Signal()
    """A screen has come or gone."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._framed: tuple[QRect, bool] | None = None
        """The window's place before it filled a screen, and whether it was maximised."""
        self.for_lesson = False
        # Translators: a menu of screens.
        self.menu = say(QMenu(window), title=tr("Present &on"))
        self.menu.aboutToShow.connect(self._list)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._settling.timeout.connect(self.changed)
        self._sliding = QTimer(self, singleShot=True, interval=_SLIDING_MS)
        self._sliding.timeout.connect(self._arrive)
        self._afterwards: Callable[[], object] = self.fill_the_room
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        for signal in (application.screenAdded, application.screenRemoved, application.primaryScreenChanged):
            signal.connect(self._soon)

    def _soon(self) -> None:
        self._settling.start()

    @staticmethod
    def screens() -> list[QScreen]:
        """The primary one first. Mirrored screens are one, or the room would see the console."""
        places: dict[tuple[int, int], QScreen] = {}
        for screen in QGuiApplication.screens():
            places.setdefault((screen.geometry().x(), screen.geometry().y()), screen)
        return [*places.values()]

    @property
    def room(self) -> QScreen:
        """The one that was chosen, if it is plugged in. Else a lesson takes the second, if there is one."""
        name = dialogs.settings().value("display", "", type=str)
        screens = self.screens()
        usual = screens[:2][-1] if self.for_lesson else self._window.screen()
        return next((each for each in screens if name and each.name() == name), usual)

    @property
    def desk(self) -> QScreen | None:
        return next((each for each in self.screens() if each is not self.room), None)

    def _list(self) -> None:
        self.menu.clear()
        for number, screen in enumerate(self.screens(), 1):
            size = screen.size() * screen.devicePixelRatio()
            title = (
                f"{number}  {menu_text(screen.model() or screen.name())}  ({size.width()} × {size.height()})"
            )
            add_choice(self.menu, title, partial(self._choose, screen.name()), ticked=screen is self.room)

    def _choose(self, name: str) -> None:
        if len(self.screens()) > 1:  # or a projector that comes later would get the console
            dialogs.settings().setValue("display", name)
        self.chosen.emit()

    def swap(self) -> None:
        if desk := self.desk:
            self._choose(desk.name())

    def fill_the_room(self) -> None:
        self._framed = self._framed or (self._window.normalGeometry(), self._window.isMaximized())
        if self._window.screen() is self.room and not self._sliding.isActive():
            fill_screen(self._window, self.room)
        else:
            self._once_framed(lambda: fill_screen(self._window, self.room))

    def _once_framed(self, move: Callable[[], object]) -> None:
        self._afterwards = move
        if keyboards.ON_MAC and self._window.isFullScreen():
            self._window.showNormal()
            self._sliding.start()
        elif not self._sliding.isActive():
            move()

    def _arrive(self) -> None:
        self._afterwards()

    def frame_again(self) -> None:
        framed, self._framed = self._framed, None
        if framed:
            self._once_framed(partial(self._put_back, *framed))

    def _put_back(self, place: QRect, maximised: bool) -> None:
        if not any(screen.geometry().intersects(place) for screen in self.screens()):
            place.moveCenter(self.screens()[0].geometry().center())  # its screen has been unplugged
        self._window.showNormal()
        if screen := QGuiApplication.screenAt(place.center()):  # Qt 6.10 would stay on the room's
            self._window.setScreen(screen)
        self._window.setGeometry(place)
        if maximised:
            self._window.showMaximized()
