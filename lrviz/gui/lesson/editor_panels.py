"""What stands round a slide while it is edited: the bar of buttons, and the strip of thumbnails."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QListView, QMenu, QPushButton, QWidget

from lrviz.families.catalogue import PLOTS, view_applies
from lrviz.files import lesson_edits
from lrviz.files.drafts import Entry
from lrviz.files.lessons import built_in, read_lesson
from lrviz.gui.commands import Commands
from lrviz.gui.guard import guarded
from lrviz.gui.lesson.editor import Editor
from lrviz.gui.lesson.presenter import Presenter
from lrviz.gui.lesson.thumbnails import Slides, Thumbnail
from lrviz.gui.player import Player
from lrviz.gui.saying import say
from lrviz.gui.widgets import (
    action_button,
    add_choice,
    add_entry,
    attach_menu,
    button,
    column,
    menu_text,
    named,
    row,
    styled,
)
from lrviz.language import tr, tr_as
from lrviz.lessons.differences import claims_on
from lrviz.lessons.rehearsal import Rehearsal
from lrviz.session.workspace import Workspace, settled
from lrviz.slices import completed

_THUMBNAIL = QSize(128, 72)
_NEW_SLIDES: dict[str, dict[str, Any]] = {
    tr("A title"): {"heading": "A title", "layout": "title"},
    tr("Text and bullets"): {"heading": "A heading", "bullets": ["A first point"]},
    tr("A derivation"): {
        "heading": "A derivation",
        "derivation": [{"line": r"z = w \cdot x + b", "why": "the score"}],
    },
}
"""What goes into the lesson's file is English in every language."""


def _menu_button(text: str, name: str, tip: str, menu: QMenu) -> QPushButton:
    made = button(" " + text + "     ", name, "menu", tip)
    attach_menu(made, menu)
    return made


class AddMenu(QMenu):
    def __init__(self, editor: Editor, parent: QWidget) -> None:
        super().__init__(parent)
        say(self, title=tr("Add a sli&de"))
        self._editor = editor
        add_entry(self, tr("A live slide"), editor.add_live)
        for title, keys in _NEW_SLIDES.items():
            add_entry(self, title, partial(self._add_new, keys))
        add_entry(self, tr("A picture…"), partial(editor.ask_for_picture, new_slide=True))
        self._course = say(self.addMenu(""), title=tr("From the course"))
        self._course.aboutToShow.connect(self._list_course)

    def _add_new(self, keys: dict[str, Any]) -> None:
        self._editor.add(Entry().changed(**keys))

    def _list_course(self) -> None:
        for path in built_in().values() if self._course.isEmpty() else ():
            rehearsal = Rehearsal(read_lesson(path))
            menu = say(self._course.addMenu(""), title=menu_text(rehearsal.lesson.title))
            for at, slide in enumerate(rehearsal.lesson.slides):
                add_entry(menu, menu_text(slide.heading), partial(self._copy, rehearsal, at))

    def _copy(self, rehearsal: Rehearsal, slide: int) -> None:
        self._editor.add(lesson_edits.entry_of(rehearsal, slide))


