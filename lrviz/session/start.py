"""What a window opens on."""

import math
from pathlib import Path
from typing import NamedTuple

from lrviz.scene.model_edits import place_handles
from lrviz.scene.scene import Scene
from lrviz.session.pace import Speed
from lrviz.session.workspace import Workspace

_FIRST_PASS = 0.1  # seconds that the window waits for code which may never answer


class Start(NamedTuple):
    workspace: Workspace
    path: Path | None = None
    """The file of its scene."""
    lesson: Path | None = None
    slide: int | None = None
    present: bool = False
    console: bool = False
    language: str | None = None


def opening(scene: Scene, steps: int | None = None, play: bool = False, speed: Speed = "auto") -> Workspace:
    """The workspace that a window opens on. The steps are taken at once; with `play` they are the limit."""
    workspace = Workspace(scene if scene.setup.pinned or scene.setup.progress else place_handles(scene))
    workspace.pace.speed = speed
    racing = workspace.runs if scene.setup.model.homework else [workspace.run]
    if steps is not None and play:
        for run in racing:
            run.allow(steps)
    elif steps is not None:
        for run in racing:
            run.wanted = steps
    if play:
        workspace.advance(0, _FIRST_PASS if scene.setup.model.guest else math.inf)
        workspace.toggle_play()
    return workspace
