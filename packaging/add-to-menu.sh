#!/bin/sh
# Put this copy of lrviz in the desktop's menu, for this user.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
    grep -v '^Exec=\|^Icon=' "$here/lrviz.desktop"
    printf 'Exec="%s/lrviz" %%f\nIcon=%s/lrviz.png\n' "$here" "$here"
} > "$menu/lrviz.desktop"
echo "Wrote $menu/lrviz.desktop"
