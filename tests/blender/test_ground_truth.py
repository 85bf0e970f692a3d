import math

import numpy as np
import pytest

from scenewright.blender import eevee, picture, render, render_scene
from scenewright.grammar import sample_room
from scenewright.scene.boxes import Boxes
from scenewright.scene.vocabulary import class_id

WINDOW = ("window", (2, 2.97, 1.4), (1.6, 0.06, 1.3), 0, "wall")


def crowd(make_room, side):
    """A wall of small boxes."""
    places = [(0.5 + 3 * i / side, 2.9, 0.2 + 2 * j / side) for i in range(side) for j in range(side)]
    return make_room(*(("box", place, (2.6 / side, 0.03, 1.7 / side), 0, "none") for place in places))


@pytest.mark.parametrize(
    ("room_type", "resolution"),
    [("bedroom", (128, 96)), ("kitchen", (75, 131)), ("bathroom", (101, 101)), ("living_room", (160, 49))],
)
def test_generated_rooms_agree_with_ray_casts_and_the_document(exact_views, room_type, resolution):
    scene = sample_room(room_type, seed=3)
    by_id = {item.id: item for item in scene.objects}
    for view in exact_views(scene, resolution, views=2):
        assert view.depth.shape == resolution[::-1]
        points = view.pose[:3, 3] + view.rays * view.depth[..., None]
        furniture = [label for label in view.labels if label["id"] in by_id]
        assert len(furniture) >= 3
        for label in furniture:
            box, (x, y, z) = Boxes.of([by_id[label["id"]]]), points[view.instance == label["instance"]].T
            assert box.distance_to(x, y).max() < 1e-3
            assert (np.abs(z - box.z) - box.half_height).max() < 1e-3


def test_files_describe_each_other(exact_views, bedroom, tmp_path):
    views = exact_views(bedroom, views=3)
    files = "camera.json depth.npy instance.png labels.json normal.npy preview.png rgb.png semantic.png walkable.png"
    assert " ".join(sorted(path.name for path in (tmp_path / "view_02").iterdir())) == files
    for view in views:
        assert (view.depth.dtype, view.normal.dtype, view.instance.dtype) == (np.float32, np.float16, np.uint16)
        assert (view.preview[:, :96] == view.rgb).all()
        assert view.preview.shape == (72, 5 * 96, 3)
        assert sum(label["pixels"] for label in view.labels) == 96 * 72
        for label in view.labels:
            rows, columns = np.nonzero(view.instance == label["instance"])
            assert label["bbox"] == [columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1]
            assert label["pixels"] == len(rows)
            assert set(view.semantic[rows, columns]) == {label["class_id"]} == {class_id(label["category"])}
    seen = {(label["instance"], label["id"]) for view in views for label in view.labels}
    assert len(dict(seen)) == len(seen) == len({name for _, name in seen})
    assert (3, "bed_0") in seen
    assert {"wall", "floor", "ceiling"} <= {label["category"] for view in views for label in view.labels}


def test_glass_and_mirrors_are_surfaces(exact_views, make_room):
    (view,) = exact_views(make_room(WINDOW, ("mirror", (3.4, 2.98, 1.4), (0.8, 0.04, 1.3), 0, "wall")))
    assert view.instance.all()
    assert min((view.instance == number).mean() for number in (1, 2)) > 0.02


@pytest.mark.parametrize("engine", ["cycles", "eevee"])
def test_thousands_of_instances_stay_apart(exact_views, make_room, engine, monkeypatch):
    def sketch(stage, camera):
        """A real picture by the engine, but a cheap one: a driver in software is slow at shadows and rays."""
        stage.eevee.taa_render_samples, stage.eevee.use_raytracing, stage.eevee.use_shadows = 1, False, False
        return picture.render_picture(stage, camera)

    monkeypatch.setattr(render, "render_picture", sketch)
    monkeypatch.setattr(render, "meter", lambda stage, camera: None)
    monkeypatch.setattr(eevee, "_eevee_runs", lambda: True)
    (view,) = exact_views(crowd(make_room, 48), (160, 120), engine=engine)
    numbers = np.unique(view.instance)
    assert len(numbers) > 255
    assert (numbers[numbers > 2048] % 2 == 1).sum() > 20  # half floats would round these away
    assert view.rgb.mean() > 60


def test_outdoors_the_sky_is_nothing(exact_views, make_room):
    (view,) = exact_views(make_room(("bench", (2, 1.5, 0.25), (1.4, 0.4, 0.5)), outdoor=True, height=None))
    assert {label["id"] for label in view.labels} == {"bench_0", "floor", "ground"}
    assert not view.instance[0].any()
    assert not view.semantic[0].any()
    assert view.rgb[0].mean() > 100


def test_odd_ids_names_and_categories_stay_text(exact_views, bedroom):
    bed = bedroom.objects[2]
    bed.id, bed.name, bed.category = '../"床"\n' + "é" * 300, "\t{name} %s " + "床" * 300, "flying_carpet"
    (view,) = exact_views(bedroom)
    (label,) = [label for label in view.labels if label["instance"] == 3]
    assert (label["id"], label["name"], label["category"]) == (bed.id, bed.name, bed.category)


def test_an_object_keeps_an_id_that_a_wall_would_have(make_room, read_view, tmp_path):
    scene = make_room(*(("box", (x, 1.5, 0.2), (0.4, 0.4, 0.4)) for x in (1, 1.5, 2, 2.5)))
    for index, item in enumerate(scene.objects):
        item.id = f"wall_{index}"
    render_scene(scene, tmp_path, resolution=(48, 36))
    labels = read_view(tmp_path / "view_00").labels
    assert len({label["id"] for label in labels}) == len(labels)
    assert {label["category"] for label in labels if label["id"] in ("wall_0", "wall_1", "wall_2")} == {"box"}


@pytest.mark.parametrize(
    "floor",
    [
        [(0, 0), (5, 0), (0.3, 2.5)],
        [(0, 0), (4, 0), (4, 3), (2.02, 3), (2.02, 1), (1.98, 1), (1.98, 3), (0, 3)],
        [(2 * math.cos(step * math.pi / 20) - 30, 2 * math.sin(step * math.pi / 20)) for step in range(40)],
    ],
    ids=["triangle", "slot", "round"],
)
def test_empty_rooms_of_any_shape_are_closed(exact_views, make_room, floor):
    for view in exact_views(make_room(floor=floor, height=None), (64, 48), views=2):
        assert view.instance.all()
