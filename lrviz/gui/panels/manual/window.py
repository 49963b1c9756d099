"""The manual's window: the contents or the results of a search at the left, and a page at the right."""

from functools import cached_property

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, QUrl
from PySide6.QtGui import QColor, QKeySequence, QPainter, QShortcut, QTextDocument
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QMainWindow,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from lrviz.gui import theme
from lrviz.gui.drawing.text import elided
from lrviz.gui.guard import guarded
from lrviz.gui.keyboards import with_key
from lrviz.gui.panels.manual.pages import CONTENTS, Hit, contents, read_page, search
from lrviz.gui.panels.manual.reader import Reader
from lrviz.gui.saying import say
from lrviz.gui.widgets import column, icon_button, label, named, row
from lrviz.language import local, tr, tr_as, tr_n

_SIDE = 270
_LINE = 19
_Index = QModelIndex | QPersistentModelIndex


class _Rows(QStyledItemDelegate):
    """An item's first line is its title, and any others are quiet. A disabled item heads a group."""

    @guarded
    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        gap = 5 if index.flags() & Qt.ItemFlag.ItemIsEnabled else 13
        lines = len(index.data().splitlines())
        return QSize(0, _LINE * lines + gap + 5 * (lines > 1))

    @guarded
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        look = theme.chosen()
        lines = index.data().splitlines()
        group = not index.flags() & Qt.ItemFlag.ItemIsEnabled
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        if chosen:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(look.hover))
            painter.drawRoundedRect(option.rect, 5, 5)
        baseline = option.rect.bottom() - _LINE * (len(lines) - 1) - (9 if len(lines) > 1 else 7)
        for number, line in enumerate(lines):
            bold = number == 0 and (group or chosen or len(lines) > 1)
            font = theme.font(12 if group or number else 13, bold=bold, even_digits=False)
            painter.setFont(font)
            painter.setPen(QColor(look.quiet if group or number else look.ink))
            text = elided(line, font, option.rect.width() - 16)
            painter.drawText(option.rect.left() + 8, baseline + _LINE * number, text)
        painter.restore()


def _list(name: str, title: str) -> QListWidget:
    widget = named(QListWidget(), name, title)
    say(widget, toolTip="")
    widget.setItemDelegate(_Rows(widget))
    widget.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    widget.setStyleSheet("QListWidget { background: transparent; }")
    return widget


class Manual(QMainWindow):
    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setObjectName("manual-window")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._entries = contents()
        self._titles = {entry.page: entry.title for entry in self._entries if entry.page}
        self._hits: list[Hit] = []
        self._history: list[tuple[str, tuple[int, int]]] = []
        self._reader = named(Reader(), "manual-page", tr("The page"))
        say(self._reader, toolTip="")
        self._reader.anchorClicked.connect(self._follow)
        self._back = icon_button(
            "previous", "manual-back", with_key(tr_as("to the page before", "Back"), "Alt+Left")
        )
        self._back.clicked.connect(self._go_back)
        self._query = named(
            QLineEdit(), "manual-search", tr("Search"), with_key(tr("Search all pages"), "Ctrl+F")
        )
        say(self._query, placeholderText=tr("Search the manual"))
        self._query.textChanged.connect(self._search)
        self._query.returnPressed.connect(self._next_hit)
        self._count = label("", "quiet")
        self._count.setObjectName("manual-count")
        self._count.setIndent(8)
        self._results = _list("manual-results", tr("Results"))
        self._results.currentRowChanged.connect(self._show_hit)
        self._results.clicked.connect(lambda index: self._show_hit(index.row()))
        self._contents = _list("manual-contents", tr("Contents"))
        for entry in self._entries:
            item = QListWidgetItem(entry.title, self._contents)
            if not entry.page:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
        self._contents.currentRowChanged.connect(self._turn_to)
        self.windowTitleChanged.connect(self._name_contents)  # as it does when the language changes
        self._lay_out()
        QShortcut(QKeySequence("Ctrl+F"), self, self._start_typing)
        QShortcut(QKeySequence("Alt+Left"), self, self._back.click)
        QShortcut(QKeySequence("Ctrl+W"), self, self.close)
        QShortcut(QKeySequence("Esc"), self, self._escape)
        self._search("")

    def _name_contents(self) -> None:
        self._contents.item(0).setText(local(self._entries[0].title))

    def _lay_out(self) -> None:
        side = QWidget()
        side.setFixedWidth(_SIDE)
        side.setLayout(column(row(self._back, self._query), self._count, self._results, self._contents))
        whole = QWidget()
        layout = row(side, self._reader, spacing=10)
        layout.setContentsMargins(10, 10, 10, 10)
        whole.setLayout(layout)
        self.setCentralWidget(whole)
        self.setMinimumSize(900, 420)
        self.resize(QSize(1140, 820).boundedTo(self.screen().availableSize() - QSize(40, 60)))

    def open_at(self, address: str) -> None:
        """`address` is a page's file, with a heading's anchor after any #."""
        self._query.clear()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()  # first, as a page scrolls to its top when it is first shown
        self._follow(QUrl(address))
        self.raise_()
        self.activateWindow()
        self._reader.setFocus()

    @cached_property
    def _documents(self) -> dict[str, QTextDocument]:
        return {page: read_page(page) for page in self._titles if page != CONTENTS}

    def _remember(self) -> None:
        here = self._reader.page, self._reader.place
        if self._reader.page and here not in self._history[-1:]:
            self._history.append(here)

    def _load(self, page: str) -> None:
        self._reader.load(page)
        self._reader.mark(self._query.text().split())
        self._contents.blockSignals(True)
        self._contents.setCurrentRow([entry.page for entry in self._entries].index(page))
        self._contents.blockSignals(False)
        self._back.setEnabled(bool(self._history))
        say(self, windowTitle=tr("{title} – lrviz manual", title=self._titles[page]))

    def _follow(self, link: QUrl) -> None:
        self._remember()
        self._load(link.path() or self._reader.page)
        self._reader.go_to_heading(link.fragment())

    def _turn_to(self, number: int) -> None:
        self._follow(QUrl(self._entries[number].page))

    def _go_back(self) -> None:
        page, place = self._history.pop()
        self._load(page)
        self._reader.go_to(*place)

    def _start_typing(self) -> None:
        self._query.setFocus()
        self._query.selectAll()

    def _escape(self) -> None:
        self._query.clear() if self._query.text() else self.close()

    def _search(self, query: str) -> None:
        searching = bool(query.strip())
        if searching and self._results.isHidden():
            self._remember()  # once, so that Back passes over the hits of half-typed words
        self._hits = search(self._documents, query) if searching else []
        self._results.clear()
        for hit in self._hits:
            title = self._titles[hit.page]
            where = title if hit.heading == title else f"{hit.heading} · {title}"
            self._results.addItem(f"{where}\n{hit.excerpt}")
        found = tr_n("{count:,} section", "{count:,} sections", len(self._hits))
        say(self._count, text=found if self._hits else tr("No section has these words."))
        self._contents.setVisible(not searching)
        self._results.setVisible(searching)
        self._count.setVisible(searching)
        self._reader.mark(query.split())
        self._results.setCurrentRow(0)

    def _next_hit(self) -> None:
        """The first Enter only ends the typing, since the best hit is on show already."""
        if self._hits and not self._query.isModified():
            self._results.setCurrentRow((self._results.currentRow() + 1) % len(self._hits))
        self._query.setModified(False)

    def _show_hit(self, number: int) -> None:
        if 0 <= number < len(self._hits):
            self._load(self._hits[number].page)
            self._reader.go_to(self._hits[number].position, self._reader.viewport().height() // 4)
