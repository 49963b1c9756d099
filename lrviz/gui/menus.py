"""The menu bar, which holds every action."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from lrviz.families import FAMILIES, presets
from lrviz.families.catalogue import LAYERS
from lrviz.gui.commands import SPEEDS, Commands
from lrviz.gui.files.exporting import SUBJECTS
from lrviz.gui.lesson.ink import TOOLS as INK_TOOLS
from lrviz.gui.plane.tools import TOOLS
from lrviz.gui.preferences import name_languages
from lrviz.gui.saying import say
from lrviz.gui.widgets import action_button, row, styled
from lrviz.language import codes, tr, tr_as
from lrviz.limits import MAX_CLASSES
from lrviz.notation import NOTATIONS
from lrviz.scene.scene import SCALES


def fill_menus(
    bar: QMenuBar,
    commands: Commands,
    data: QMenu,
    recent: QMenu,
    displays: QMenu,
    editing: Sequence[QMenu],
    slots: Sequence[QMenu],
) -> QMenu:
    """Returns the Layers menu, which the plane offers too."""

    def menu(title: str, *groups: Iterable[str | QMenu]) -> QMenu:
        result = say(QMenu(bar), title=title)
        for group in groups:
            result.addSeparator()
            for entry in group:
                result.addAction(commands[entry] if isinstance(entry, str) else entry.menuAction())
        return result

    classes = (f"class-{k + 1}" for k in range(MAX_CLASSES))
    layers = menu(
        tr_as("of the plane", "&Layers"),
        (f"scale-{name}" for name in SCALES),
        (f"layer-{name}" for name in LAYERS),
    )
    pace = menu(tr("Pac&e"), (f"pace-{speed}" for speed in SPEEDS))
    # Translators: its entries are “The plane”, “The upper view” and so on.
    copy = menu(tr("C&opy a picture of"), (f"copy-{subject}" for subject in SUBJECTS))
    others = ["export-film"], ["export-points", "export-history"], ["export-script"], ["handout"]
    slide = menu(
        tr("This sl&ide"),
        ["keep-as-slide", "keep-as-reveal", *editing[1:]],
        ["drop-reveal", "drop-picture"],
        [editing[0], "duplicate-slide", "delete-slide", "slide-up", "slide-down"],
        ["undo-edit", "redo-edit"],
    )
    # Translators: keep the English word beside yours, for whoever has come to a language they cannot read.
    languages = menu(tr("Lan&guage"), (f"language-{code}" for code in codes()))
    languages.aboutToShow.connect(partial(name_languages, commands))
    ink = menu(tr("In&k"), INK_TOOLS, ["wipe-ink"])
    lesson = menu(
        tr("&Lesson"),
        ["lessons", "new-lesson", "add-slide"],
        ["edit-lesson", slide, "find-file"],
        ["next-slide", "previous-slide", "overview", "reset-slide", "workbench", "enlarge-box"],
        ["keep-slide", "leave-lesson", "resume-lesson"],
        ["present", "rehearse", displays, "swap-screens", "stop-presenting"],
        ["blank", ink, "larger", "smaller"],
    )

    def offer_submenus() -> None:
        slide.menuAction().setVisible(commands["edit-lesson"].isChecked())
        ink.menuAction().setVisible(not ink.isEmpty())

    lesson.aboutToShow.connect(offer_submenus)
    main = [f"model-{name}" for name, family in FAMILIES.items() if family.main]
    relatives = menu(
        tr("&More models"), (f"model-{name}" for name, family in FAMILIES.items() if not family.main)
    )
    export = menu(tr("&Export"), (f"export-{subject}" for subject in SUBJECTS), *others)
    for entry in (
        menu(
            tr("&File"),
            ["open", "open-test", recent, "recover"],
            ["save", "save-as", "save-copy"],
            [export],
            ["quit"],
        ),
        menu(
            tr("&Edit"),
            ["undo", "redo"],
            [copy, "paste"],
            (f"tool-{name}" for name in TOOLS),
            ["snap"],
            ["delete-picked", "relabel-picked", "unpin"],
            ["clear"],
        ),
        data,
        menu(
            tr("&Classes"),
            [*classes, "class-none"],
            ["add-class", "rename-class", "swap-classes", "remove-class"],
            ["hide-labels", "show-labels"],
        ),
        menu(
            tr("&Model"),
            [*main, relatives],
            [menu(tr("P&resets"), (f"preset-{name}" for name in presets())), "place", "generate", "resample"],
            ["compare", "against", "from-hmm", "guest", "next-setup", "remove-setup"],
            ["own-code", "starter", "edit-code"],
        ),
        menu(
            tr("&Train"),
            ["play", "forward", "back"],
            ["restart", "another-start", "wrong-start", "safe-rate"],
            [pace],
        ),
        menu(
            tr("&View"),
            [layers, *slots],
            ["fit", "zoom-in", "zoom-out", "morph"],
            ["dark", menu(tr("&Notation"), (f"notation-{name}" for name in NOTATIONS)), languages],
        ),
        lesson,
        menu(tr("&Help"), ["manual", "glossary", "keys"], ["credits", "about"]),
    ):
        bar.addMenu(entry)
    corner = QWidget(bar)
    buttons = [action_button(commands[name]) for name in ("lessons", "present")]
    for button in buttons:
        styled(button, "corner").setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    corner.setLayout(row(*buttons, 6, spacing=2))
    bar.setNativeMenuBar(False)  # a native one has no corner, and cannot be hidden for presenting
    bar.setCornerWidget(corner)
    return layers
