import json

import pytest

from scenewright.dataset import Output, write_dataset
from scenewright.scene import InputError, Scene, SceneObject
from scenewright.scene.vocabulary import class_id


def scene_with(category):
    return Scene([(0, 0), (3, 0), (3, 3)], [SceneObject("it", category, "it", (2, 1, 0.5), (1, 1, 1))])


def write(path, count, make_scene):
    errors = write_dataset(path, count, make_scene, {}, Output(views=0), print)
    return errors, json.loads((path / "dataset.json").read_text())


def failing(error):
    def make_scene(index):
        if index == 1:
            raise error
        return scene_with("piano")

    return make_scene


def test_a_failed_scene_is_recorded_costs_no_other_and_is_tried_again(tmp_path):
    errors, manifest = write(tmp_path, 3, failing(InputError("no room")))
    assert (len(errors), manifest["done"], manifest["failed"]) == (1, [0, 2], {"1": "no room"})
    errors, manifest = write(tmp_path, 3, lambda index: scene_with("harp"))
    assert (errors, manifest["done"], manifest["failed"]) == ([], [0, 1, 2], {})
    assert [manifest["classes"][word] for word in ("piano", "harp")] == [class_id("piano"), class_id("harp")]


def test_an_interrupted_run_keeps_whole_scenes_only(tmp_path):
    def make_scene(index):
        scene = scene_with("box")
        if index == 1:
            scene.to_dict = lambda: failing(KeyboardInterrupt())(1)
        return scene

    with pytest.raises(KeyboardInterrupt):
        write(tmp_path, 3, make_scene)
    assert [path.name for path in (tmp_path / "scenes").iterdir()] == ["000000"]
    assert json.loads((tmp_path / "dataset.json").read_text())["done"] == [0]


def test_two_categories_never_share_a_class_id(tmp_path):
    seen = {}
    words = (f"thing_{number}" for number in range(10_000))
    pair = next((seen[class_id(word)], word) for word in words if seen.setdefault(class_id(word), word) != word)
    errors, manifest = write(tmp_path, 2, lambda index: scene_with(pair[index]))
    assert "share one class id" in str(errors[0])
    assert manifest["done"] == [0]