class EditorBar(QWidget):
    def __init__(self, editor: Editor, presenter: Presenter, player: Player, commands: Commands) -> None:
        super().__init__()
        self._editor = editor
        self._presenter = presenter
        self._player = player
        self._shows = say(QMenu(self), title=tr("The slide &shows"))
        self._claims = say(QMenu(self), title=tr("&Claims"))
        self._shows.aboutToShow.connect(self._list_views)
        self._claims.aboutToShow.connect(self._list_claims)
        self.menus = self._shows, self._claims
        buttons = {
            "workbench": (tr("Set up the plane"), tr("Show all the controls, or the slide again")),
            "keep-as-slide": (tr("Keep as this slide"), tr("The slide will open on the scene as it is now")),
            "keep-as-reveal": (tr("Keep as the reveal"), tr("The next press will change and run it to this")),
            "save": (tr("Save"), tr("Save the lesson")),
            "edit-lesson": (tr("Done"), tr("Stop editing")),
        }
        made = {name: button(text, f"editor-{name}", "plain", tip) for name, (text, tip) in buttons.items()}
        for name, each in made.items():
            each.clicked.connect(commands[name].trigger)
        self._workbench, *keeping, save, done = made.values()
        shows = _menu_button(
            tr_as("what a slide shows", "Shows"),
            "editor-shows",
            tr("Choose the plane, or a view"),
            self._shows,
        )
        claims = _menu_button(
            tr("Claims"), "editor-claims", tr("Facts that “lrviz check” will hold the slide to"), self._claims
        )
        self._for_live = [self._workbench, *keeping, shows, claims]
        undoing = (action_button(commands[name]) for name in ("undo-edit", "redo-edit"))
        self.setLayout(row(*self._for_live, None, *undoing, save, done, spacing=4))
        self._keeping = keeping
        presenter.arranged.connect(self._show)
        player.changed.connect(self._mark_unkept)
        self.hide()

    def _show(self) -> None:
        up = self._presenter.navigator.up
        self.setVisible(self._editor.on)
        say(
            self._workbench,
            text=tr("Back to the slide") if self._presenter.at_workbench else tr("Set up the plane"),
        )
        for each in self._for_live:
            each.setEnabled(
                bool(up and up.slide.live) or (each is self._workbench and self._presenter.at_workbench)
            )

    def _mark_unkept(self) -> None:
        for each in self._keeping:
            styled(each, "urgent" if self._editor.unkept else "plain")

    def _list_views(self) -> None:
        up = self._presenter.navigator.up
        self._shows.clear()
        if not (up and up.slide.live):
            return
        staging = up.staging
        stage = self._editor.stage
        views = staging.views if staging.views is not None else self._player.frame.scene.show.views
        add_choice(
            self._shows,
            tr("The plane"),
            partial(stage, plane=not (staging.plane and views)),
            ticked=staging.plane or not views,
        )
        add_choice(
            self._shows,
            tr("Its formula"),
            partial(stage, function=not staging.function),
            ticked=staging.function,
        )
        self._shows.addSeparator()
        add_choice(self._shows, tr("No view"), partial(stage, views=(), plane=True), ticked=not views)
        for name in (name for name in PLOTS if view_applies(name, self._player.frame.setup)):
            add_choice(self._shows, PLOTS[name], partial(stage, views=(name,)), ticked=name in views)
        if up.slide.box:
            self._shows.addSeparator()
            add_entry(self._shows, tr("Nothing live: remove the box"), partial(self._editor.set_box, None))

    def _list_claims(self) -> None:
        """Of the slide as it is kept, whatever has been tried on it since."""
        up = self._presenter.navigator.up
        self._claims.clear()
        if not (up and up.slide.live and self._presenter.navigator.stay()):
            return
        visit = self._editor.visit
        scene = completed(visit.rehearsal.moment(visit.index)).scene
        made = [claim.text for claim in up.beat.claims]
        offered = claims_on(completed(settled(Workspace(scene, for_views=False))).frame())
        for claim in dict.fromkeys([*made, *offered]):
            add_choice(self._claims, claim, partial(self._editor.toggle_claim, claim), ticked=claim in made)


class SlideStrip(QWidget):
    """A click goes to a slide, and a drag moves it."""

    def __init__(self, editor: Editor, presenter: Presenter, commands: Commands) -> None:
        super().__init__()
        self._editor = editor
        self._presenter = presenter
        self._held = -1
        self._slides = Slides(_THUMBNAIL * 2, self)
        view = self._list = named(QListView(), "slides", tr("The slides; drag one to move it"))
        view.setModel(self._slides)
        view.setItemDelegate(Thumbnail(_THUMBNAIL, 12, view))
        view.setUniformItemSizes(True)
        view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.viewport().installEventFilter(self)
        self.add_menu = AddMenu(editor, self)
        add = _menu_button(
            tr_as("a slide", "Add"), "editor-add", tr("Add a slide after this one"), self.add_menu
        )
        others = (action_button(commands[name]) for name in ("duplicate-slide", "delete-slide"))
        self.setLayout(column(row(add, *others, spacing=0, stretched=add), view, spacing=4, stretched=view))
        self.setFixedWidth(_THUMBNAIL.width() + 26)
        presenter.arranged.connect(self._show)
        self.hide()

    def _show(self) -> None:
        self.setVisible(self._editor.on and not self._presenter.at_workbench)
        if self._editor.on:
            self._slides.show_lesson(self._editor.visit.rehearsal)
            self._list.setCurrentIndex(self._slides.index(self._editor.visit.slide))

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While the button is down, the list's own selection follows the pointer, and shows the new place."""
        if not isinstance(event, QMouseEvent):
            return False
        if event.type() == QEvent.Type.MouseButtonPress:
            self._held = self._list.indexAt(event.position().toPoint()).row()
            if self._presenter.slide_screen:  # or a field would keep the keys, and Undo with them
                self._presenter.slide_screen.setFocus()
            if not self._editor.flush():
                self._held = -1
            if self._held >= 0:
                self._presenter.navigator.go_to(self._held)
        elif event.type() == QEvent.Type.MouseButtonRelease:
            steps = (self._list.currentIndex().row() - self._held) * (self._held >= 0)
            self._held = -1
            if steps:
                self._editor.move(steps)
            self._show()  # the turn or the move may have been refused
        return False
