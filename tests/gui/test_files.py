import os
import runpy
import subprocess
import sys
import time

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QProgressBar

from lrviz.files.scenes import open_scene
from lrviz.gui.plots.look import Look
from lrviz.gui.task import Task
from tests.cases import BASE
from tests.files.test_tables import SHEET, write_workbook
from tests.gui.driver import LEFT

WIDE = [(a, b, a * b, "uvw"[i % 3], y) for i, (a, b, y) in enumerate(BASE)]


def tick(app, row):
    classes = app.widget("import-classes")
    QTest.mouseClick(
        classes.viewport(), LEFT, pos=classes.visualItemRect(classes.item(row)).topLeft() + QPoint(9, 9)
    )
    app.finish()


def test_a_semicolon_file_with_chinese_names_goes_from_drop_to_gif(start, tmp_path):
    rows = "".join(f"{a},0;{b},0;{['旋涡星系', '椭圆星系'][y]}\n" for a, b, y in BASE)
    (tmp_path / "星系.csv").write_bytes(f"颜色;轴比;类型\n{rows}".encode("gbk"))
    app = start()
    app.drop(tmp_path / "星系.csv")
    app.finish()
    assert "The text was read as" in app.text("import-note")
    app.choose("import-encoding", "Simplified Chinese (gb18030)")
    assert app.text("import-note") == "8 points."
    app.reply("Use these points")
    app.key("Space")
    app.wait(10)
    assert app.text("formula") == "P(椭圆星系 | x) = σ( 0.5793 颜色 + 0.2709 轴比 − 2.471 )"
    app.key("Ctrl+S")
    app.answer(tmp_path / "星系")
    again = start(str(tmp_path / "星系.lrviz"))
    assert (again.text("formula"), again.step) == (app.text("formula"), app.step)
    again.menu("File", "Export", "Film of the run…")
    again.answer(tmp_path / "film")
    assert again.text("note") == "Exported film.gif."
    with Image.open(tmp_path / "film.gif") as film:
        assert (film.size, film.n_frames) == ((1280, 720), 120)


def test_the_preview_changes_columns_and_classes_and_can_be_reopened_without_the_file(start, table):
    app, path = start("empty"), table(WIDE, "a,b,ab,kind,class")
    app.click(1, 1)
    app.key("Ctrl+O")
    app.answer(path)
    assert [app.widget(f"import-{name}").currentText() for name in ("x", "y", "label")] == ["a", "b", "class"]
    assert app.widget("first-rows").item(1, 2).text() == "6"
    plot = app.picture("small-plot")
    app.choose("import-label", "kind")
    tick(app, 1)
    assert (app.text("import-note"), app.picture("small-plot") != plot) == ("5 points.", True)
    app.reply("Use these points")
    assert (app.frame.points.classes, app.window.windowTitle()) == (("u", "w"), "points.csv[*] – lrviz")
    os.remove(path)  # noqa: PTH107
    app.menu("Data", "Columns and classes…")
    app.finish()
    app.choose("import-y", "ab")
    app.reply("Use these points")
    assert (app.places[:3], app.frame.points.classes) == ([(1, 1), (3, 3), (4, 16)], ("u", "w"))
    app.menu("Data", "My points")
    assert len(app.places) == 1


def test_a_built_in_set_switches_its_axes_too(start):
    app = start("penguins")
    app.menu("Data", "Columns and classes…")
    app.finish()
    app.choose("import-y", "flipper_length_mm")
    app.reply("Use these points")
    assert (app.places[0], app.text("data").strip()) == ((39.1, 181), "Penguins")


def test_trouble_in_the_preview_is_mended_there(start, table):
    app = start()
    app.drop(table([(f'"{i + 1},250"', i * i, f"k{i}") for i in range(12)]))
    app.finish()
    assert ("In row 2" in app.text("import-note"), app.widget("import-ok").isEnabled()) == (True, False)
    app.choose("import-decimal", "Comma: 1.234,5")
    assert "12 classes" in app.text("import-note")
    tick(app, 0)
    tick(app, 1)
    app.reply("Use these points")
    assert app.places == [(1.25, 0), (2.25, 1)]


def test_choosing_a_sheet(start, tmp_path):
    write_workbook(tmp_path / "t.xlsx", {"All": SHEET, "Few": SHEET[:6]})
    app = start()
    app.drop(tmp_path / "t.xlsx")
    app.finish()
    app.choose("import-sheet", "Few")
    app.reply("Use these points")
    assert (len(app.places), app.frame.points.classes) == (3, ("1", "0"))


