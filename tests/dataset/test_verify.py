import json
import shutil

import numpy as np
import pytest

from scenewright.cli import main
from scenewright.dataset import verify
from scenewright.dataset.checksums import read_seal, seal
from scenewright.scene.png import read_png, write_png


def swap(first, second):
    first.rename(held := first.with_name("held"))
    second.rename(first)
    held.rename(second)


def test_a_whole_dataset_passes_and_what_is_none_is_refused(rendered, tmp_path, capsys):
    assert main(["verify", str(rendered)]) == 0
    assert capsys.readouterr().out == "scenes checked: 2; faults: 0\n"
    assert main(["verify", str(tmp_path)]) == main(["verify", str(tmp_path / "nowhere")]) == 2


def test_every_file_is_named_when_it_is_missing_or_cut_off(copied):
    shutil.rmtree(copied / "scenes" / "000001")
    assert verify(copied).faults == [f"{copied / 'scenes' / '000001'}: is missing"]
    scene = copied / "scenes" / "000000"
    for file in [copied / "dataset.json", *scene.glob("*.*"), *scene.glob("view_01/*")]:
        content = file.read_bytes()
        for length in (None, 20, len(content) // 2):
            file.unlink() if length is None else file.write_bytes(content[:length])
            assert any(fault.startswith(str(file)) for fault in verify(copied).faults), (file, length)
        file.write_bytes(content)
    assert main(["verify", str(copied)]) == 1


@pytest.mark.parametrize(
    ("first", "second", "fault"),
    [
        ("000000", "000001", "holds scene 1"),
        ("000000/view_00", "000000/view_01", "is swapped: it holds view_01/rgb.png"),
        ("000000/view_00/instance.png", "000000/view_00/semantic.png", "is swapped"),
        ("000000/plan.png", "000001/plan.png", "from another scene"),
    ],
)
def test_swaps_are_found(copied, first, second, fault):
    swap(copied / "scenes" / first, copied / "scenes" / second)
    assert fault in "\n".join(verify(copied).faults)


def ray_lengths(depth):
    rows, columns = np.indices(depth.shape)
    return (depth * np.sqrt(1 + ((columns - 41) / 50) ** 2 + ((rows - 27) / 54) ** 2)).astype(np.float32)


def shift_camera(camera):
    camera["world_from_camera"][0][3] += 0.05


def move_objects(document):
    for item in document["objects"]:
        item["center"][2] += 0.05


@pytest.mark.parametrize(
    ("name", "change", "fault"),
    [
        ("view_00/depth.npy", ray_lengths, "outside their objects"),
        ("view_00/depth.npy", lambda depth: depth * np.float32(1.01), "by this file and camera.json"),
        ("view_00/depth.npy", lambda depth: depth.T, "not float32 [60, 80]"),
        ("view_00/depth.npy", lambda depth: depth * np.nan, "not numbers"),
        ("view_00/normal.npy", lambda normal: -normal, "away from the camera"),
        ("view_00/normal.npy", lambda normal: np.zeros_like(normal) - np.float16([0, 0, 1]), "slopes"),
        ("view_00/rgb.png", lambda rgb: rgb[::-1], "not the picture"),
        ("view_00/instance.png", lambda instance: np.roll(instance, 1, axis=1), "bbox"),
        ("view_00/semantic.png", lambda semantic: np.maximum(semantic, 2), "not the classes"),
        ("view_00/walkable.png", lambda walkable: ~walkable, "not on the floor"),
        ("view_00/camera.json", shift_camera, "box_3d"),
        ("view_00/camera.json", lambda camera: camera.update(K=[[50, 0, 39.5], [0, 54, 29.5], [0, 0, 1]]), "K is not"),
        ("view_00/labels.json", lambda labels: labels["objects"].pop(), "does not list"),
        ("view_00/labels.json", lambda labels: labels["objects"][0].update(category="harp"), "category"),
        ("scene.json", move_objects, "outside their objects"),
        ("scene.json", lambda document: document["objects"][-1].update(category="bed"), "not those of scene.json"),
    ],
)
def test_untrue_ground_truth_is_found_even_with_fitting_checksums(copied, name, change, fault):
    scene = copied / "scenes" / "000000"
    file = scene / name
    if file.suffix == ".json":
        change(data := json.loads(file.read_text()))
        file.write_text(json.dumps(data))
    elif file.suffix == ".npy":
        np.save(file, change(np.load(file)))
    else:
        write_png(file, change(read_png(file)))
    fingerprint = read_seal(scene).fingerprint
    (scene / "checksums.txt").unlink()
    seal(scene, 0, fingerprint)
    assert fault in "\n".join(verify(copied).faults)
