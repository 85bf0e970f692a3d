import base64
import json
import re

import pytest
from messages_api import KEY, Fail, Say
from ramen_bar import PROGRAM, REPLY, block

from scenewright import psdl
from scenewright.assets import build_mesh, shapes_of, style_for
from scenewright.cli import main
from scenewright.grammar import sample_room
from scenewright.prompt.judge import preference
from scenewright.scene import read_scene

ODD = """\
for i, name in enumerate(["zorblax", "quux \\"é\\""]):
    thing = Object(name, 0.5, 0.5, 1.0, STANDING, color="FF0000")
    thing.center.x, thing.center.y = 1 + i, -1.5
"""
SHAPE = {"main": "wood:8A5A33", "parts": ["box main .5 .5 0:.2", "cone brass .3 .3 .2:1"]}


def prompt(out, *more, text="a ramen bar"):
    return main(["prompt", text, "--out", str(out), "--views", "0", *map(str, more)])


def scenes(out):
    return [read_scene(path) for path in sorted(out.glob("scenes/*/scene.json"))]


def test_one_conversation_gives_many_repaired_scenes_and_a_rerun_pays_nothing(api, tmp_path, capsys, monkeypatch):
    api.script = [REPLY.replace("spacing = 0.7", "spacing = 0.3")]
    assert prompt(tmp_path, "--count", 2) == 0
    said = capsys.readouterr().err
    assert "Repaired line" in said
    assert "Tokens used in 1 request:" in said
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert prompt(tmp_path, "--count", 3) == 0
    assert "No tokens used" in capsys.readouterr().err
    assert prompt(tmp_path, text="a sushi bar") == 2
    assert "a ramen bar" in capsys.readouterr().err

    assert len(api.requests) == 1
    assert len({tuple(item.center for item in scene.objects) for scene in scenes(tmp_path)}) == 3
    for scene, program in zip(scenes(tmp_path), sorted(tmp_path.glob("scenes/*/program.psdl")), strict=True):
        assert (psdl.layout_errors(scene), scene.extra["prompt"]) == ([], "a ramen bar")
        assert psdl.run(program.read_text()).objects == scene.objects
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]


def test_shapes_are_asked_for_together_mended_stored_and_kept_by_refining(api, tmp_path):
    first = json.dumps({"zorblax": SHAPE, 'quux "é"': SHAPE | {"parts": ["blorb main 1 1 1"]}})
    api.script = [block(PROGRAM + ODD), f"Here:\n```json\n{first}\n```", json.dumps({'Quux "é"': SHAPE})]
    assert prompt(tmp_path / "a") == 0
    assert [json.loads(line)["name"] for line in api.last_asked(1).splitlines() if "size" in line] == [
        "zorblax",
        'quux "é"',
    ]
    assert "blorb" in api.last_asked(2)
    assert "zorblax" not in api.last_asked(2)
    (scene,) = scenes(tmp_path / "a")
    assert scene.extra["shapes"] == {"zorblax": SHAPE, 'quux "é"': SHAPE}
    assert build_mesh(scene.objects[-1], style_for(scene), shapes_of(scene)).materials[0].color == "FF0000"

    api.script = [block(PROGRAM.replace("count = 4", "count = 5") + ODD)]
    assert prompt(tmp_path / "b", "--refine", tmp_path / "a/scenes/000000", text="one more stool") == 0
    (refined,) = scenes(tmp_path / "b")
    assert (len(refined.objects) - len(scene.objects), refined.extra["shapes"]) == (2, scene.extra["shapes"])
    assert len(api.requests) == 4


@pytest.mark.parametrize(
    "answers",
    [[Fail(400)], [Say(json.dumps({"zorblax": SHAPE})[:-9], "max_tokens"), "No.", '{"zorblax": {"parts": 1}}']],
)
def test_without_a_shape_the_scene_still_comes_with_a_marked_stand_in(api, tmp_path, capsys, answers):
    api.script = [block(PROGRAM + ODD), *answers]
    assert prompt(tmp_path) == 0
    assert "stands in for 'zorblax'" in capsys.readouterr().err
    assert scenes(tmp_path)[0].objects[-1].extra["stand_in"] is True
    assert prompt(tmp_path) == 0
    assert len(api.requests) == 1 + len(answers)


def test_a_sampled_room_is_refined_as_a_program_and_keeps_its_look(api, tmp_path):
    room = sample_room("bathroom", 3)
    (tmp_path / "room.json").write_text(room.to_json())
    balloon = 'Object("balloon", 0.05, 0.05, 0.05, FLOATING).min.z = 2\n'
    api.script = [lambda asked: block(re.split("</?program>", asked["messages"][0]["content"])[1] + balloon)]
    assert prompt(tmp_path / "out", "--refine", tmp_path / "room.json", "--no-shapes", text="add a balloon") == 0
    (scene,) = scenes(tmp_path / "out")
    assert [item.id for item in scene.objects[:-1]] == [item.id for item in room.objects]
    assert (style_for(scene), scene.objects[-1].name) == (style_for(room), "balloon")


