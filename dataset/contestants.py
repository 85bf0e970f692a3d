"""What `compare` is given: pairs of scenes, and the pictures of each that the judge sees."""

import hashlib
import tempfile
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .. import psdl
from ..prompt.judge import Picture
from ..scene import InputError, Scene, draw_plan, read_scene
from ..scene.png import write_png

RESOLUTION = (512, 384)
MAX_PICTURE_BYTES = 3_750_000  # 5 MB once it is encoded
_SIGNATURES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg", b"RIFF": "image/webp"}
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


@dataclass(frozen=True)
class Contestant:
    """A picture, a document, a program, or one scene's folder in a dataset."""

    path: Path

    @cached_property
    def scene(self) -> Scene | None:
        if self.path.is_dir():
            return read_scene(self.path / "scene.json")
        if self.path.suffix.lower() in _PICTURE_SUFFIXES:
            _picture("view", self.path)
            return None
        if self.path.suffix.lower() not in psdl.SUFFIXES:
            return read_scene(self.path)
        try:
            return psdl.run(psdl.read_program(self.path))
        except psdl.ProgramError as error:
            error.file = str(self.path)
            raise

    def pictures(self, views: int, plan: bool, folder: Path) -> list[Picture]:
        """Views that it does not have are rendered into `folder`, and stay there."""
        if self.scene is None:
            return [_picture("view", self.path)]
        paths = sorted(self.path.glob("view_*/rgb.png")) if self.path.is_dir() else []
        to_render = views if len(paths) < views else 0
        own = folder / hashlib.sha256(f"{to_render} {self.scene.to_json()}".encode()).hexdigest()[:16]
        if not own.exists():
            _draw(self.scene, to_render, own)
        if to_render:
            paths = sorted(own.glob("view_*/rgb.png"))
        seen = [_picture(f"view {number}", path) for number, path in enumerate(paths[:views], start=1)]
        return seen + [_picture("plan", own / "plan.png")] * plan


def pairs(first: Path, second: Path) -> tuple[dict[str, tuple[Contestant, Contestant]], list[str]]:
    """One pair, or for two folders those of the same name; and the names that have no partner."""
    ones, others = _members(first), _members(second)
    if ones is None and others is None:
        return {"": (Contestant(first), Contestant(second))}, []
    if ones is None or others is None:
        raise InputError(f"compare takes two scenes or two folders of scenes, and {first} and {second} are one of each")
    if not (shared := sorted(ones.keys() & others.keys())):
        raise InputError(f"{first} and {second} have no scenes of the same name or number")
    return {name: (Contestant(ones[name]), Contestant(others[name])) for name in shared}, sorted(ones.keys() ^ others)


def _members(path: Path) -> dict[str, Path] | None:
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    if not path.is_dir() or (path / "scene.json").exists():
        return None
    suffixes = (".json", *psdl.SUFFIXES, *_PICTURE_SUFFIXES)
    entries = (path / "scenes" if (path / "scenes").is_dir() else path).glob("[!.]*")
    found = [entry for entry in entries if (entry / "scene.json").exists() or entry.suffix.lower() in suffixes]
    names = [(entry.name if entry.is_dir() else entry.stem).casefold() for entry in found]
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"{path} has more than one scene called {twice[0]!r}")
    return dict(zip(names, found, strict=True))


def _draw(scene: Scene, views: int, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        (draft := Path(scratch, "pictures")).mkdir()
        write_png(draft / "plan.png", draw_plan(scene))
        if views:
            from ..blender import render_scene

            render_scene(scene, draft, views=views, resolution=RESOLUTION)
        draft.rename(folder)


def _picture(caption: str, path: Path) -> Picture:
    if path.stat().st_size > MAX_PICTURE_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_PICTURE_BYTES / 1e6:g} MB for a picture")
    content = path.read_bytes()
    for signature, media_type in _SIGNATURES.items():
        if content.startswith(signature):
            return Picture(caption, media_type, content)
    raise InputError(f"{path} is not a PNG, JPEG or WebP picture")
