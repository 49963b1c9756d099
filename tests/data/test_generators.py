import numpy as np
import pytest

from lrviz.data.generators import GENERATORS
from lrviz.scene.sources import builtin


@pytest.mark.parametrize("name", [name for name, generator in GENERATORS.items() if generator.noise])
def test_count_noise_and_seed(name):
    generator = GENERATORS[name]
    clean, noisy = generator.draw(3001, 0, 5), generator.draw(3001, 0.3, 5)
    assert len(noisy) == 3001
    assert max(noisy.counts) - min(noisy.counts) <= (1 if generator.stay is None else 400)
    noise = np.log((noisy.x + 1.5) / (clean.x + 1.5)) if name == "skewed" else noisy.x - clean.x
    assert np.linalg.solve(generator.stretch, noise).std() == pytest.approx(0.3, rel=0.05)
    assert np.array_equal(noisy.x, generator.draw(3001, 0.3, 5).x)
    assert not np.array_equal(noisy.x, generator.draw(3001, 0.3, 6).x)


def test_the_fixed_sets():
    def rows(name):
        points = builtin(name).points
        return sorted(zip(*points.x.tolist(), points.labels.tolist(), strict=True))

    assert rows("xor-corners") == [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)]
    assert rows("toy") == 4 * [(0, 0, 1)] + 4 * [(0, 1, 1)] + 4 * [(1, 0, 1)] + [(1, 1, 0)]
    assert rows("empty") == []


def test_the_sticky_chain_stays_in_its_class():
    labels = GENERATORS["sticky"].draw(20_000, 1, 3).labels
    assert (labels[1:] == labels[:-1]).mean() == pytest.approx(0.92, abs=0.006)
