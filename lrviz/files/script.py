"""Export as Python: a script that repeats the run, with its points beside it if they are many."""

import hashlib
import itertools
from pathlib import Path

from lrviz.explain.script import MOST_INLINE_POINTS, Script, training_rows
from lrviz.families import family_of
from lrviz.files.disk import fingerprint, replacing, write_bytes
from lrviz.limits import InputError
from lrviz.scene.scene import Scene
from lrviz.session.notes import notes_on
from lrviz.slices import Job, between
from lrviz.training.run import Run
from lrviz.training.state import RunState

_CHUNK = 2000


def script_for(run: RunState, threshold: float, points_name: str = "run.points.csv") -> str:
    family = family_of(run.setup)
    script = Script(run, threshold if len(run.function.encoding.classes) == 2 else 0.5)
    family.script(script)
    return script.text(family.title, points_name)


def export_script(path: Path, scene: Scene) -> Job[str | None]:
    """Returns the name of the file of points beside it, if they are too many to stand in the script."""
    run = Run(scene.points, scene.setup)
    yield from between(0, 0, run.work())
    state = run.state()
    if state.now is None:
        raise InputError(notes_on(scene, state)[0].text)
    x, labels = training_rows(state)
    if len(labels) <= MOST_INLINE_POINTS:
        write_bytes(path, script_for(state, scene.show.threshold).encode())
        return None
    parts = []
    for start in range(0, len(labels), _CHUNK):
        part = slice(start, start + _CHUNK)
        parts.append("".join(map("{},{},{}\n".format, *x[:, part].tolist(), labels[part])).encode())
        yield start / len(labels)
    points = b"".join(parts)
    beside = _points_file(path, points)
    with replacing(path) as draft:
        draft.write_text(script_for(state, scene.show.threshold, beside.name), encoding="utf-8")
        write_bytes(beside, points)
    return beside.name


def _points_file(script: Path, points: bytes) -> Path:
    """The user did not choose this name, so it is never that of a file with anything else in it."""
    version = hashlib.sha256(points).hexdigest()
    paths = (script.with_suffix(f".points{f'-{number}' * (number > 1)}.csv") for number in itertools.count(1))
    return next(path for path in paths if not path.exists() or fingerprint(path) == version)
