"""Build dist/lrviz, an app that needs no Python:  python scripts/standalone.py

It is frozen from a fresh install in build/, so that nothing of the checkout or the tests gets into it.
"""

import ast
import os
import plistlib
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from check_install import LANGUAGES, ROOT, environment, pip, try_out

BUILD, DIST = ROOT / "build" / "standalone", ROOT / "dist"
MOST_MB = 300
TOOLS = {"pip", "setuptools", "altgraph", "macholib", "pefile", "pyinstaller-hooks-contrib", "pywin32-ctypes"}
# A student's file can import only what is in the app.
FOR_STUDENTS = "__future__", "cmath", "csv", "doctest", "fractions", "random", "statistics", "unittest"
QT = """lrviz uses Qt and PySide6, © The Qt Company Ltd. and others, under the GNU Lesser General Public
License, version 3, whose text is beside this file. They are shared libraries, which you may replace.
Their source is at https://download.qt.io/official_releases/, and the notices of the code that Qt itself
contains are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
"""


def draw_icon(path: Path) -> None:
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "assets" / "icons" / "lrviz.svg")).render(painter)
    image.save(str(path))


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def gather_notices(folder: Path) -> None:
    """Of Python, each installed package, Qt, the fonts, the data, and the system's libraries."""
    from ziafont import Font

    for package in metadata.distributions():
        if package.name.lower() not in TOOLS:
            own = folder / f"{package.name}-{package.version}"
            own.mkdir(parents=True)
            (own / "METADATA").write_text(package.read_text("METADATA") or "", encoding="utf-8")
            for file in package.files or ():
                if (
                    any(word in str(file).upper() for word in ("LICEN", "COPYING", "NOTICE"))
                    and ".py" not in file.suffix
                ):
                    copy(Path(file.locate()), own / "-".join(file.parts[1:]))
    for font in DIST.glob("lrviz/_internal/zia*/fonts/*.ttf"):
        names = Font(str(font)).info.names
        (folder / f"{font.stem}.txt").write_text(f"{names.copyright}\n\n{names.license}\n", encoding="utf-8")
    for place in (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)):
        for notice in place.glob("LICENSE.txt"):
            copy(notice, folder / "Python" / notice.name)
    shutil.copytree(ROOT / "packaging" / "licences", folder, dirs_exist_ok=True)
    (folder / "Qt" / "README.txt").write_text(QT, encoding="utf-8")
    copy(ROOT / "assets" / "fonts" / "LICENSE.txt", folder / "Inter" / "LICENSE.txt")
    copy(ROOT / "resources" / "datasets" / "CREDITS.md", folder / "data" / "CREDITS.md")
    if shutil.which("dpkg"):
        [contents] = ast.literal_eval(
            (BUILD / "work" / "lrviz" / "COLLECT-00.toc").read_text(encoding="utf-8")
        )
        names = {
            Path(source).resolve().name
            for _, source, kind in contents
            if source.startswith(("/lib", "/usr/lib"))
        }
        owners = subprocess.run(
            ["dpkg", "-S", *(f"*/{name}" for name in names)], capture_output=True, text=True
        )
        for package in {line.split(":")[0] for line in owners.stdout.splitlines()}:
            for notice in Path("/usr/share/doc", package).glob("copyright"):
                copy(notice, folder / "system" / package)
        shutil.copytree("/usr/share/common-licenses", folder / "system" / "common-licenses")


def finish_bundle(bundle: Path, notices: Path, version: str) -> Path:
    """Give lrviz.app its notices and its kinds of file, and return its program."""
    contents = bundle / "Contents"
    shutil.copytree(notices, contents / "Resources" / "licences")
    theirs, ours = (
        plistlib.loads((folder / "Info.plist").read_bytes()) for folder in (contents, ROOT / "packaging")
    )
    (contents / "Info.plist").write_bytes(
        plistlib.dumps(theirs | ours | {"CFBundleShortVersionString": version})
    )
    # Any change breaks PyInstaller's seal, and macOS then calls the app damaged. This one names no signer.
    subprocess.check_call(["codesign", "--force", "--deep", "--sign", "-", bundle])
    return contents / "MacOS" / "lrviz"


def freeze() -> None:
    import PyInstaller.__main__

    draw_icon(BUILD / "lrviz.png")
    arguments = ["--name", "lrviz", "--noconfirm", "--log-level", "WARN", "--collect-submodules", "lrviz"]
    arguments += [
        f"--collect-data={name}" for name in ("lrviz", "ziamath", "ziafont", "latex2mathml", "chardet")
    ]
    arguments += [f"--collect-all={name}" for name in ("pypdfium2", "pypdfium2_raw")]
    arguments += [f"--collect-submodules={name}" for name in ("ziamath", "ziafont", "chardet")]
    arguments += [f"--hidden-import={name}" for name in FOR_STUDENTS]
    # Exported scripts are cut from the source, which PyInstaller leaves out unless a hook asks for it.
    (BUILD / "hook-lrviz.py").write_text('module_collection_mode = "pyz+py"\n')
    arguments += [f"--additional-hooks-dir={BUILD}"]
    arguments += ["--exclude-module=readline"]  # which is under the GPL, and not needed
    arguments += [f"--distpath={DIST}", f"--workpath={BUILD / 'work'}", f"--specpath={BUILD}"]
    arguments += ["--osx-bundle-identifier=org.lrviz.lrviz"]
    if sys.platform != "linux":
        # On Windows the console stays for `lrviz fit`, and hides if the app was started by its icon.
        arguments += [
            f"--icon={BUILD / 'lrviz.png'}",
            "--hide-console=hide-early" if os.name == "nt" else "--windowed",
        ]
    PyInstaller.__main__.run([*arguments, str(ROOT / "packaging" / "start.py")])
    app = DIST / "lrviz"
    for name in ("libqgtk3.so", "libg[td]k-3.so*"):  # they would mix the bundled GTK with the user's
        for unwanted in app.rglob(name):
            unwanted.unlink()
    for words in DIST.rglob("*.qm"):
        if not words.stem.startswith(tuple(f"qtbase_{code}" for code in LANGUAGES)):
            words.unlink()
    gather_notices(app / "licences")
    program = app / "lrviz"
    if sys.platform == "darwin":
        program = finish_bundle(DIST / "lrviz.app", app / "licences", metadata.version("lrviz"))
        shutil.rmtree(app)
        app = DIST / "lrviz.app"
    if sys.platform == "linux":
        copy(BUILD / "lrviz.png", app / "lrviz.png")
        for name in ("lrviz.desktop", "add-to-menu.sh"):
            shutil.copy(ROOT / "packaging" / name, app)
    try_out(program, app, BUILD)
    size = sum(file.lstat().st_size for file in app.rglob("*")) / 1e6
    assert size < MOST_MB, f"The app takes {size:.0f} MB."
    print(f"Built and tried {app}, which takes {size:.0f} MB.")


if __name__ == "__main__":
    if Path(sys.prefix).resolve() == BUILD / "environment":
        freeze()
    else:
        programs = environment(BUILD / "environment")
        pip(programs, "install", ROOT, "pyinstaller")
        subprocess.check_call([programs / "python", Path(__file__).resolve()], cwd=BUILD)