def test_errors_that_repair_cannot_mend_are_reported_with_the_scene(api, tmp_path, capsys):
    api.script = [block(PROGRAM + 'Object("wardrobe", 1, 1, 9, STANDING)\n')]
    assert prompt(tmp_path) == 1
    assert "could not mend this in scene 0: bounds: 'wardrobe'" in capsys.readouterr().err
    assert len(scenes(tmp_path)) == 1


def test_nothing_is_paid_or_written_where_the_command_cannot_work(api, tmp_path, capsys, monkeypatch):
    (tmp_path / "notes.txt").write_text("mine")
    assert prompt(tmp_path) == 2
    assert prompt(tmp_path / "new", text=" ") == 2
    assert prompt(tmp_path / "new", "--refine", tmp_path / "missing.psdl") == 2
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert prompt(tmp_path / "new") == 2
    assert "scenewright generate" in capsys.readouterr().err
    assert (api.requests, [path.name for path in tmp_path.iterdir()]) == ([], ["notes.txt"])


def test_an_outage_is_exit_status_1(api, tmp_path, capsys):
    api.script = [Fail(529)] * 4
    assert prompt(tmp_path) == 1
    assert "overloaded" in capsys.readouterr().err


def pictures(request):
    blocks = request["messages"][0]["content"]
    return [base64.b64decode(part["source"]["data"]) for part in blocks if part["type"] == "image"]


def busier(request):
    """A judge that likes the picture with more in it."""
    first, second = pictures(request)
    return f"Verdict: A would be hasty.\n\n**Verdict: Scene {'A' if len(first) > len(second) else 'B'}**"


def compare(tmp_path, first, second, *more):
    return main(["compare", str(tmp_path / first), str(tmp_path / second), "--out", str(tmp_path / "out"), *more])


@pytest.fixture
def folders(tmp_path):
    for folder, counts in (("a", (4, 4, 1, 2)), ("b", (1, 2, 3))):
        (tmp_path / folder).mkdir()
        for name, count in enumerate(counts):
            (tmp_path / folder / f"{name}.psdl").write_text(PROGRAM.replace("count = 4", f"count = {count}"))


@pytest.mark.usefixtures("folders")
def test_two_scenes_are_judged_in_both_orders(api, tmp_path, capsys):
    api.script = [busier, busier]
    assert compare(tmp_path, "b/0.psdl", "a/0.psdl", "--prompt", "a busy bar", "--views", "0") == 0
    assert capsys.readouterr().out.endswith(f"Both orders prefer {tmp_path / 'a/0.psdl'}\n")
    assert pictures(api.requests[0]) == pictures(api.requests[1])[::-1]
    assert "a busy bar" in api.last_asked()[0]["text"]

    api.script = ["Both are fine.", "Verdict: A", "verdict: A"]
    assert compare(tmp_path, "b/0.psdl", "a/0.psdl", "--views", "0") == 0
    assert "A tie" in capsys.readouterr().out


@pytest.mark.usefixtures("folders")
def test_two_folders_give_a_rate_and_its_interval(api, tmp_path, capsys):
    api.script = [busier] * 3 + [Fail(400)] + [busier] * 3
    assert compare(tmp_path, "a", "b", "--views", "0", "--json") == 2
    capsys.readouterr()
    assert compare(tmp_path, "a", "b", "--views", "0", "--json") == 0
    report = json.loads(capsys.readouterr().out)
    assert [pair["winner"] for pair in report["pairs"]] == ["A", "A", "B"]
    assert [report["preference_for_a"], *report["interval"]] == pytest.approx([2 / 3, 0.2077, 0.9385], abs=1e-4)
    assert len(api.requests) == 7
    assert preference([1] * 10) == pytest.approx((1, 0.7225, 1), abs=1e-4)


@pytest.mark.usefixtures("folders")
def test_a_scene_is_rendered_to_meet_a_picture(api, tmp_path, monkeypatch):
    from PIL import Image

    from scenewright.dataset import contestants

    monkeypatch.setattr(contestants, "RESOLUTION", (32, 24))
    Image.new("RGB", (8, 8)).save(tmp_path / "photo.JPG")
    (tmp_path / "fake.png").write_text("no picture")
    assert [compare(tmp_path, "a/0.psdl", other) for other in ("fake.png", "b", "missing")] == [2, 2, 2]
    api.script = ["Verdict: A", "Verdict: B"]
    assert compare(tmp_path, "a/0.psdl", "photo.JPG") == 0
    assert pictures(api.requests[0]) == [
        next(tmp_path.glob("out/pictures/*/view_00/rgb.png")).read_bytes(),
        (tmp_path / "photo.JPG").read_bytes(),
    ]


@pytest.mark.parametrize(("stools", "status"), [(5, 0), (4, 1)])
def test_the_live_check_passes_and_can_fail(api, capsys, stools, status):
    api.script = [REPLY, REPLY.replace("count = 4", f"count = {stools}"), json.dumps({"brass sextant": SHAPE})]
    api.script += ["Verdict: A", "Verdict: B"]
    assert main(["prompt", "--live-check"]) == status
    assert capsys.readouterr().out.count("ok: ") == 5 - status
