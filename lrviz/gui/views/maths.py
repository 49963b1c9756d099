"""The Maths view: one page of arithmetic at a time, set as large as the slot allows."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QResizeEvent

from lrviz.explain.items import Item, Spot, remark
from lrviz.families.catalogue import pages
from lrviz.gui.drawing.page import page_text, paint_page
from lrviz.gui.drawing.text import text_width
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.panels.inputs import Field, combo_box
from lrviz.gui.player import READABLE_RATE, Player
from lrviz.gui.saying import add_item
from lrviz.gui.scaling import scale_of, sized
from lrviz.gui.views.base import View
from lrviz.gui.widgets import named, row
from lrviz.language import tr
from lrviz.scene import point_edits
from lrviz.scene.probe import spot_of
from lrviz.session.frame import Frame
from lrviz.wording import typed_numbers


class MathsView(View):
    keeps_up_to = READABLE_RATE

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._controls = Watch()
        self._pages = combo_box("maths-page", tr("Page"), tr("What to work through"))
        for name, page in pages().items():
            add_item(self._pages, page.title, name)
        self._pages.activated.connect(lambda: player.edit_show(page=self._pages.currentData()))
        self._place = Field(self._typed, takes_spaces=True)
        named(
            self._place,
            "probe-place",
            tr("The probe's place"),
            tr("Type x₁ and x₂; empty it to follow the pointer"),
        )
        self.add_controls(row(4, self._pages, self._place, 2, stretched=self._pages))

    def _typed(self, text: str) -> None:
        self._controls = Watch()
        self.player.edit(lambda scene: point_edits.probe_at(scene, typed_numbers(text)))

    def _spot(self) -> Spot | None:
        return spot_of(self.frame.scene, self.player.mouse.hover)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        sized(self._place, min(110, max(76, self.room.width() - 135)))
        self._controls = Watch()
        self.show_frame(self.frame)

    def _fitting(self, place: tuple[float, ...]) -> str:
        """With as many digits as the field has room for."""
        texts = ["  ".join(f"{value:z.{digits}g}" for value in place) for digits in (12, 4, 3, 2)]
        room = self._place.width() - 16 * scale_of(self)
        return next((text for text in texts if text_width(text, self.font()) < room), texts[-1])

    def show_frame(self, frame: Frame) -> None:
        pinned = spot_of(frame.scene, None)
        page = frame.scene.show.page
        count = 1 if frame.points.single_feature else 2
        if self._controls.changed(pinned, page, count):
            self._place.setPlaceholderText("  ".join(("x₁", "x₂")[:count]))
            self._pages.setCurrentIndex(self._pages.findData(page))
            self._place.settle(self._fitting(pinned.place[:count]) if pinned else "")
        super().show_frame(frame)

    def depends_on(self) -> object:
        frame = self.frame
        runs = [(run.now, run.status, run.upcoming is None) for run in frame.runs]
        return runs, frame.scene, frame.playing, self._spot(), bool(frame.revealed("boundary"))

    def items(self) -> list[Item]:
        if not self.frame.revealed("boundary"):
            return [remark(tr("The function is not revealed yet."))]
        return pages()[self.frame.scene.show.page].write(self.frame.subject(self._spot()))

    def text(self) -> str:
        return page_text(self.items())

    def plot(self, painter: QPainter) -> None:
        room = QRectF(self.room).adjusted(7, self.top_of_plot + 4, -5, 0)
        paint_page(painter, room, self.items(), largest=26, maths=True)
