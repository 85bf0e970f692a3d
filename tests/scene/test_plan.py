from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from scenewright.scene import Scene, draw_plan, read_scene
from scenewright.scene.png import write_png

EXAMPLE = Path(__file__).parents[2] / "examples" / "bedroom.json"


@pytest.mark.parametrize(("shape", "dtype"), [((5, 7, 3), np.uint8), ((5, 7), np.uint8), ((7, 5), np.uint16)])
def test_pillow_reads_our_png_exactly(shape, dtype, tmp_path):
    pixels = np.random.default_rng(0).integers(0, np.iinfo(dtype).max, shape, dtype=dtype, endpoint=True)
    write_png(tmp_path / "a.png", pixels[::-1])
    assert np.array_equal(np.asarray(Image.open(tmp_path / "a.png")), pixels[::-1])


def test_the_bed_is_drawn_where_it_stands_with_y_up():
    scene = read_scene(EXAMPLE)
    with_bed = draw_plan(scene)
    scene.objects = [item for item in scene.objects if item.category != "bed"]
    rows, columns = np.nonzero((with_bed != draw_plan(scene)).any(axis=-1))
    scale = (800 - 96) / 4.2
    assert np.ptp(columns) == pytest.approx(1.6 * scale, abs=3)
    assert np.ptp(rows) == pytest.approx(2.1 * scale, abs=3)
    assert (columns.min() + columns.max()) / 2 == pytest.approx(48 + 2.4 * scale, abs=2)
    assert rows.min() < 60


def test_labels_follow_the_category():
    scene = read_scene(EXAMPLE)
    before = draw_plan(scene)
    scene.objects[2].category = "sofa"  # the same colour as a bed
    assert 50 < (before != draw_plan(scene)).any(axis=-1).sum() < 1000


def test_an_empty_outdoor_strip_with_an_odd_name_is_drawn():
    plan = draw_plan(Scene([(0, 0), (300, 0), (300, 1), (0, 1)], name="庭 " * 100, outdoor=True))
    assert plan.shape[1] == 800
    assert plan.min() < 100
