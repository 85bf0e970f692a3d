"""Sweet Home 3D's furniture libraries: a `.sh3f` file is a zip of OBJ models and a catalogue."""

import re
import shutil
import tempfile
import zipfile
import zlib
from collections import defaultdict
from pathlib import Path

import numpy as np

from ...scene import InputError, fields
from .cache import cache_folder, digest, stamp
from .hints import Hints
from .pose import Y_UP_TO_Z_UP

ARCHIVE = ".sh3f"
CATALOGUE = "PluginFurnitureCatalog.properties"
MAX_UNPACKED_BYTES = 8 * 2**30


def unpacked(archive: Path) -> Path:
    """A folder in the cache with the archive's files."""
    folder = cache_folder() / "unpacked" / digest(str(archive)) / digest(stamp(archive))
    if folder.is_dir():
        return folder
    for outdated in folder.parent.glob("[!.]*"):
        if outdated != folder:
            shutil.rmtree(outdated, ignore_errors=True)
    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        with zipfile.ZipFile(archive) as packed, tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as draft:
            if sum(member.file_size for member in packed.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"{archive}: unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**30} GB")
            packed.extractall(Path(draft) / "files")
            (Path(draft) / "files").rename(folder)
    except (OSError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        if not folder.is_dir():  # else another run was quicker
            raise InputError(f"{archive}: cannot be unpacked: {error}") from error
    return folder


def read_catalogue(path: Path) -> dict[Path, Hints]:
    """Hints by model file."""
    shared: dict[str, str] = {}
    rows: dict[str, dict[str, str]] = defaultdict(dict)
    # A Java properties file: Latin-1, with escapes for the rest.
    text = re.sub(r"\\\n\s*", "", path.read_text(encoding="latin-1"))
    for key, number, value in re.findall(r"^[ \t]*(\w+)(?:#(\d+))?[ \t]*[=:](.*)$", text, re.MULTILINE):
        plain = re.sub(r"\\u([0-9a-fA-F]{4})|\\(.)", lambda m: chr(int(m[1], 16)) if m[1] else m[2], value).strip()
        (rows[number] if number else shared)[key] = plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    hints = {}
    for number, row in rows.items():
        try:
            hints[path.parent / row["model"].lstrip("/")] = _hints(row, shared.get("license", ""))
        except (KeyError, ValueError) as error:
            raise InputError(f"{path}: entry {number} has a missing or wrong value: {error}") from error
    return hints


def _hints(row: dict[str, str], licence: str) -> Hints:
    rotation = np.array(row.get("modelRotation", "1 0 0 0 1 0 0 0 1").split(), dtype=float).reshape(3, 3)
    hints = {
        "name": row.get("name"),
        "tags": [tag.strip() for tag in row.get("tags", "").split(",") if tag.strip()],
        "size": [fields.number(float(row[side]) / 100, side, 1e-6, 1000) for side in ("width", "depth", "height")],
        "rotation": (Y_UP_TO_Z_UP @ rotation @ Y_UP_TO_Z_UP.T).tolist(),
        "elevation": float(row.get("elevation", 0)) / 100,
        "credit": row.get("creator"),
        "licence": row.get("license", licence),
    }
    return {key: value for key, value in hints.items() if value}
