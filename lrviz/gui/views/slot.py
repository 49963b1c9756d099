"""A slot: a card that holds one view, whose title is the menu of the views that apply."""

from PySide6.QtWidgets import QFrame, QMenu, QStackedWidget

from lrviz.gui.memo import Watch
from lrviz.gui.player import Player
from lrviz.gui.views import VIEWS
from lrviz.gui.views.base import View
from lrviz.gui.widgets import attach_menu, button, column, icon_button, row, set_icon, styled
from lrviz.scene import catalogue
from lrviz.scene.frame import Frame
from lrviz.scene.scene import Scene


class Slot(QFrame):
    def __init__(self, player: Player, index: int) -> None:
        super().__init__()
        styled(self, "card")
        self._player, self._index, self._watch = player, index, Watch()
        self._views: dict[str, View] = {}
        self.menu = QMenu(("&Upper view", "Lo&wer view")[index], self)
        self._choices = {name: self.menu.addAction(title) for name, title in catalogue.VIEWS.items()}
        for name, action in self._choices.items():
            action.setCheckable(True)
            action.triggered.connect(lambda _=False, name=name: self._pick(name))
        self.menu.addSeparator()
        self._enlarged = self.menu.addAction("Enlarged")
        self._enlarged.setCheckable(True)
        self._enlarged.triggered.connect(self._toggle_size)
        self._title = button("", f"slot-{index + 1}", "title", "Choose what this slot shows")
        attach_menu(self._title, self.menu)
        self._size = icon_button(
            "enlarge", f"enlarge-{index + 1}", "Enlarge this view, or shrink it again", "small"
        )
        self._size.clicked.connect(self._toggle_size)
        self._stack = QStackedWidget()
        layout = column(row(self._title, None, self._size), self._stack, spacing=2, stretched=self._stack)
        layout.setContentsMargins(6, 6, 6, 5)
        self.setLayout(layout)
        player.changed.connect(self._show)

    def _pick(self, name: str) -> None:
        def edit(scene: Scene) -> Scene:
            own, other = scene.show.views[self._index], scene.show.views[1 - self._index]
            views = name, own if other == name else other
            return scene.with_show(views=views[::-1] if self._index else views)

        self._watch = Watch()  # choosing the same view again has unticked it
        self._player.edit(edit)
        if proxy := self._views[name].focusProxy():
            proxy.setFocus()

    def _toggle_size(self) -> None:
        enlarged = None if self._player.frame.scene.show.enlarged == self._index else self._index
        self._player.edit(lambda scene: scene.with_show(enlarged=enlarged))

    def _show(self, frame: Frame) -> None:
        name, enlarged = frame.scene.show.views[self._index], frame.scene.show.enlarged
        if self._watch.changed(name, enlarged, type(frame.setup.model)):
            if name not in self._views:
                view = self._views[name] = VIEWS[name](self._player)
                view.setObjectName(f"{name}-view")
                view.setAccessibleName(catalogue.VIEWS[name])
                self._stack.addWidget(view)
            self._stack.setCurrentWidget(self._views[name])
            self._title.setText(" " + catalogue.VIEWS[name])
            for other, action in self._choices.items():
                action.setVisible(catalogue.view_applies(other, frame.setup))
                action.setChecked(other == name)
            self._enlarged.setChecked(enlarged == self._index)
            set_icon(self._size, "shrink" if enlarged == self._index else "enlarge", "quiet")
            self.setVisible(enlarged in (None, self._index))
        if not self.isHidden():
            self._views[name].show_frame(frame)
