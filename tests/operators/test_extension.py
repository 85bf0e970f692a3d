import os
import runpy
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import pytest
from messages_api import api  # noqa: F401
from ramen_bar import REPLY

ROOT = Path(__file__).parents[2]
PYTHON = "{}.{}".format(*sys.version_info)
BLENDERS_OWN = "bpy numpy pip requests urllib3 certifi charset_normalizer idna zstandard cattrs attrs"
INSTALL = """
import importlib.util, sys
import bpy

def state():
    handlers = [list(each) for each in bpy.app.handlers if isinstance(each, list)]
    owners = (bpy.types.Scene, bpy.types.Collection, bpy.types.Object, bpy.types.WindowManager)
    header = getattr(bpy.types.TEXT_MT_editor_menus.draw, "_draw_funcs", [None])
    return set(dir(bpy.types)), [owner.bl_rna.properties.keys() for owner in owners], handlers, len(header)

assert not importlib.util.find_spec("anthropic") and not importlib.util.find_spec("scenewright")
before = state()
bpy.ops.extensions.package_install_files(filepath=sys.argv[1], repo="user_default", enable_on_install=True)
loaded = {"bl_ext.user_default.scenewright.scene", "anthropic"} & set(sys.modules)
assert not loaded, "enabling should import next to nothing"
bpy.ops.scenewright.generate_room(room_type="bedroom", seed=7)
bpy.ops.scenewright.render_ground_truth(directory=sys.argv[2], resolution=(32, 24))
bpy.context.preferences.system.use_online_access = True
bpy.ops.scenewright.prompt(text="a ramen bar")
assert "Ramen bar" in bpy.data.collections
bpy.ops.preferences.addon_disable(module="bl_ext.user_default.scenewright")
assert state() == before, "disabling should leave nothing"
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they install the zip for Linux")


def run(*command, status=0, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert result.returncode == status, result.stdout + result.stderr
    return result


@pytest.fixture(scope="module")
def stock_python(tmp_path_factory):
    """A Python with just what Blender ships, so that no package of ours can stand in for a missing wheel."""
    folder = tmp_path_factory.mktemp("stock")
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    packages = folder / "lib" / f"python{PYTHON}" / "site-packages"
    site = Path(distribution("numpy").locate_file(""))
    for name in [*BLENDERS_OWN.split(), "numpy.libs", "attr", "cattr"]:
        if (site / name).exists():
            (packages / name).symlink_to(site / name)
    (packages / "pip.pth").write_text(str(next(Path(os.__file__).parent.glob("ensurepip/_bundled/pip*.whl"), "")))
    return folder / "bin" / "python"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    out = tmp_path_factory.mktemp("package")
    run(sys.executable, ROOT / "scripts/build_extension.py", "--platform=linux-x64", "--python", PYTHON, "--out", out)
    return next(out.iterdir())


def test_the_zip_holds_only_the_product_and_installs_into_a_clean_blender(package, stock_python, api, tmp_path):  # noqa: F811
    names = zipfile.ZipFile(package).namelist()
    folders = {path.parent.name for path in ROOT.glob("*/__init__.py")}
    assert {name.split("/")[0] for name in names if "/" in name} == {*folders, "wheels"}
    assert not [name for name in names if name.startswith(".") or "__pycache__" in name]
    assert "LICENSE" in names

    api.script = [REPLY]
    (tmp_path / "profile").mkdir()
    environment = os.environ | {"BLENDER_USER_RESOURCES": str(tmp_path / "profile")}
    run(stock_python, "-c", INSTALL, package, tmp_path, env=environment, cwd=tmp_path)
    assert '"bed"' in (tmp_path / "render_000" / "view_00" / "labels.json").read_text()


def test_a_plain_clone_names_the_command_that_gives_it_the_sdk(stock_python, api, tmp_path):  # noqa: F811
    clone = tmp_path / "a clone"
    clone.mkdir()
    for part in (*ROOT.glob("*.py"), *(path.parent for path in ROOT.glob("*/__init__.py"))):
        (shutil.copytree if part.is_dir() else shutil.copy)(part, clone / part.name)
    command = [stock_python, "-P", clone / "generate.py", "--", "prompt", "a ramen bar", "--views", "0"]
    said = run(*command, status=2, cwd=tmp_path).stderr
    assert "Traceback" not in said
    mending = next(line for line in said.splitlines() if " -m pip " in line)
    run("sh", "-c", f"PIP_NO_COMPILE=0 {mending}")  # pip reads 0 as "do not compile", which halves the time
    api.script = [REPLY]
    run(*command, cwd=tmp_path)
    assert (tmp_path / "out/scenes/000000/program.psdl").exists()


def test_that_command_asks_for_the_projects_own_versions():
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert set(runpy.run_path(str(ROOT / "generate.py"))["REQUIREMENTS"].values()) <= set(dependencies)