def test_pasting(start):
    app = start()
    QApplication.clipboard().setText("hello")
    app.key("Ctrl+V")
    assert "not a table" in app.text("note")
    QApplication.clipboard().setText("1,5\t2\tné\r\n3\t-4\tß\r\n")
    app.key("Ctrl+V")
    app.finish()
    app.reply("Use these points")
    assert (app.places, app.frame.points.classes) == ([(1.5, 2), (3, -4)], ("ß", "né"))
    assert app.window.document.at_risk


def test_a_long_import_shows_progress_and_can_be_cancelled(start, table, monkeypatch):
    monkeypatch.setattr("lrviz.gui.task._SLICE", 0)
    app = start()
    app.drop(table(20_000 * BASE))
    bar = app.window.findChild(QProgressBar)
    while bar.value() <= 0:
        QApplication.processEvents()
    assert (bar.isVisible(), bar.value() < 100) == (True, True)
    app.reply("Cancel")
    assert (len(app.places), app.frame.can_undo) == (80, False)


def test_an_export_can_be_cancelled(start, tmp_path):
    app = start("blobs", "--steps 20")
    (folder := tmp_path / "out").mkdir()
    app.menu("File", "Export", "Film of the run…")
    app.dialog().findChild(QLineEdit, "fileNameEdit").setText(str(folder / "a.gif"))
    app.dialog().accept()
    while "%" not in app.text("note"):
        QApplication.processEvents()
    app.activate()
    app.press("remedy")
    assert not any(task.running for task in app.window.findChildren(Task))
    assert ([*folder.iterdir()], "Exporting" in app.text("note")) == ([], False)


def test_the_modified_mark_and_the_question(start, tmp_path):
    app, path = start(), tmp_path / "a.lrviz"
    app.key("Right", "+")
    assert not app.window.isWindowModified()
    app.click(0, 0)
    assert app.window.isWindowModified()
    app.key("Ctrl+Q")
    app.reply("Cancel")
    app.key("Ctrl+S")
    app.answer(path)
    assert (app.window.isWindowModified(), app.window.windowTitle()) == (False, "a.lrviz[*] – lrviz")
    app.click(1, 1)
    app.key("Ctrl+Z")
    assert not app.window.isWindowModified()
    app.press("clear")
    app.menu("File", "Open recent", f"a.lrviz – {tmp_path.name}")
    app.reply("Don't save")
    assert (len(app.places), app.step) == (81, 1)
    app.click(1, 1)
    app.key("Ctrl+Q")
    app.reply("Save")
    assert (app.window.isVisible(), len(open_scene(path).points)) == (False, 82)


def test_a_name_with_a_dot_gets_its_ending_and_replaces_nothing_unasked(start, tmp_path):
    app, path = start(), tmp_path / "Lecture 3.1.lrviz"
    path.write_text("old")
    for reply, replaced in (("Cancel", False), ("Replace", True)):
        app.key("Ctrl+Shift+S")
        app.answer(tmp_path / "Lecture 3.1")
        app.reply(reply)
        assert (path.read_text(encoding="utf-8") != "old") == replaced
    app.menu("File", "Export", "Picture of the plane…")
    app.answer(tmp_path / "fig2.1")
    assert (tmp_path / "fig2.1.png").exists()


def test_trying_models_is_not_worth_a_question(start):
    app = start()
    app.press("model-cascade")
    app.key("Ctrl+Q")
    assert not app.window.isVisible()


