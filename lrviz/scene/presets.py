"""Ready-made demonstrations: a data set with a set-up that suits it."""

from typing import NamedTuple

from lrviz.models.cascade import Cascade
from lrviz.scene import model_edits, point_edits
from lrviz.scene.scene import Scene
from lrviz.training.setup import Descent, Setup


class Preset(NamedTuple):
    title: str
    data: str
    setup: Setup
    plays: bool

    def apply(self, scene: Scene) -> Scene:
        scene = model_edits.pick_family(point_edits.use_builtin(scene, self.data), "cascade")
        return scene.with_setup(**vars(self.setup)).with_show(
            views=("network", "hidden"), axes=(), morph=1.0, unit=None
        )


_BY_HAND = (-2.0, 2.0, -1.0, 2.0, -2.0, -1.0, -30.0, -30.0, 19.7)

PRESETS = {
    "xor": Preset(
        "XOR, set by hand",
        "xor-corners",
        Setup(Cascade(hidden=(2,)), descent=Descent(start=_BY_HAND, standardize=False, rate=0.05)),
        False,
    ),
    "spirals": Preset(
        "Two spirals",
        "spirals",
        Setup(Cascade(hidden=(8, 8), activation="tanh"), descent=Descent("adam")),
        True,
    ),
}
