"""Sweet Home 3D homes: a zip that holds `Home.xml`. Its lengths are centimetres, and its y points down the plan."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ...scene import fields
from ...scene.document import MAX_METRES, SceneObject
from ...scene.errors import InputError
from .assembly import Space, rooms_of
from .outlines import simplified
from .report import Examples

_PIECES = ("pieceOfFurniture", "doorOrWindow", "light", "shelfUnit")
_SOLIDS = ("box", "cylinder", "triangle")  # building blocks, which the user may have named
_HIGHEST_DOOR_SILL = 0.15


def read_sweet_home(path: Path, report: Examples) -> None:
    home = _home_xml(path)
    heights = {None: _metres(home, "wallHeight", 250)} | {
        level.get("id"): _metres(level, "height") for level in home.iter("level")
    }
    for level, height in heights.items():
        spaces = []
        for room in (room for room in home.iter("room") if room.get("level") == level):
            try:
                outline = simplified([(_metres(point, "x"), -_metres(point, "y")) for point in room.iter("point")])
                spaces.append(Space(room.get("name", ""), outline, height=height))
            except InputError as error:
                report.unread.append(f"{path}, the room {room.get('name', '')!r}: {error}")
        things = [_thing(piece) for piece, own_level in _pieces(home) if own_level == level]
        for block in [thing for thing in things if thing.name.lower() in _SOLIDS]:
            report.skip("building blocks without a name of their own", block.name)
        things = [thing for thing in things if thing.name.lower() not in _SOLIDS]
        rooms_of(spaces, things, "sweethome3d", path.stem, report)
    if home.find("room") is None:
        raise InputError("it has no rooms. Draw them in Sweet Home 3D with Plan > Create rooms")


def _home_xml(path: Path) -> Element:
    try:
        with zipfile.ZipFile(path) as archive:
            if "Home.xml" not in archive.namelist():
                raise InputError("it holds no Home.xml. Save it again with Sweet Home 3D 5.3 or later")
            if archive.getinfo("Home.xml").file_size > fields.MAX_FILE_BYTES:
                raise InputError(f"its Home.xml is larger than the limit of {fields.MAX_FILE_BYTES // 2**20} MB")
            return ElementTree.fromstring(archive.read("Home.xml"))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, ElementTree.ParseError) as error:
        raise InputError(f"not a Sweet Home 3D home: {error}") from error


def _pieces(home: Element) -> Iterator[tuple[Element, str | None]]:
    """The visible pieces with their levels. Those in groups have the home's coordinates too."""
    waiting = [(element, element.get("level")) for element in home]
    for element, level in waiting:
        if element.get("visible") != "false":
            if element.tag == "furnitureGroup":
                waiting += [(member, level) for member in element]
            elif element.tag in _PIECES:
                yield element, level


def _thing(piece: Element) -> SceneObject:
    # A piece that is tilted takes up its size "in plan".
    size = tuple(
        abs(_metres(piece, f"{side}InPlan" if f"{side}InPlan" in piece.attrib else side))
        for side in ("width", "depth", "height")
    )
    name, listed = piece.get("name") or "object", piece.get("catalogId", "").rpartition("#")[2]
    bottom = _metres(piece, "elevation", 0)
    if piece.tag == "doorOrWindow":
        listed = "window" if bottom > _HIGHEST_DOOR_SILL or "window" in (name + listed).lower() else "door"
    elif listed in _SOLIDS:
        listed = ""
    center = _metres(piece, "x"), -_metres(piece, "y"), bottom + size[2] / 2
    return SceneObject("", listed, name, center, size, -_number(piece, "angle", 0))


def _metres(element: Element, name: str, default: float | None = None) -> float:
    return _number(element, name, default) / 100


def _number(element: Element, name: str, default: float | None) -> float:
    where, text = f"the {name} of the {element.tag} {element.get('name', '')!r}", element.get(name, default)
    try:
        value = float(text)  # type: ignore[arg-type]
    except (TypeError, ValueError) as error:
        raise fields.wrong(where, "a number", text) from error
    return fields.number(value, where, -100 * MAX_METRES, 100 * MAX_METRES)
