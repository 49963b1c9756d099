"""What both monkeys do. An action gives False if it finds nothing to act on, and is then not counted.

Each seed takes 200 actions.
"""

import os

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QHelpEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QListView,
    QMenu,
    QPushButton,
    QToolTip,
)

from lrviz.gui import dialogs
from tests.gui.driver import LEFT, RIGHT

FIRST, LAST = map(int, os.environ.get("MONKEY_SEEDS", "0-3").split("-"))
RESTYLING = "dark", "language-", "notation-"
# These end the program, start another, or open the manual, which has nothing to do with the scene.
_LEFT_OUT = "quit", "edit-code", "manual", "glossary", "keys", "credits", "about"
NAMES = "", "C2", "<b>&x", "{0} %s", "猫", "a very long name for a class, " * 4
_CODE = "import numpy as np\ndef gradient(w, b, X, y): return {}\n"
_GRADIENTS = "w * 0, 0.0", "w * np.nan, 1.0", "None", "1 / 0", "-w, -b", "X.T @ (X @ w + b - y) / len(y), 0.1"
_MIDDLE = Qt.MouseButton.MiddleButton
_PLAIN, _CONTROL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier


class Monkey:
    def __init__(self, app, seed, folder):
        dialogs.settings().setValue("folder", str(folder))  # where it saves, when it agrees to
        app.patience = 0.03  # or it would sit out every run that goes flat out
        self.app = app
        self.folder = folder
        self._hasty = False
        self.random = np.random.default_rng(seed)
        self.commands = {each.objectName(): each for each in app.window.findChildren(QAction)}

    def hurry(self, monkeypatch):
        """Often act again before a slide has arrived, or a file is read or written."""
        monkeypatch.setattr("lrviz.gui.task._SLICE", 0)
        self._hasty = True

    def pick(self, choices):
        return choices[self.random.integers(len(choices))]

    def actions(self, weighted):
        """Do 200 of these (weight, action) pairs, and yield after each."""
        weights, actions = zip(*weighted, strict=True)
        for _ in range(200):
            if self._hasty:
                self.app.hold(self.random.random() < 0.5)
            while self.random.choice(actions, p=np.divide(weights, sum(weights)))() is False:
                pass
            self._close_what_opened()
            if self._hasty and self.random.random() < 0.7:
                self.app.window.activateWindow()  # it may not last: an arriving slide can bring the console
                self.app.wait(0)
            else:
                self.app.finish()
            yield
        self.app.finish()

    def _close_what_opened(self):
        presses = 0
        while shown := [each for each in self.app.find(QDialog) if each.isVisible()]:
            presses += 1
            assert presses < 100, shown
            dialog = QApplication.activeModalWidget() or shown[-1]
            if isinstance(dialog, QInputDialog):
                dialog.setTextValue(self.pick(NAMES))
            elif isinstance(dialog, QFileDialog) and dialog.acceptMode() == dialog.AcceptMode.AcceptSave:
                # A new name, as Qt's question about an old one has an event loop of its own.
                dialog.findChild(QListView, "listView").clearSelection()
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(self.random.integers(10**9)))
            key = self.pick([Qt.Key.Key_Return, Qt.Key.Key_Escape])
            QTest.keyClick(dialog.focusWidget() or dialog, key)
            if presses % 10 == 0:  # another window took the key, and has asked for the dialog to come forward
                QApplication.processEvents()
        while popup := QApplication.activePopupWidget():
            popup.close()

    def trigger_one_of(self, actions):
        """But none that asks for a file."""
        choices = [
            each for each in actions if each.isEnabled() and each.isVisible() and "…" not in each.text()
        ]
        return bool(choices) and self.pick(choices).trigger()

    def command(self, *starts):
        """One whose name starts so."""
        return self.trigger_one_of(each for name, each in self.commands.items() if name.startswith(starts))

    def any_command(self):
        names = [name for name in self.commands if name and not name.startswith((*_LEFT_OUT, *RESTYLING))]
        return self.trigger_one_of(self.commands[name] for name in names)

    def ask(self, *names):
        """By one of these commands, which open a dialog."""
        command = self.commands[self.pick(names)]
        return command.isEnabled() and command.isVisible() and command.trigger()

    def answer_the_note(self, names=("remedy", "other-remedy")):
        buttons = [each for each in self.app.find(QPushButton, self.pick(names)) if each.isVisible()]
        return bool(buttons) and self.pick(buttons).click()

    def run_own_code(self):
        """Or save it again, if it is running."""
        (path := self.folder / "own.py").write_text(_CODE.format(self.pick(_GRADIENTS)))
        self.app.drop(path)
        self.answer_the_note(["remedy"])

    def from_menu(self, menu):
        menu.aboutToShow.emit()
        return self.trigger_one_of(each for each in menu.actions() if not QMenu.menuInAction(each))

    def gesture(self, widget, kind, *, meanwhile=None):
        """With the pointer, on what lies there. A drag may have something else happen in its middle."""
        if not widget.isVisible() or widget.rect().isEmpty():
            return False
        top = widget.window()
        size = widget.width(), widget.height()
        at, *rest = (widget.mapTo(top, QPoint(*self.random.integers(size).tolist())) for _ in range(3))
        if isinstance(top.childAt(at), QComboBox):  # its list would take the rest of the gesture
            return False
        handle, button = top.windowHandle(), self.pick([LEFT, LEFT, LEFT, LEFT, RIGHT, _MIDDLE])
        QTest.mouseMove(handle, at)
        if kind == "hover":
            tip = QHelpEvent(QEvent.Type.ToolTip, (under := top.childAt(at) or top).mapFrom(top, at), at)
            QApplication.sendEvent(under, tip)
            QToolTip.hideText()
        elif kind == "click":
            QTest.mouseClick(handle, button, _PLAIN, at)
        elif kind == "double-click":
            QTest.mouseDClick(handle, button, _PLAIN, at)
        elif kind == "wheel":
            self._turn_the_wheel(top, at)
        elif kind == "drag":
            self._drag(handle, button, at, rest, meanwhile)
        return True

    def anywhere(self, kind):
        return lambda: self.gesture(self.app.console or self.app.window.centralWidget(), kind)

    def _turn_the_wheel(self, top, at):
        turn = QPoint(0, 120 * self.pick([-30, -3, -1, 1, 3, 30]))
        held, phase = self.pick([_PLAIN, _CONTROL, _CONTROL]), Qt.ScrollPhase.NoScrollPhase
        there = QPointF(top.mapToGlobal(at))
        event = QWheelEvent(QPointF(at), there, QPoint(), turn, Qt.MouseButton.NoButton, held, phase, False)
        QApplication.sendEvent(top.windowHandle(), event)

    def _drag(self, handle, button, at, places, meanwhile):
        QTest.mousePress(handle, button, _PLAIN, at)
        QTest.mouseMove(handle, places[0])
        self.app.wait(0)
        if meanwhile:
            meanwhile()
            self._close_what_opened()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if handle not in QApplication.topLevelWindows():  # it was the console's, which is gone
            handle = self.app.window.windowHandle()
        end = QPoint(places[1].x() % handle.width(), places[1].y() % handle.height())  # it may have shrunk
        QTest.mouseMove(handle, end)
        self.app.wait(0)
        QTest.mouseRelease(handle, button, _PLAIN, end)
