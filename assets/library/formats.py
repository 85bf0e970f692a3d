"""What has to be known of OBJ and glTF files, beyond what Blender's importers tell."""

import json
import re
import shutil
import tempfile
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ...scene import InputError
from .hints import Hints

_MATERIAL_FILES = (".mtl", ".bin", ".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp", ".tif", ".tiff", ".exr")


def companions(path: Path) -> list[Path]:
    """The other files that a model is made from."""
    if path.suffix.lower() == ".obj":
        names = re.findall(rb"^[ \t]*mtllib[ \t]+(.+?)\s*$", path.read_bytes().removeprefix(BOM_UTF8), re.MULTILINE)
        return [path.with_suffix(".mtl"), *(path.parent / name.decode(errors="replace") for name in names)]
    header = _gltf_header(path)
    uris = (entry.get("uri", "data:") for entry in (*header.get("buffers", []), *header.get("images", [])))
    return [path.parent / unquote(uri) for uri in uris if not uri.startswith("data:")]


def embedded_hints(path: Path) -> Hints:
    """glTF has a copyright, and Sketchfab's files say more in their extras."""
    about = _gltf_header(path).get("asset", {})
    extras = about["extras"] if isinstance(about.get("extras"), dict) else {}
    credit = extras.get("author") or about.get("copyright")
    found = {"name": extras.get("title"), "credit": credit, "licence": extras.get("license")}
    return {key: value for key, value in found.items() if isinstance(value, str) and value.strip()}


@contextmanager
def without_marks(path: Path) -> Iterator[Path]:
    """The file, or a copy without byte order marks: Blender would silently drop the first line of an OBJ file."""
    beside = [file for file in {path, *companions(path)} if file.parent == path.parent and file.is_file()]
    if not (marked := [file for file in beside if _start(file, 3) == BOM_UTF8]):
        yield path
        return
    with tempfile.TemporaryDirectory(prefix="scenewright-") as folder:
        copy = Path(folder)
        for file in (*path.parent.glob("*"), *path.parent.glob("*/*")):  # textures often have a folder
            if file.suffix.lower() in _MATERIAL_FILES and file.is_file():
                (target := copy / file.relative_to(path.parent)).parent.mkdir(exist_ok=True)
                shutil.copyfile(file, target)
        for file in {path, *marked}:
            (copy / file.name).write_bytes(file.read_bytes().removeprefix(BOM_UTF8))
        yield copy / path.name


def _start(path: Path, count: int) -> bytes:
    with path.open("rb") as file:
        return file.read(count)


def _gltf_header(path: Path) -> dict[str, Any]:
    """Empty for any other format."""
    if path.suffix.lower() not in (".glb", ".gltf"):
        return {}
    start = _start(path, 20)
    text = _start(path, 20 + int.from_bytes(start[12:16], "little"))[20:] if start[:4] == b"glTF" else path.read_bytes()
    try:
        return dict(json.loads(text))
    except (TypeError, ValueError) as error:
        raise InputError("it is cut short, or is no glTF file") from error
