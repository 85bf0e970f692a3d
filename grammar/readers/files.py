"""Finding example files, and handing each to its reader."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from ...scene import fields
from ...scene.document import FORMAT, Scene, SceneObject
from ...scene.errors import InputError
from ...scene.naming import category_of_kind, meaning_of
from ...scene.vocabulary import CATEGORIES, OPENINGS, as_word
from ..learning.sightings import annotated_people
from .assembly import Space, find_supports, room_type_of, rooms_of
from .front3d import is_front3d, read_front3d
from .outlines import Point, simplified
from .report import Examples
from .sweet_home import read_sweet_home

SUFFIXES = (".json", ".jsonl", ".blend", ".sh3d")
MAX_ROOMS = 200_000
MAX_OBJECTS = 2000  # in one example
MAX_HOUSE_BYTES = 256 * 2**20  # a 3D-FRONT house holds its meshes
_BESIDE_SCENES = ("dataset.json", "camera.json", "labels.json")  # in the output of `generate`

# As `blender/` reads a scene: generated rooms, named floors with their levels, objects, and what was left out and why.
Modelled = tuple[list[Scene], list[tuple[str, list[Point], float]], list[SceneObject], list[tuple[str, str]]]


def read_examples(
    paths: Iterable[str | Path], read_blend: Callable[[Path], Iterable[Modelled]] | None = None
) -> Examples:
    """The rooms in files and folders. What cannot be used is in the report, and only a missing path is an error."""
    report = Examples()
    for path, named in _files(paths).items():
        try:
            if (suffix := path.suffix.lower()) == ".jsonl":
                _read_lines(path, report)
            elif suffix == ".sh3d":
                read_sweet_home(path, report)
            elif suffix == ".blend" and read_blend:
                for modelled in read_blend(path):
                    add_modelled(modelled, path.stem, report)
            elif suffix == ".json":
                _read_json(path, report, named=named)
            else:
                raise InputError(
                    f"only {', '.join(SUFFIXES if read_blend else SUFFIXES[:2] + SUFFIXES[3:])} files are read"
                )
        except (ValueError, OSError, RecursionError) as error:
            report.unread.append(f"{path}: {_cause(error)}")
        if len(report.rooms) > MAX_ROOMS:
            raise InputError(f"there are more than the limit of {MAX_ROOMS:,} rooms")
    return report


def add_modelled(modelled: Modelled, home: str, report: Examples) -> None:
    """Add the rooms of a Blender scene."""
    rooms, floors, things, left_out = modelled
    report.rooms += map(_labelled, rooms)
    for reason, name in left_out:
        report.skip(reason, name)
    spaces = [Space(name, simplified(outline), level) for name, outline, level in floors]
    first = len(report.rooms)
    rooms_of(spaces, things, "blender", home, report)
    for room in report.rooms[first:]:
        room.room_type = room.room_type or room_type_of(home, room)


def select(report: Examples, *, split: str | None, room_type: str | None = None) -> None:
    """Keep the furnished rooms that have a type. "train" takes rooms of no split too, and "test" all if none is one."""
    splits = {_split(room) for room in report.rooms}
    wanted = {"", "train"} if split == "train" else {split} if split in splits else splits
    kept = []
    for room in report.rooms:
        room.room_type = as_word(room_type) if room_type else room.room_type
        if _split(room) not in wanted:
            report.other_splits.append(room)
            report.skip("rooms of other splits", _split(room) or "none")
        elif not any(item.support == "floor" for item in room.objects):
            report.skip("rooms without furniture", room.name)
        elif not room.room_type:
            report.skip("rooms of no known type (--room-type gives one)", room.name)
        elif room.outdoor or len(room.objects) > MAX_OBJECTS:
            report.skip(f"scenes outdoors or of more than {MAX_OBJECTS:,} objects", room.name)
        else:
            kept.append(room)
            for item in room.objects:
                if item.category not in CATEGORIES and split == "train":
                    report.skip("names outside the vocabulary, kept as categories of their own", item.category)
    report.rooms = kept


def _files(paths: Iterable[str | Path]) -> dict[Path, bool]:
    """Each file once, and whether it was named rather than found in a folder."""
    files: dict[Path, tuple[Path, bool]] = {}
    for path in map(Path, paths):
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
        for file in _within(path) if path.is_dir() else [path]:
            files.setdefault(file.resolve(), (file, file == path))
    return dict(files.values())


def _within(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        exported = path.name == "scene.blend" and path.with_suffix(".json").exists()
        if (
            path.suffix.lower() in SUFFIXES
            and path.is_file()
            and not (hidden or exported or path.name in _BESIDE_SCENES)
        ):
            yield path


def _read_json(path: Path, report: Examples, *, named: bool) -> None:
    if path.stat().st_size > MAX_HOUSE_BYTES:
        raise InputError(f"larger than the limit of {MAX_HOUSE_BYTES // 2**20} MB")
    data = json.loads(path.read_bytes())
    documents = data if isinstance(data, list) else [data]
    if is_front3d(data):
        read_front3d(data, path, report)
    elif named or any(isinstance(entry, dict) and entry.get("format") == FORMAT for entry in documents):
        report.rooms += [_document(entry) for entry in documents]
    else:
        report.skip("JSON files that hold no rooms", path.name)


def _read_lines(path: Path, report: Examples) -> None:
    before = len(report.rooms) + len(report.unread)
    with path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(iter(lambda: file.readline(fields.MAX_FILE_BYTES), ""), start=1):
            try:
                report.rooms += [_document(json.loads(line))] if line.strip() else []
            except (ValueError, RecursionError) as error:
                report.unread.append(f"{path}, line {number}: {_cause(error)}")
    if len(report.rooms) + len(report.unread) == before:
        raise InputError("it is empty")


def _document(data: Any) -> Scene:
    scene = Scene.from_dict(data)
    annotated_people(scene)
    return _labelled(scene)


def _labelled(scene: Scene) -> Scene:
    """A document's own labels stand, but a "couch" is a sofa, and what floats may turn out to rest on something."""
    for item in scene.objects:
        if item.category not in CATEGORIES and (meaning := meaning_of(item.category)).certainty == 1:
            usual = category_of_kind(meaning.kind)
            item.category = usual if usual in CATEGORIES and usual not in OPENINGS else item.category
    if len(scene.objects) <= MAX_OBJECTS and any(item.support == "none" for item in scene.objects):
        find_supports(scene)
    scene.room_type = scene.room_type or room_type_of("", scene)
    return scene


def _split(room: Scene) -> str:
    return as_word(str(room.extra.get("split") or ""))


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON: {error}"
    if isinstance(error, UnicodeError):
        return f"not UTF-8 text ({error})"
    return "nested too deeply" if isinstance(error, RecursionError) else getattr(error, "strerror", None) or str(error)
