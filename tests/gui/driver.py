"""Uses the real window as a person does. Only the clock is the test's own, so that nothing is timed."""

import math
import warnings

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QMenu, QPushButton, QWidget

from lrviz.cli.window import start_from
from lrviz.families import FAMILIES
from lrviz.gui.app import opened
from lrviz.gui.panels.models import Form
from lrviz.gui.scaling import scale_of
from lrviz.gui.task import Task
from lrviz.training.state import Status

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


class Driver:
    patience = math.inf
    """The real seconds that `wait` gives to the work that falls due at one moment."""

    def __init__(self, arguments, size):
        self.window = opened(start_from(arguments))
        self.player = self.window.player
        self.window.resize(*size)
        self.window.show()
        self.finish()

    @property
    def slide_screen(self):
        return self.window.presenter.slide_screen

    @property
    def plane(self):
        return self.slide_screen.stage.plane if self.slide_screen else self.window.plane

    @property
    def console(self):
        return self.window.presenter.console

    def find(self, *what):
        return [found for top in (self.window, self.console) if top for found in top.findChildren(*what)]

    def in_window(self, widget, at):
        return widget.window(), widget.mapTo(widget.window(), at)

    def activate(self):
        self.window.activateWindow()
        QApplication.processEvents()
        assert QTest.qWaitForWindowActive(self.window)

    @property
    def frame(self):
        return self.player.frame

    @property
    def step(self):
        return self.frame.run.now.step

    @property
    def places(self):
        return [tuple(place) for place in self.frame.points.x.T.tolist()]

    def wait(self, seconds=0.5):
        """Let this much pass on the workspace's clock, and finish all the work that falls due.

        A window at rest is not redrawn, so an action that forgets to show its result is found out.
        """
        if self.player.running or self.player.workspace.busy:
            for _ in range(round(20 * seconds)):
                self.player.workspace.advance(0.05, self.patience)
            self.player.workspace.advance(0, self.patience)
            self.player.refresh()
            self.player.stop()
        QApplication.processEvents()

    def widget(self, name):
        [found] = [widget for widget in self.find(QWidget, name) if widget.isVisible()]
        return found

    def text(self, name):
        return self.widget(name).text()

    def _mouse(self, act, widget, at, button=LEFT):
        """Through the window, so that focus and hit-testing are real."""
        top, at = self.in_window(widget, at)
        act(top.windowHandle(), button, Qt.KeyboardModifier.NoModifier, at)

    def press(self, name, share=0.5):
        """Click a control, this far along its width."""
        widget = self.widget(name)
        assert widget.isEnabled()
        at = QPoint(round(share * (widget.width() - 1)), widget.height() // 2)
        self._mouse(QTest.mouseClick, widget, at)
        self.wait(0)

    def model(self, name):
        if FAMILIES[name].main:
            self.press(f"model-{name}")
        else:
            self.press("model-more")
            menu = QApplication.activePopupWidget()
            [action] = [action for action in menu.actions() if action.text() == FAMILIES[name].title]
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
            self.finish()

    def hover(self, x, y):
        QTest.mouseMove(self.window.windowHandle(), self.in_window(self.plane, self.pixel(x, y))[1])
        self.wait(0)

    def key(self, *keys):
        for key in keys:
            target = QApplication.focusWidget() or self.window
            QTest.keySequence(target, QKeySequence(key))
            self.wait(0)

    def fill(self, name, text, finish="Return"):
        self.press(name)
        self.key("Ctrl+A", "Backspace")
        QTest.keyClicks(QApplication.focusWidget(), text)
        if finish:
            self.key(finish)

    def settings(self, *kinds):
        """The model's controls of these kinds, also those under Advanced."""
        [form] = [each for each in self.find(Form) if each.isVisible()]
        return [control for kind in kinds for control in form.findChildren(kind)]

    def fill_unseen(self, field, text):
        field.setText(text)
        field.setModified(True)
        field.finish()
        self.wait(0)

    def choose(self, name, text):
        box = self.widget(name)
        self.press(name)
        view = box.view()
        QTest.keyClick(view, Qt.Key.Key_Home)
        for _ in range(box.findText(text)):
            QTest.keyClick(view, Qt.Key.Key_Down)
        QTest.keyClick(view, Qt.Key.Key_Return)
        self.finish()

    def menu(self, *titles):
        """Click through the menu bar."""
        holder = self.window.menuBar()
        for title in titles:
            [action] = [a for a in holder.actions() if a.text().replace("&", "") == title and a.isVisible()]
            assert action.isEnabled()
            QTest.mouseClick(holder, LEFT, pos=holder.actionGeometry(action).center())
            inner = QMenu.menuInAction(action)
            if inner and not inner.isVisible():  # a submenu opens only after a delay
                QTest.keyClick(holder, Qt.Key.Key_Right)
            holder = inner
        self.wait(0)
        if not (QApplication.activePopupWidget() or QApplication.activeModalWidget()):
            self.activate()

    def dialog(self):
        """The open one; or the one that it has opened."""
        shown = [dialog for dialog in self.find(QDialog) if dialog.isVisible()]
        [dialog] = [dialog for dialog in shown if dialog not in map(QDialog.parent, shown)]
        return dialog

    def answer(self, text):
        """Type into the open dialog, and press Enter."""
        field = self.dialog().findChild(QLineEdit, "fileNameEdit") or self.dialog().findChild(QLineEdit)
        field.setText(str(text))
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.finish()

    def reply(self, text):
        """Click a button of the open dialog."""
        [button] = [b for b in self.dialog().findChildren(QPushButton) if b.text().replace("&", "") == text]
        QTest.mouseClick(button, LEFT)
        self.finish()

    def lag(self, monkeypatch):
        """As on a huge set: paint each edit before the first pass over the points has ended."""
        publish = self.player._publish

        def publish_and_paint(**how):
            publish(**how)
            if any(run.status is Status.WAITING for run in self.frame.runs):
                (self.slide_screen or self.window).repaint()

        monkeypatch.setattr("lrviz.gui.player._SLICE", 0)
        monkeypatch.setattr(self.player, "_publish", publish_and_paint)

    def hold(self, on=True):
        """Let no slide, import or export get any further, until `finish`."""
        for task in self.find(Task):
            task._timer.blockSignals(on)

    def finish(self):
        """Let every import and export run to its end."""
        self.hold(False)
        QApplication.processEvents()
        while any(task.running for task in self.find(Task)):
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # as the application's own loop does
        self.wait(0)
        if self.window.isVisible() and not QApplication.activeModalWidget():
            self.activate()

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        rest = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
        with warnings.catch_warnings(action="ignore"):  # the oldest Qt has only this deprecated form
            QApplication.sendEvent(self.window, QDragEnterEvent(QPoint(500, 300), *rest))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(500, 300), *rest))

    def pixel(self, x, y):
        return (self.plane.mapping.pixel(x, y) * scale_of(self.plane)).toPoint()

    def click(self, x, y, button=LEFT):
        self._mouse(QTest.mouseClick, self.plane, self.pixel(x, y), button)
        self.wait(0)

    def drag(self, *places, release=True):
        self.drag_pixels(*(self.pixel(*place) for place in places), release=release)

    def drag_pixels(self, first, *rest, widget=None, release=True):
        widget = widget or self.plane
        self._mouse(QTest.mousePress, widget, first)
        for at in rest:
            top, at = self.in_window(widget, at)
            QTest.mouseMove(top.windowHandle(), at)
            self.wait(0)
        if release:
            self._mouse(QTest.mouseRelease, widget, rest[-1])
        self.wait(0)

    def wheel(self, x, y, notches, modifier=Qt.KeyboardModifier.ControlModifier):
        at, phase = QPointF(self.pixel(x, y)), Qt.ScrollPhase.NoScrollPhase
        turn = QPoint(0, 120 * notches)
        event = QWheelEvent(
            at, self.plane.mapToGlobal(at), QPoint(), turn, Qt.MouseButton.NoButton, modifier, phase, False
        )
        QApplication.sendEvent(self.plane.viewport(), event)
        self.wait(0)

    def colour(self, x, y, offset=(0, 0)):
        return self.plane.grab().toImage().pixelColor(self.pixel(x, y) + QPoint(*offset))

    def picture(self, name="plane"):
        return self.widget(name).grab().toImage()

    def marks(self, view, index=0):
        """Those that a plot of this view has on show."""
        return {name: mark for name, (mark, _) in self.widget(f"{view}-view").plots[index].shown.items()}

    def pixel_in(self, view, place, index=0):
        widget = self.widget(f"{view}-view")
        return (widget.figures[index].viewport.pixel(*place) * scale_of(widget)).toPoint()

    def drag_in(self, view, *places, index=0):
        """Through these places of its data; or a click on one."""
        pixels = [self.pixel_in(view, place, index) for place in places]
        self.drag_pixels(pixels[0], *pixels[1:] or pixels, widget=self.widget(f"{view}-view"))
