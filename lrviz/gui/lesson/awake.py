"""Keeping the screen from going to sleep. Each system's promise ends with the process, however that ends."""

import ctypes
import os
import sys

from PySide6.QtCore import QObject, QProcess

from lrviz.language import local, tr_as

_BUS = "lrviz-awake"
_CONTINUOUS = 0x80000000
_DISPLAY_AND_SYSTEM = 0x00000003


class Awake(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.on = False
        self._caffeinate = QProcess(self)

    def keep(self, on: bool) -> None:
        if on != self.on:
            self.on = on
            {"win32": self._on_windows, "darwin": self._on_macos}.get(sys.platform, self._on_linux)()

    def _on_windows(self) -> None:
        flags = ctypes.c_uint32(_CONTINUOUS | _DISPLAY_AND_SYSTEM * self.on)
        getattr(ctypes, "windll").kernel32.SetThreadExecutionState(flags)  # noqa: B009

    def _on_macos(self) -> None:
        if self.on:
            self._caffeinate.start("caffeinate", ["-d", "-w", str(os.getpid())])
        else:
            self._caffeinate.kill()
            self._caffeinate.waitForFinished()

    def _on_linux(self) -> None:
        """The desktop keeps its promise for as long as the connection that asked stays open."""
        from PySide6.QtDBus import QDBusConnection, QDBusMessage

        if not self.on:
            QDBusConnection.disconnectFromBus(_BUS)
        elif "DBUS_SESSION_BUS_ADDRESS" in os.environ:
            service = "org.freedesktop.ScreenSaver"
            message = QDBusMessage.createMethodCall(
                service, "/org/freedesktop/ScreenSaver", service, "Inhibit"
            )
            message.setArguments(["lrviz", local(tr_as("why the screen is kept awake", "Presenting"))])
            QDBusConnection.connectToBus(QDBusConnection.BusType.SessionBus, _BUS).asyncCall(message)
