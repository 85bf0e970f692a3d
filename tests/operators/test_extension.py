import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import bpy
import pytest

import scenewright

ROOT = Path(__file__).parents[2]
TOOL = next(Path(bpy.utils.resource_path("LOCAL")).rglob("blender_ext.py"))
INSTALL = """
import sys
sys.modules["scenewright"] = None  # so that the checkout cannot stand in for a file that the zip lacks
import bpy
bpy.ops.extensions.package_install_files(filepath=sys.argv[1], repo="user_default", enable_on_install=True)
assert "bl_ext.user_default.scenewright.scene" not in sys.modules, "enabling should import next to nothing"
bpy.ops.scenewright.generate_room(room_type="bedroom", seed=7)
bpy.ops.scenewright.render_ground_truth(directory=sys.argv[2], resolution=(32, 24))
bpy.ops.preferences.addon_disable(module="bl_ext.user_default.scenewright")
"""


def python(*arguments, **options):
    result = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=300, **options)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    path = tmp_path_factory.mktemp("package") / "scenewright.zip"
    python(TOOL, "build", "--source-dir", ROOT, "--output-filepath", path)
    return path


def test_the_manifest_validates_and_has_the_packages_version(package):
    python(TOOL, "validate", package)
    assert tomllib.loads((ROOT / "blender_manifest.toml").read_text())["version"] == scenewright.__version__


def test_the_zip_holds_only_the_product(package):
    names = zipfile.ZipFile(package).namelist()
    assert {name.split("/")[0] for name in names if "/" in name} == {
        path.parent.name for path in ROOT.glob("*/__init__.py")
    }
    assert not [name for name in names if name.startswith(".") or "__pycache__" in name]
    assert "LICENSE" in names


def test_the_zip_installs_and_makes_a_room(package, tmp_path):
    (tmp_path / "profile").mkdir()
    environment = os.environ | {"BLENDER_USER_RESOURCES": str(tmp_path / "profile")}
    python("-c", INSTALL, package, tmp_path, env=environment, cwd=tmp_path)
    assert '"bed"' in (tmp_path / "render_000" / "view_00" / "labels.json").read_text()
