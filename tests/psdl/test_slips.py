import pytest

from scenewright.cli import main
from scenewright.psdl import find_slips

HEAD = 'set_size(4, 4, 3)\nbox = Object("box", 1, 1, 1, STANDING)\n'


@pytest.mark.parametrize(
    ("lines", "found"),
    [
        ("box.facing = 90", [(3, "heading(90)")]),
        ("for i in range(6):\n    box.facing = -30 * i", [(4, "heading(-30)")]),
        ("x = 0\ndef f():\n    x += 1\nf()\nf()", [(5, "own copy of x")]),
        ("for i in range(99):\n    box.facing = i", []),
        ("box.facing = heading(270)\nbox.facing += 3\nbox.facing = scene", []),
        ("x = 0\nx += 1\nitems = []\ndef f(x):\n    x += 1\n    items += [x]\nf(1)", []),
    ],
)
def test_slips_are_found_and_sound_lines_are_not(lines, found):
    slips = find_slips(HEAD + lines)
    assert [slip.line for slip in slips] == [line for line, _ in found]
    assert all(words in slip.cause for slip, (_, words) in zip(slips, found, strict=True))


def test_a_command_warns_and_goes_on(tmp_path, capsys):
    (path := tmp_path / "slip.psdl").write_text(HEAD + "box.facing = 90")
    assert main(["check", str(path)]) == 0
    assert f"{path}: warning: line 3" in capsys.readouterr().err