def test_a_failed_save_keeps_the_window_open(start, fit, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    fit("toy", f"--steps 1 --save {folder / 'a.lrviz'}")
    app = start(str(folder / "a.lrviz"))
    app.click(0.5, 0.5)
    folder.rename(tmp_path / "pulled out")
    app.key("Ctrl+Q")
    app.reply("Save")
    assert (app.window.isVisible(), "cannot be written" in app.text("note")) == (True, True)


def test_a_damaged_scene_changes_nothing(start, tmp_path):
    app = start()
    app.click(0, 0)
    (tmp_path / "a.lrviz").write_text('{"format": 1, "da')
    app.drop(tmp_path / "a.lrviz")
    assert ("is damaged" in app.text("note"), len(app.places), app.frame.can_undo) == (True, 81, True)


def test_work_survives_a_kill_and_is_not_offered_while_its_window_lives(start, tmp_path):
    code = """if True:
        import sys
        from PySide6.QtCore import QSettings
        from PySide6.QtWidgets import QApplication
        from tests.gui.driver import Driver
        application = QApplication([])
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
        app = Driver(["toy"], (1024, 768))
        app.click(0.5, 0.5)
        application.exec()
    """
    with subprocess.Popen([sys.executable, "-c", code, tmp_path]) as other:
        try:
            while not [*tmp_path.rglob("[!.]*.lrviz")]:
                assert other.poll() is None
                time.sleep(0.05)
            assert "not saved" not in start().text("note")
        finally:
            other.kill()
    next(tmp_path.rglob("*.origin")).with_stem("unfinished").touch()
    app, second = start(), start()
    assert ("Work on “My points”" in app.text("note"), "was not saved" in second.text("note")) == (
        True,
        False,
    )
    app.activate()
    app.key("Right")
    app.menu("File", "Recover unsaved work")
    app.press("remedy")
    assert (len(app.places), app.window.isWindowModified()) == (14, True)
    assert len([*tmp_path.rglob("*.lrviz")]) == 1
    app.key("Ctrl+Q")
    app.reply("Don't save")
    assert [*tmp_path.rglob("recovery/*")] == []


def test_an_exception_in_the_painting_of_a_click_is_survived(start, monkeypatch, capsys):
    app = start("toy")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", app.window.recovery.survive)
        patch.setattr(Look, "colour", lambda *_: ()[0])  # which a label's painting asks for
        app.click(0.5, 0.5)
    assert (len(app.places), "IndexError" in capsys.readouterr().err) == (14, True)


@pytest.mark.parametrize("method", ["views.plot_view.PlotView.refresh", "plane.canvas.Plane.refresh"])
def test_an_exception_while_a_screen_is_laid_out_is_survived(start, monkeypatch, capsys, method):
    app = start("toy")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", app.window.recovery.survive)
        patch.setattr(f"lrviz.gui.{method}", lambda *_: ()[0])
        app.key("F5", "Esc")
    assert "IndexError" in capsys.readouterr().err
    app.click(0.5, 0.5)
    assert len(app.places) == 14


def test_an_unexpected_exception_keeps_the_work_and_the_app(start, tmp_path, monkeypatch, capsys, qtbot):
    app = start("toy")
    app.click(0.5, 0.5)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", app.window.recovery.survive)
        patch.setattr("lrviz.gui.plane.tools.point.PointTool.release", lambda self: 1 / 0)
        QTimer.singleShot(0, lambda: app.click(0.2, 0.2))
        qtbot.waitUntil(lambda: app.player.notice is not None)
    assert ("your work is safe" in app.text("note"), "ZeroDivisionError" in capsys.readouterr().err) == (
        True,
        True,
    )
    assert [len(open_scene(copy).points) for copy in tmp_path.rglob("*.lrviz")] == [14]
    app.click(0.2, 0.2)
    assert len(app.places) == 15


@pytest.mark.parametrize(
    ("entry", "name", "opening"),
    [
        ("Picture of the plane…", "a.svg", b"<?xml"),
        ("Picture of the lower view…", "a.pdf", b"%PDF"),
        ("Picture of the whole stage…", "a.png", b"\x89PNG"),
        ("Points with predictions…", "a.csv", b"\xef\xbb\xbfx1,x2,class,predicted"),
        ("History of the run…", "a.csv", b"\xef\xbb\xbfstep,"),
    ],
)
def test_each_export(start, tmp_path, entry, name, opening):
    app = start("blobs", "--steps 5")
    app.menu("File", "Export", entry)
    app.answer(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(opening)


def test_copying_a_picture(start):
    app = start()
    app.key("Ctrl+C")
    app.finish()
    assert QApplication.clipboard().image().size().toTuple() == (1600, 1200)
    QApplication.clipboard().clear()


def test_the_code_view_is_the_exported_script(start, tmp_path, capsys):
    app = start()
    app.menu("View", "Lower view", "Code")
    app.press("model-cascade")
    app.key("Right", "Right")
    app.menu("File", "Export", "As Python…")
    app.answer(tmp_path / "run")
    assert (tmp_path / "run.py").read_text(encoding="utf-8") == app.widget("code").toPlainText()
    runpy.run_path(tmp_path / "run.py")
    assert float(capsys.readouterr().out.split()[1]) == pytest.approx(app.frame.run.measure.loss)


def type_cells(app, *cells):
    for cell in cells:
        for character in cell:
            QTest.keyClick(QApplication.focusWidget(), character)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        app.wait(0)


def test_typing_a_homework_into_the_point_table(start):
    app = start("empty")
    app.menu("View", "Upper view", "Point table")
    type_cells(app, "1.25", "-2", "C1", "30", "4e-1", "2", "5", "5", "c2")
    assert (app.places, app.frame.points.labels.tolist()) == ([(1.25, -2), (30, 0.4), (5, 5)], [0, 1, 1])
    assert app.plane.mapping.bounds[1] > 30
    type_cells(app, "x")
    assert (app.text("note"), len(app.places)) == ("“x” is not a number.", 3)
    app.key("Up", "Up", "Del")
    assert app.places == [(1.25, -2), (5, 5)]
    app.key("Ctrl+Z", "Ctrl+Z")
    assert app.places == [(1.25, -2), (30, 0.4)]
    app.key("Escape", "Right")
    assert app.step == 1
