"""Build and validate the extension's zips, one for each platform: `uv run scripts/build_extension.py`."""

import argparse
import importlib.util
import json
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Blender 4.5 and 5.0 have Python 3.11, later releases 3.13, and Debian's build 3.14. Each installs only its own wheels.
PYTHONS = ("3.11", "3.13", "3.14")
# By Blender's name: uv's, and pip's for the oldest system that Blender 4.5 runs on.
PLATFORMS = {
    "linux-x64": ("x86_64-manylinux_2_28", ["manylinux_2_28_x86_64", "manylinux2014_x86_64"]),
    "windows-x64": ("x86_64-pc-windows-msvc", ["win_amd64"]),
    "windows-arm64": ("aarch64-pc-windows-msvc", ["win_arm64"]),
    "macos-arm64": ("aarch64-apple-darwin", ["macosx_11_0_arm64"]),
    "macos-x64": ("x86_64-apple-darwin", ["macosx_11_0_x86_64"]),
}


def run(*command: str | Path, given: str = "") -> str:
    done = subprocess.run(command, input=given, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def blender_tool(*arguments: str | Path) -> None:
    """The same as `blender --command extension`."""
    bpy = importlib.util.find_spec("bpy")
    if not (bpy and bpy.origin):
        sys.exit("This needs the bpy package: run it with `uv run`.")
    run(sys.executable, next(Path(bpy.origin).parent.rglob("blender_ext.py")), *arguments)


def download_wheels(platform: str, pythons: list[str], folder: Path) -> None:
    """uv resolves, because pip would go by this machine's markers and miss what only Windows or macOS needs."""
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    lacking = "\n".join(line for line in dependencies if not line.startswith(("bpy", "numpy")))
    target, tags = PLATFORMS[platform]
    for python in pythons:
        wanted = ["--python-version", python, "--only-binary", ":all:"]
        resolve = ["uv", "pip", "compile", "-", "--no-header", "--no-annotate", "--python-platform", target]
        pins = run(*resolve, *wanted, given=lacking).split()
        download = ["uv", "tool", "run", "--python", sys.executable, "pip", "download", "--no-deps", "--dest", folder]
        run(*download, *wanted, *(f"--platform={tag}" for tag in tags), *pins)


def build(platform: str, pythons: list[str], out: Path) -> Path:
    manifest = (ROOT / "blender_manifest.toml").read_text()
    package = out / f"scenewright-{tomllib.loads(manifest)['version']}-{platform}.zip"
    with tempfile.TemporaryDirectory() as scratch:
        source, stage = Path(scratch, "source.zip"), Path(scratch, "stage")
        blender_tool("build", "--source-dir", ROOT, "--output-filepath", source)
        with zipfile.ZipFile(source) as archive:
            archive.extractall(stage)
        download_wheels(platform, pythons, stage / "wheels")
        wheels = sorted(f"./wheels/{wheel.name}" for wheel in (stage / "wheels").iterdir())
        added = f"platforms = {json.dumps([platform])}\nwheels = {json.dumps(wheels, indent=4)}\n\n[permissions]"
        (stage / "blender_manifest.toml").write_text(manifest.replace("[permissions]", added))
        out.mkdir(parents=True, exist_ok=True)
        blender_tool("build", "--source-dir", stage, "--output-filepath", package)
    blender_tool("validate", package)
    return package


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--platform", action="append", choices=list(PLATFORMS), help="(default: all)")
    parser.add_argument("--python", action="append", metavar="3.13", help=f"(default: {', '.join(PYTHONS)})")
    parser.add_argument("--out", type=Path, default=ROOT / "dist", metavar="DIR", help="(default: dist)")
    args = parser.parse_args()
    for platform in args.platform or PLATFORMS:
        package = build(platform, args.python or list(PYTHONS), args.out)
        print(f"{package}: {package.stat().st_size / 1e6:.1f} MB, valid", flush=True)


if __name__ == "__main__":
    main()
