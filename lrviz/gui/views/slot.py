"""A slot: a card that holds one view, whose title is the menu of the views that apply."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QStackedWidget

from lrviz.families import catalogue
from lrviz.gui.drawing.text import elided
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.panels.help import show_manual
from lrviz.gui.player import Player
from lrviz.gui.saying import say
from lrviz.gui.scaling import rescale, scale_of
from lrviz.gui.views import VIEWS
from lrviz.gui.views.base import View
from lrviz.gui.views.plot_view import PlotView, SidePlot
from lrviz.gui.widgets import (
    add_choice,
    add_entry,
    attach_menu,
    button,
    column,
    icon_button,
    menu_text,
    row,
    set_icon,
    styled,
)
from lrviz.language import tr
from lrviz.limits import MAX_SETUPS
from lrviz.scene.scene import Scene
from lrviz.session.frame import Frame


class Slot(QFrame):
    def __init__(self, player: Player, index: int, *, bare: bool = False) -> None:
        """`bare` leaves enlarging to the menu."""
        super().__init__()
        styled(self, "card")
        self._player = player
        self._index = index
        self._watch = Watch()
        self._views: dict[str, View] = {}
        self.menu = say(QMenu(self), title=(tr("&Upper view"), tr("Lo&wer view"))[index])
        self._choices = {
            name: add_choice(self.menu, title, partial(self._pick, name))
            for name, title in catalogue.VIEWS.items()
        }
        self.menu.addSeparator()
        self._pins = {
            pin: add_choice(self.menu, tr("Follow the selected set-up"), partial(self._pin, pin))
            for pin in (None, *range(MAX_SETUPS))
        }
        self.menu.addSeparator()
        self._enlarged = add_choice(self.menu, tr("Enlarged"), self._toggle_size)
        self._fit = add_entry(self.menu, tr("Show all of it"), self._fit_view)
        self.menu.aboutToShow.connect(lambda: self._fit.setVisible(any(plot.zoom for plot in self._plots())))
        add_entry(self.menu, tr("Help on this view"), self._explain)
        self._title = button("", f"slot-{index + 1}", "title", tr("Choose what this slot shows"))
        attach_menu(self._title, self.menu)
        self._size = icon_button(
            "enlarge", f"enlarge-{index + 1}", tr("Enlarge this view, or shrink it again"), "small"
        )
        self._size.clicked.connect(self._toggle_size)
        self._stack = QStackedWidget()
        # No view may resize the plane.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        layout = column(row(self._title, None, self._size), self._stack, spacing=2, stretched=self._stack)
        layout.setContentsMargins(6, 6, 6, 5)
        self.setLayout(layout)
        self._size.setHidden(bare)
        player.changed.connect(self._show)

    def _pick(self, name: str) -> None:
        def edit(scene: Scene) -> Scene:
            own = scene.show.views[self._index]
            other = scene.show.views[1 - self._index]
            views = name, own if other == name and len(scene.setups) == 1 else other
            enlarged = scene.show.enlarged if scene.show.enlarged == self._index else None
            return scene.with_show(views=views[::-1] if self._index else views, enlarged=enlarged)

        self._watch = Watch()  # choosing the same view again has unticked it
        self._player.edit(edit)
        if proxy := self._views[name].focusProxy():
            proxy.setFocus()

    def _plots(self) -> list[SidePlot]:
        view = self._stack.currentWidget()
        return view.plots if isinstance(view, PlotView) else []

    def _fit_view(self) -> None:
        if isinstance(view := self._stack.currentWidget(), PlotView):
            view.fit()

    def _explain(self) -> None:
        name = self._player.frame.scene.show.views[self._index]
        show_manual(self._player.parent(), "views.md", catalogue.VIEWS[name])

    def _toggle_size(self) -> None:
        enlarged = None if self._player.frame.scene.show.enlarged == self._index else self._index
        self._player.edit_show(enlarged=enlarged)

    def _pin(self, pin: int | None) -> None:
        def edit(scene: Scene) -> Scene:
            pins = pin, scene.show.pins[1 - self._index]
            return scene.with_show(pins=pins[::-1] if self._index else pins)

        self._watch = Watch()
        self._player.edit(edit)

    def _fit_title(self) -> None:
        title = elided(self.accessibleName(), self._title.font(), self.width() - 80 * scale_of(self))
        say(self._title, text=" " + menu_text(title))

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_title()

    def _view(self, name: str, frame: Frame) -> View:
        """It is made when it is first shown, and may draw the frame as soon as it has a place."""
        if name not in self._views:
            view = self._views[name] = VIEWS[name](self._player)
            view.frame = frame
            view.setObjectName(f"{name}-view")
            say(view, accessibleName=catalogue.VIEWS[name])
            self._stack.addWidget(view)
            rescale(view)
        return self._views[name]

    def _show(self, frame: Frame) -> None:
        show = frame.scene.show
        name = show.views[self._index]
        pin = show.pins[self._index]
        enlarged = show.enlarged
        names = frame.names if len(frame.runs) > 1 else []
        rivals = frame.scene.setups if pin is None else ()
        frame = frame.about(pin)
        view = self._view(name, frame)
        view.frame = frame
        models = [(each.model, type(each.features), each.features.names) for each in (frame.setup, *rivals)]
        if self._watch.changed(name, enlarged, pin, names, models):
            self._stack.setCurrentWidget(view)
            say(self, accessibleName=catalogue.VIEWS[name] + ("" if pin is None else ": " + names[pin]))
            self._fit_title()
            for other, action in self._choices.items():
                action.setVisible(catalogue.view_applies(other, frame.setup, rivals))
                action.setChecked(other == name)
            for index, action in self._pins.items():
                action.setVisible((index or 0) < len(names))
                action.setChecked(index == pin)
                if index is not None and index < len(names):
                    say(action, text=menu_text(tr("Pin to {setup}", setup=names[index])))
            self._enlarged.setChecked(enlarged == self._index)
            set_icon(self._size, "shrink" if enlarged == self._index else "enlarge", "quiet")
            self.setVisible(enlarged in (None, self._index))
        if self._player.figures_due(self._index + 1, view.keeps_up_to) and self.isVisibleTo(self.window()):
            view.show_frame(frame)
