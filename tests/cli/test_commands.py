import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from scenewright.cli import main
from scenewright.grammar import sample_room
from scenewright.scene.vocabulary import ROOM_TYPES

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "bedroom.json"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command line in a scratch folder; gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        try:
            status = main([*line.split(), *map(str, more)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def documents(folder="out"):
    return [json.loads(path.read_text()) for path in sorted(Path(folder).glob("scenes/*/scene.json"))]


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_the_main_job_writes_every_file_for_every_room_type(run):
    assert run("generate all --count 10 --seed 0 --out out --resolution 64x48")[:2] == (0, "")
    assert [(room["room_type"], room["seed"]) for room in documents()] == list(zip(ROOM_TYPES, range(10), strict=True))
    manifest = json.loads(Path("out/dataset.json").read_text())
    assert (manifest["done"], manifest["failed"]) == (list(range(10)), {})
    for scene in Path("out/scenes").iterdir():
        view = scene / "view_00"
        assert Image.open(scene / "plan.png").width > 300
        assert np.asarray(Image.open(view / "rgb.png")).std() > 10
        assert np.load(view / "depth.npy").shape == (48, 64)
        assert np.load(view / "normal.npy").shape == (48, 64, 3)
        instance, semantic = (np.asarray(Image.open(view / f"{name}.png")) for name in ("instance", "semantic"))
        for label in json.loads((view / "labels.json").read_text())["objects"]:
            assert set(semantic[instance == label["instance"]]) == {manifest["classes"][label["category"]]}
    assert run("check", *Path("out").glob("scenes/*/scene.json"))[:2] == (0, "10 of 10 sound\n")


def test_scenes_take_seeds_and_room_types_in_turn_and_equal_the_library(run):
    assert run("generate Bedroom living-room --count 3 --seed 5 --views 0")[0] == 0
    rooms = [sample_room(name, seed) for name, seed in [("bedroom", 5), ("living_room", 6), ("bedroom", 7)]]
    assert documents() == [room.to_dict() for room in rooms]


def test_exports_land_in_the_scene_and_are_sealed_with_it(run):
    Path("box.json").write_text(json.dumps(json.loads(EXAMPLE.read_text()) | {"objects": []}))
    assert run("build box.json --views 0 --export MJCF,blend")[0] == 0
    listed = Path("out/scenes/000000/checksums.txt").read_text().split()
    assert {"scene.xml", "scene.blend"} <= set(listed)
    assert run("verify out")[0] == 0


def test_size_with_and_without(run):
    assert run("generate office --size 5X4.5 --with desk=2,plant --with Floor_Lamp=1 --without clock --views 0")[0] == 0
    (room,) = documents()
    categories = [item["category"] for item in room["objects"]]
    assert room["floor"] == [[0, 0], [5, 0], [5, 4.5], [0, 4.5]]
    assert [categories.count(word) for word in ("desk", "floor_lamp", "clock")] == [2, 1, 0]
    assert "plant" in categories


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("generate bedrom", "Nearest: bedroom"),
        ("generate bedroom --with couch_table", "coffee_table"),
        ("generate bedroom --without tvs", "Nearest: tv"),
        ("generate bedroom --with desk=two", "'two' is not a whole number"),
        ("generate bedroom --with desk=2 --without desk", "contradict"),
        ("generate bedroom --with cup=999", "from 0 to 200"),
        ("generate office bedroom --without bed", "needs a bed"),
        ("generate bedroom --size 2x2 --with bed=10", "cannot fit bed=10 into 4.0 m²"),
        ("generate bedroom --size 4,5x3", "not a size in metres"),
        ("generate bedroom --size 400x350", "from 0.8 to 30"),
        ("generate bedroom --size 4x3x1", "height"),
        ("generate bedroom --seed -1", "not a whole number"),
        ("generate bedroom --count 0", "not a whole number from 1"),
        ("generate bedroom --resolution 640", "640x480"),
        ("generate bedroom --resolution 0x480", "from 4 to 8192"),
        ("generate bedroom --shard 2/2", "I from 0 to N - 1"),
        ("generate bedroom --jobs 0", "not a whole number from 1"),
        ("generate bedroom --fov nan", "fov must be a number from 5 to 160"),
        ("generate bedroom --intrinsics 500,500", "fx,fy,cx,cy"),
        ("generate bedroom --intrinsics 500,500,320,240 --resolution 160x120", "not within 160x120"),
        ("generate bedroom --intrinsics 500,500,320,240 --fov 60", "cannot both be given"),
        ("generate bedroom --stereo 65", "stereo must be a number from 0.001 to 1"),
        ("generate bedroom --walk", "--walk needs --views"),
        ("generate bedroom --export stl", "cannot export 'stl'"),
        ("generate bedroom --room nowhere.json", "nowhere.json: No such file"),
        (f"generate bedroom --room {EXAMPLE} --size 4x4", "cannot both be given"),
        (f"generate bedroom --model {EXAMPLE}", "format must be 'scenewright.model'"),
        (f"build {EXAMPLE} nowhere.json", "nowhere.json"),
        ("check .", "directory"),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake_exits_2_with_its_cause_and_writes_nothing(run, line, cause):
    status, _, errors = run(line)
    assert status == 2
    assert cause in errors
    assert list(Path().iterdir()) == []


def test_check_lists_findings_and_goes_on_past_a_bad_file(run):
    Path("broken.json").write_text(EXAMPLE.read_text().replace("[2.4, 2.55, 0.5]", "[2.0, 2.55, 0.5]"))
    status, output, _ = run("check broken.json", EXAMPLE)
    assert status == 1
    assert "broken.json: apart: bed_0 and nightstand_0 overlap" in output
    status, output, _ = run("check --json nowhere.json broken.json", EXAMPLE)
    assert status == 2
    assert [report["sound"] for report in json.loads(output)] == [False, False, True]


def test_build_takes_documents_as_they_are(run):
    assert run("build --views 0", EXAMPLE, EXAMPLE)[0] == 0
    assert documents() == [json.loads(EXAMPLE.read_text())] * 2


@pytest.mark.parametrize("name", ["thesis.txt", "dataset.json", "scenes/000000/scene.json"])
def test_a_folder_with_other_work_is_left_alone(run, name):
    Path("out", name).parent.mkdir(parents=True)
    Path("out", name).write_text("{}")
    status, _, errors = run("generate bedroom --views 0")
    assert (status, contents("out")) == (2, {Path("out", name): b"{}"})
    assert "other work" in errors


def test_a_dataset_is_extended_by_the_same_options_and_refused_to_others(run):
    run("generate bathroom --views 0")
    Path("out/scenes/000000/scene.json").write_text('"edited by hand"')
    before = contents("out")
    status, _, errors = run("generate bathroom --views 0 --seed 9")
    assert (status, contents("out")) == (2, before)
    assert "seed was 0 and is now 9" in errors
    assert run("generate bathroom --views 0 --count 2")[0] == 0
    assert documents() == ["edited by hand", sample_room("bathroom", 1).to_dict()]


def test_no_views_imports_no_blender_and_any_process_gives_the_same_room(tmp_path):
    code = "import sys; from scenewright.cli import main; main(sys.argv[1:]); assert 'bpy' not in sys.modules"
    for hash_seed in "12":
        line = [sys.executable, "-c", code, "generate", "all", "--views", "0", "--with", "plant", "--out", hash_seed]
        subprocess.run(line, check=True, cwd=tmp_path, env={"PYTHONHASHSEED": hash_seed}, capture_output=True)
    assert documents(tmp_path / "1") == documents(tmp_path / "2")
    assert documents(tmp_path / "1")[2] == sample_room("kitchen", 2, include={"plant": None}).to_dict()


@pytest.mark.parametrize(("room_type", "status"), [("storage", 0), ("dungeon", 2)])
def test_generate_py_is_the_same_program_whatever_its_folder_is_called(room_type, status, tmp_path):
    (tmp_path / "my copy").symlink_to(ROOT)
    line = [sys.executable, "my copy/generate.py", "-b", "--", "generate", room_type, "--views", "0"]
    assert subprocess.run(line, cwd=tmp_path, capture_output=True, check=False).returncode == status
    assert documents(tmp_path / "out") == ([] if status else [sample_room("storage").to_dict()])
