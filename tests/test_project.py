"""The shape of the repository."""

import ast
import re
import shlex
import sys
import tomllib
from pathlib import Path

import pytest

import scenewright
from scenewright.cli import parser

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
BLENDER = {"bpy", "mathutils", "bpy_extras", "_cycles"}
BELOW_DATASET = {"scene", "grammar", "psdl", "assets", "prompt", "blender"}
MAY_IMPORT = {
    "scene": set(),
    "grammar": {"scene", "torch", "transformers"},
    "psdl": {"scene"},
    "assets": {"scene", "torch", "transformers", "PIL"},
    "prompt": {"scene", "psdl", "assets", "anthropic", "__version__"},
    "blender": {"scene", "assets", "bmesh", *BLENDER},
    "dataset": {*BELOW_DATASET, "ray", "__version__"},
    "cli": {*BELOW_DATASET, "dataset", "__version__"},
    "operators": {*BELOW_DATASET, "dataset", *BLENDER},
    "panels": {*BELOW_DATASET, "dataset", "operators", *BLENDER},
}


def imports(path):
    """The top-level modules, and the folders of ours, that a file imports."""
    depth = len(path.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level in (0, depth):
            yield from [node.module.split(".")[0]] if node.module else (alias.name for alias in node.names)


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_run_one_way(folder):
    found = {name for path in (ROOT / folder).rglob("*.py") for name in imports(path)}
    assert found - sys.stdlib_module_names - {"numpy", folder} <= MAY_IMPORT[folder]


def test_every_package_is_in_the_wheel_and_in_the_table_above():
    folders = [path.parent for path in ROOT.glob("*/__init__.py")]
    assert {folder.name for folder in folders} == set(MAY_IMPORT)
    packages = {path.parent.relative_to(ROOT).parts for folder in folders for path in folder.rglob("__init__.py")}
    expected = {".".join(("scenewright", *parts)) for parts in (*packages, ())}
    assert set(PROJECT["tool"]["setuptools"]["packages"]) == expected


def test_there_is_one_version():
    manifest = tomllib.loads((ROOT / "blender_manifest.toml").read_text())
    assert scenewright.__version__ == PROJECT["project"]["version"] == manifest["version"]


def test_the_commands_of_the_manual_parse_and_can_be_run_one_after_another():
    pages = (path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md")))
    lines = (line for page in pages for line in re.findall(r"^(?:uv run )?scenewright (.*)", page, re.MULTILINE))
    commands = [parser().parse_args(shlex.split(line, comments=True)) for line in lines]
    datasets = {}
    for command in (each for each in commands if hasattr(each, "shard") and not getattr(each, "live_check", False)):
        options = vars(command) | {"count": None}  # a larger count extends a dataset
        assert datasets.setdefault(command.out, options) == options, f"two commands write to {command.out}"
    assert len(datasets) > 10
