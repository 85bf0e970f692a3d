"""Command lines that run Scenewright in a new process, from Python or from inside Blender."""

import sys
from pathlib import Path

_BLENDER_OPTIONS = ("-b", "--factory-startup", "--disable-autoexec", "--python-exit-code", "1")


def command_line(*arguments: str | Path) -> list[str]:
    """The `scenewright` command with these arguments, for `subprocess`. Nothing need be installed."""
    return script_line(Path(__file__).parents[1] / "generate.py", *arguments)


def script_line(script: Path, *arguments: str | Path) -> list[str]:
    """Not `multiprocessing`: its `spawn` fails once bpy is imported, and a fork of Blender's threads is unsafe."""
    binary = getattr(getattr(sys.modules.get("bpy"), "app", None), "binary_path", "")  # empty in the bpy package
    # Python's -P keeps our folders, such as `blender`, from hiding modules of the same names.
    start = [binary, *_BLENDER_OPTIONS] if binary else [sys.executable]
    return [*start, "-P", str(script), "--", *map(str, arguments)]
