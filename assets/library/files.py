"""Finding a library's model files, each with what its catalogue and its sidecars say."""

import os
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ...scene import InputError
from .hints import SIDECAR, Hints, merged, read_sidecar
from .sweet_home import ARCHIVE, CATALOGUE, read_catalogue, unpacked

FORMATS = (".blend", ".glb", ".gltf", ".obj", ".fbx")
_LICENCE_LETTERS = 500
MAX_ENTRIES = 1_000_000  # files and folders of any kind


@dataclass(frozen=True)
class Source:
    library: Path
    file: str  # as a document names it
    path: Path
    hints: Hints


def locate(library: Path, file: str) -> Path:
    """Where the file that a document names is on disk."""
    path = library
    for part in PurePosixPath(file).parts:
        path = unpacked(path) if _is_archive(path) else path
        path /= part
    return path


def find_sources(library: Path, problems: list[str]) -> list[Source]:
    """In the order of their names. What cannot be used is left out, and added to `problems`."""
    if not library.is_dir() and not _is_archive(library):
        raise InputError(f"the library {library} {'is not a folder' if library.exists() else 'does not exist'}")
    return list(_Walk(library, problems).visit(library, PurePosixPath(), {}, {}))


def _is_archive(path: Path) -> bool:
    return path.suffix.lower() == ARCHIVE and path.is_file()


class _Walk:
    def __init__(self, library: Path, problems: list[str]) -> None:
        self.library, self.problems = library, problems
        self.visited: set[Path] = set()  # links can make rings
        self.entries = 0

    def visit(self, folder: Path, within: PurePosixPath, said: Hints, catalogue: dict[Path, Hints]) -> Iterator[Source]:
        if folder.resolve() in self.visited:
            return
        self.visited.add(folder.resolve())
        try:
            folder = unpacked(folder) if _is_archive(folder) else folder
            names = sorted(name for name in os.listdir(folder) if not name.startswith((".", "__MACOSX")))  # noqa: PTH208
            by_lower_case = {name.lower(): folder / name for name in names}
            said = merged(said, _licence_file(by_lower_case, within), *_sidecars(by_lower_case, SIDECAR))
            catalogue = catalogue | read_catalogue(folder / CATALOGUE) if CATALOGUE in names else catalogue
        except (InputError, OSError) as error:
            self.problems.append(f"{self.library / within}: skipped, with all that it holds: {error}")
            return
        if {"dataset.json", "scenes"} <= set(names):  # our own output, whose rooms are no furniture
            return
        self.entries += len(names)
        if self.entries > MAX_ENTRIES:
            raise InputError(f"the library {self.library} holds more than the limit of {MAX_ENTRIES:,} files")
        for path in (folder / name for name in names):
            if path.suffix.lower() in FORMATS and path.is_file():
                try:
                    own = _sidecars(by_lower_case, f"{path.stem}.{SIDECAR}", f"{path.name}.{SIDECAR}")
                except InputError as error:
                    self.problems.append(f"{self.library / within / path.name}: skipped: {error}")
                    continue
                if not (hints := merged(catalogue.get(path, {}), said, *own)).get("skip"):
                    yield Source(self.library, str(within / path.name), path, hints)
            elif path.is_dir() or _is_archive(path):
                yield from self.visit(path, within / path.name, said, catalogue)


def _licence_file(files: dict[str, Path], within: PurePosixPath) -> Hints:
    """The start of a folder's licence, for the models in and below it that state none of their own."""
    for name, path in files.items():
        if re.fullmatch(r"(.*[ _-])?(licen[cs]e|copying)(\.txt|\.md)?", name) and path.is_file():
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                start = textwrap.shorten(file.read(10_000).replace("\0", ""), _LICENCE_LETTERS, placeholder=" ...")
            return {"folder_licence": f"{start} (from {within / path.name})"}
    return {}


def _sidecars(files: dict[str, Path], *stems: str) -> list[Hints]:
    names = (f"{stem.lower()}.{suffix}" for stem in stems for suffix in ("toml", "json"))
    return [read_sidecar(files[name]) for name in names if name in files]
