"""What a user reads, over a grid of models, options and data. `python -m tests.pins.grid` records it anew."""

import contextlib
import io
import json
from functools import partial
from pathlib import Path

from lrviz.cli import main
from lrviz.cli.window import workspace_from
from lrviz.explain.items import Bar, Spot, Table, spot_on
from lrviz.families.catalogue import LAYERS, VIEWS, layer_applies, pages, view_applies
from lrviz.scene.compare import add_setup
from lrviz.scene.configure import configured

FOLDER = Path(__file__).parent
MODELS = [
    "",
    "--loss square",
    "--l2 0.1 --sum --rate 0.001",
    "--optimizer sgd",
    "--optimizer momentum --start zero",
    "--optimizer adam --start wrong",
    "--optimizer newton",
    "--features distance",
    "--features lift",
    "--features polynomial --degree 3",
    "--features custom --formula x1*x2;abs(x1)",
    "--model linear",
    "--model svm",
    "--model svm --features lift",
    "--model maxent",
    "--model cascade",
    "--model cascade --hidden 3 2 --activation tanh --loss square",
    "--model gaussian",
    "--model gaussian --covariance per-class",
    "--model gaussian --covariance diagonal",
    "--model gaussian --keep-labels 3 --em",
    "--model naive-bayes",
    "--model naive-bayes --smoothing 1 --keep-labels 3 --em",
    "--model hmm",
    "--model crf",
    "--model crf --no-transitions --l2 0.1",
]
TROUBLES = [
    "blobs --rate 1e9",
    "blobs --rate 60 --steps 40",
    "blobs --noise 0.1 --steps 200",
    "blobs --noise 0.1 --test-share 0.3 --steps 200",
    "blobs --l2 100",
    "blobs --loss square --start wrong --steps 5",
    "blobs --threshold 0.9 --steps 20",
    "blobs --keep-labels 0 --model gaussian --em --steps 5",
    "blobs --keep-labels 3 --steps 5",
    "blobs --keep-labels 3 --model gaussian",
    "blobs --model gaussian --em --steps 3",
    "blobs --model gaussian --prior 0.9",
    "xor-corners",
    "xor-corners --model gaussian",
    "xor-corners --model gaussian --covariance per-class",
    "xor-corners --model svm --steps 2100",
    "xor-corners --model cascade --start zero",
    "xor-corners --features custom --formula x1",
    "xor --features distance --anchors 90 0 90 90 --steps 150",
    "toy --model naive-bayes",
    "beaver --model hmm --keep-labels 20",
    "galaxies --no-standardize --steps 1500",
]
RIVALS = [
    ("blobs", [{"model": "linear"}, {"model": "gaussian"}, {"loss": "square"}]),
    ("blobs", [{"l2": 0.1}, {"optimizer": "adam"}, {}]),
    ("xor --features polynomial", [{"degree": 4}, {"features": "lift"}, {"features": "custom"}]),
    ("blobs --model gaussian", [{"covariance": "diagonal"}, {"prior": (0.3, 0.7)}, {"em": True}]),
    ("xor --model cascade", [{"hidden": (2, 2)}, {"activation": "relu"}, {"seed": 3}]),
    ("sticky --model hmm", [{"smoothing": 2.0}, {"model": "crf"}, {"model": "crf", "transitions": False}]),
]
SOURCES = ("moons", "three-classes", "iris --test-share 0.2")
CASES = [(f"{source} {flags} --steps 7", []) for source in SOURCES for flags in MODELS]
# Chains hold nothing out. On iris, two classes of this EM tie, and the processor's rounding would pick one.
CASES = [
    (flags, rivals)
    for flags, rivals in CASES
    if not ("share" in flags and any(word in flags for word in ("hmm", "crf", "--smoothing 1 --keep")))
]
CASES += [(flags, []) for flags in TROUBLES]
CASES += [(f"{flags} --steps 7", rivals) for flags, rivals in RIVALS]


def name_of(flags, rivals):
    return " ".join([*flags.split(), *map(str, rivals)])


def printed(flags):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(out):
        main(["fit", *flags.split()])
    return out.getvalue()


def text_of(item):
    if isinstance(item, Table):
        rows = (" | ".join(text_of(cell.line) for cell in row) for row in item.rows)
        return " // ".join([" | ".join(item.header), *rows])
    if isinstance(item, Bar):
        return item.title + "".join(f" {k}: {share:.3f}" for share, k in item.shares)
    return "".join(piece.text for piece in item or ())


def observed(flags, rivals):
    workspace = workspace_from(flags.split())
    workspace.advance(0)
    for options in rivals:
        workspace.edit(add_setup)
        workspace.edit(partial(configured, options=options))
        workspace.edit(lambda scene: type(scene)(**vars(scene) | {"selected": 0}))
    if rivals or "--steps" not in flags:
        workspace.take(7 if rivals else None)
        workspace.advance(0)
    frame = workspace.frame()
    seen = {
        "text": printed(flags + " --at 0.5 1").splitlines(),
        "report": json.loads(printed(flags + " --json --at 0.5 1").splitlines()[0]),
        "remedies": [note.button for note in frame.notes],
        "names": frame.names,
        "usual views": [*frame.scene.show.views],
        "views": " ".join(sorted(name for name in VIEWS if view_applies(name, frame.setup))),
        "layers": " ".join(sorted(name for name in LAYERS if layer_applies(name, frame.setup))),
    }
    seen["report"].pop("sequence")  # long; its accuracies and transitions are in the text
    for page in sorted(pages()):
        workspace.edit(lambda scene, page=page: scene.with_show(views=("maths", "evaluation"), page=page))
        workspace.advance(0)
        spots = [spot_on(frame.scene.points, 2), *[Spot((0.5, 1.0))] * (page == "probe")]
        seen[page] = [
            "\n".join(map(text_of, pages()[page].write(workspace.frame().subject(spot)))) for spot in spots
        ]
    return seen


if __name__ == "__main__":
    lines = (json.dumps([name_of(*case), observed(*case)], ensure_ascii=False) + "\n" for case in CASES)
    (FOLDER / "pinned.jsonl").write_text("".join(lines), encoding="utf-8")
