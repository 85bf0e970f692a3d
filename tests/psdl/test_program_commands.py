import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from scenewright.cli import main
from scenewright.psdl import repair, run

CROWDED = """\
set_size(6.0, 5.0, 2.8)
door = Door("door", 0.9, 0.1, 2.0)
door.min.y = scene.min.y
wardrobe = Object("wardrobe", 1.0, 0.6, 2.0, STANDING)
wardrobe.max.y = scene.max.y
wardrobe.facing = Y_MAX
for i in range(2):
    Object("café stool", 0.5, 0.5, 0.5, STANDING).center.x = i * 0.3
"""


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.psdl").write_bytes(CROWDED.encode())
    Path("typo.psdl").write_text("set_size(5, 5, 3)\nObjekt()\n")
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_a_built_program_is_checked_like_the_program(command):
    saved = ("\ufeff" + CROWDED.replace("\n", "\r\n")).encode()
    Path("B.PY").write_bytes(saved)
    assert command("build B.PY --views 0")[0] == 0
    folder = Path("out/scenes/000000")
    assert (folder / "program.psdl").read_bytes() == saved
    assert json.loads((folder / "scene.json").read_text()) == run(CROWDED).to_dict()
    status, output, _ = command(f"check --json a.psdl {folder / 'scene.json'}")
    program, document = json.loads(output)
    assert status == 1
    assert program | {"file": None} == document | {"file": None}
    assert [finding["rule"] for finding in program["findings"]] == ["overlap"]
    assert [finding["rule"] for finding in program["warnings"]] == ["reachable"]


def test_warnings_do_not_fail_a_check(command):
    Path("b.psdl").write_bytes(CROWDED.replace("0.3", "0.6").encode())
    status, output, _ = command("check b.psdl")
    assert status == 0
    assert "b.psdl: warning: reachable: no one can walk from a door to 'wardrobe' (wardrobe_0, line 4)" in output


def test_repair_writes_the_program_and_prints_its_edits(command):
    for _ in range(2):
        status, output, _ = command("repair a.psdl --out fixed/new")
        assert status == 0
        assert "a.psdl, line 8: changed `0.3` to `0.5`, which moves 'café stool' by 0.20 m" in output
    assert Path("fixed/new/a.psdl").read_bytes() == repair(CROWDED).source.encode()
    assert command("check fixed/new/a.psdl")[0] == 0


def test_errors_that_are_left_give_status_1(command):
    Path("tall.psdl").write_text("set_size(5, 5, 3)\nObject('tower', 1, 1, 4, STANDING)\n")
    status, output, _ = command("repair a.psdl tall.psdl --out fixed")
    assert status == 1
    assert "bounds: 'tower' (tower_0, line 2) reaches 1.00 m outside" in output
    assert Path("fixed/tall.psdl").exists()


def test_one_bad_program_does_not_cost_the_others(command):
    assert command("repair typo.psdl a.psdl --out fixed")[0] == 2
    assert [path.name for path in Path("fixed").iterdir()] == ["a.psdl"]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("repair a.psdl --out .", "would replace a.psdl itself"),
        ("repair a.psdl --out mine", "holds other work"),
        ("repair a.psdl mine/a.psdl --out fixed", "would both be written"),
        ("repair a.psdl --out typo.psdl", "is a file"),
        ("repair scene.json --out fixed", "repair edits programs"),
        ("repair nowhere.psdl --out fixed", "nowhere.psdl: No such file"),
        ("build a.psdl typo.psdl --views 0", "typo.psdl, line 2: unknown name 'Objekt'. Nearest: Object"),
        ("check mine/a.psdl", "a.psdl, line 2: not UTF-8"),
    ],
)
def test_input_that_cannot_be_used_changes_nothing(command, line, says):
    Path("mine").mkdir()
    Path("mine/a.psdl").write_bytes("# mine\n# café".encode("latin-1"))

    def files():
        return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    before = files()
    status, _, errors = command(line)
    assert (status, files()) == (2, before)
    assert says in errors


def test_every_process_makes_the_same_repair(command, programs, with_mistakes):
    Path("café.psdl").write_bytes((with_mistakes(programs["hotel_lobby"], 5, 4) + CROWDED.split("\n", 1)[1]).encode())
    line = [sys.executable, "-c", "from scenewright.cli import main; raise SystemExit(main())", "repair", "café.psdl"]
    for salt in "12":
        environment = os.environ | {"PYTHONHASHSEED": salt, "PYTHONIOENCODING": "ascii"}
        subprocess.run([*line, "--out", salt], env=environment, check=True, capture_output=True)
    assert Path("1/café.psdl").read_bytes() == Path("2/café.psdl").read_bytes() != Path("café.psdl").read_bytes()
