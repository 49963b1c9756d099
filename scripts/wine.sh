#!/usr/bin/env bash
# Try lrviz on Windows, under Wine:  scripts/wine.sh [setup|commands|tests|window|standalone|python ARGS]
#
# With no argument it does the first five. It needs Debian 12's wine, wine64, binutils and xvfb, and
# micromamba. All that it makes is in build/wine, or in $LRVIZ_WINE.
set -euo pipefail
ROOT="$(cd "$(dirname "$0")/.." && pwd)"
HERE="${LRVIZ_WINE:-$ROOT/build/wine}"
PYTHON="$HERE/python"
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
    # pip reads the conditions on dependencies for this system, so those of Windows are named.
    local wheels=(python3 -m pip install -q --upgrade --target "$SITE")
    "${wheels[@]}" --platform win_amd64 --python-version 3.11 --only-binary=:all: \
        -r "$HERE/requirements.txt" colorama tzdata pyinstaller pefile pywin32-ctypes
    "${wheels[@]}" odfpy
    windows wineboot --init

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

install() {
    python3 -m pip install -q --upgrade --no-deps --target "$SITE" "$ROOT"
}

cd "$ROOT"
case "${1:-all}" in
    setup) setup ;;
    python) python "${@:2}" ;;
esac
