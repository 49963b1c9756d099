#!/usr/bin/env bash
# Try lrviz on Windows, under Wine:  scripts/wine.sh [setup|commands|tests [ARGS]|window|standalone|python ARGS]
#
# With no argument it does the first five. It needs Debian 12's wine, wine64, binutils, xvfb, xdotool
# and fonts-noto-cjk; micromamba; and .venv, from run.py. All that it makes is in build/wine, or in $LRVIZ_WINE.
set -euo pipefail
ROOT="$(cd "$(dirname "$0")/.." && pwd)"
HERE="${LRVIZ_WINE:-$ROOT/build/wine}"
PYTHON="$HERE/python"
PYTHON_HERE="${LRVIZ_PYTHON:-$ROOT/.venv/bin/python}"
SITE="$PYTHON/Lib/site-packages"

export WINEPREFIX="$HERE/prefix" WINEDEBUG=-all OPENBLAS_NUM_THREADS=1
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase,mscms=n,b'
export WINEPATH="Z:$PYTHON;Z:$PYTHON/Library/bin"

# Python under Wine needs pipes for all three streams.
windows() { true | wine "$@" 2>&1 | cat; }
python() { windows "$PYTHON/python.exe" "$@"; }

# A library that exports what the lines of standard input say.
stand_in() {
    { echo EXPORTS; cat; } >"$HERE/exports.def"
    ld -m i386pep --shared -e 0 -o "$1" "$HERE/exports.def" "$HERE/zero.obj"
}

# pip reads the conditions on dependencies for this system, so callers name those of Windows.
wheels() {
    python3 -m pip install -q --upgrade --no-compile --platform win_amd64 --python-version 3.11 \
        --only-binary=:all: --target "$@" colorama
}

setup() {
    mkdir -p "$HERE"
    micromamba create -qy -p "$PYTHON" --platform win-64 -c conda-forge python=3.11
    micromamba create -qy -p "$HERE/icu" --platform win-64 -c conda-forge icu --no-deps
    python3 - "$ROOT/pyproject.toml" >"$HERE/requirements.txt" <<'END'
import sys, tomllib
project = tomllib.load(open(sys.argv[1], "rb"))["project"]
linters = {"ruff", "mypy", "import-linter", "odfpy"}
print(*project["dependencies"], *{*project["optional-dependencies"]["dev"]} - linters, sep="\n")
END
    wheels "$SITE" -r "$HERE/requirements.txt" tzdata
    python3 -m pip install -q --upgrade --target "$SITE" odfpy
    windows wineboot --init
    cp /usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc "$WINEPREFIX/drive_c/windows/Fonts"
    python -c 'import scripts.catalogues as c; c.compile_all()'

    # numpy needs functions that Wine's own lacks. Python has this beside it, but the standalone app has not.
    cp "$PYTHON/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32"

    # Wine 8 lacks three of the libraries of Windows.
    printf '.globl zero\nzero: xor %%eax, %%eax\nret\n' | as -o "$HERE/zero.o"
    objcopy -O pe-x86-64 "$HERE/zero.o" "$HERE/zero.obj"
    local version
    version="$(basename "$HERE"/icu/Library/bin/icuuc[0-9]*.dll .dll | tr -dc 0-9)"
    cp "$HERE"/icu/Library/bin/icu{uc,dt}"$version".dll "$WINEPREFIX/drive_c/windows/system32"
    objdump -p "$SITE/PySide6/Qt6Core.dll" | grep -oE '\b(ucnv_|UCNV_)\w+' | sort -u |
        sed "s/.*/& = icuuc$version.&_$version/" | stand_in "$WINEPREFIX/drive_c/windows/system32/icuuc.dll"
    printf '%s = zero\n' CloseColorProfile GetColorProfileFromHandle OpenColorProfileW WcsCreateIccProfile |
        stand_in "$WINEPREFIX/drive_c/windows/system32/mscms.dll"
    echo 'ProcessPrng = advapi32.SystemFunction036' |
        stand_in "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
}

# Fails unless the file's text has these words.
has() { grep -qF -- "$2" "$1" || { cat "$1"; echo "That lacks: $2"; exit 1; }; }

commands() {
    local out="$HERE/out"
    mkdir -p "$out"
    python -m lrviz fit blobs >"$out/said"
    has "$out/said" σ
    printf 'x,y,class\n0,0,猫\n1,0,猫\n2,3,犬\n3,2,犬\n' >"$out/表 1.csv"
    python -m lrviz render "Z:$out/表 1.csv" -o "Z:$out/图.png"
    python -m lrviz render blobs -o "Z:$out/what?.png" >"$out/said" || true
    has "$out/said" "Windows does not allow that name"
    python -m lrviz check 06-naive-bayes
    windows "$PYTHON/pythonw.exe" -m lrviz fit blobs
    echo "The commands work. See that $out/图.png has its Chinese names."
}

tests() { python -m pytest -q "$@"; }

# Open a real window with this command, play, save a picture of the screen, and quit.
drive() {
    windows "$@" blobs --language en &
    local app=$! window
    window="$(timeout 120 xdotool search --sync --onlyvisible --name ' lrviz$' | head -1)"
    sleep 5
    xdotool windowfocus --sync "$window" key space sleep 3 key space sleep 1
    "$PYTHON_HERE" -c 'import sys, PIL.ImageGrab as g; g.grab().save(sys.argv[1])' "$HERE/window.png"
    xdotool key ctrl+q
    timeout 60 tail --pid="$app" -f /dev/null
    wait "$app"
    echo "The window opened and closed. See $HERE/window.png."
}

on_a_screen() {
    wineserver --wait # Wine keeps to the screen that it started with
    xvfb-run --auto-servernum --server-args='-screen 0 1440x900x24' "$ROOT/scripts/wine.sh" drive "$@"
}

window() { on_a_screen "$PYTHON/python.exe" -m lrviz; }

# The environment that standalone.py would make is filled from here, as pip is slow under Wine.
standalone() {
    local source="$HERE/source"
    local environment="$source/build/standalone/environment"
    rm -rf "$source"
    mkdir -p "$source"
    git ls-files -z | xargs -0 cp --parents -t "$source"
    python -m venv --without-pip "Z:$environment"
    python3 -m pip wheel -q --no-deps --wheel-dir "$source" "$source"
    wheels "$environment/Lib/site-packages" "$source"/*.whl pyinstaller pefile pywin32-ctypes
    (cd "$source/build" && windows "$environment/Scripts/python.exe" ../scripts/standalone.py)
    on_a_screen "$source/dist/lrviz/lrviz.exe"
}

cd "$ROOT"
case "${1:-all}" in
    all) for step in setup commands tests window standalone; do "$step"; done ;;
    setup | commands | tests | window | standalone | python | drive) "$@" ;;
    *) sed -n '2,5s/^# \?//p' "$ROOT/scripts/wine.sh" && exit 2 ;;
esac
