"""The models in the user's folders, indexed once."""

import time
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...scene import InputError, Scene
from ...scene.boxes import Array
from ...scene.stock import Asset
from . import matching
from .cache import Entry, digest
from .clip import Eyes
from .files import Source, find_sources
from .fitting import furnish
from .matching import Model
from .reading import read_sources

_opened: dict[str, "Library"] = {}  # the last one that a worker was sent


@dataclass(eq=False)
class Library:
    """Made by `Library.open`. It is pickled as the names of its folders."""

    folders: tuple[Path, ...]
    pack: bool = False
    clip: str | None = None
    models: list[Model] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # with files, most of which were skipped
    eyes: Eyes | None = None
    _offers: dict[Any, list[tuple[Asset, float]]] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, *folders: str | Path, pack: bool = False, clip: str | None = None) -> "Library":
        """Without its models, until `index` has run."""
        return cls(tuple(dict.fromkeys(Path(folder).expanduser().resolve() for folder in folders)), pack, clip)

    @classmethod
    def open(
        cls,
        *folders: str | Path,
        pack: bool = False,
        clip: str | None = None,
        retry: bool = False,
        progress: Callable[[int, int], None] | None = None,
    ) -> "Library":
        """Read what is new or changed, which alone needs Blender. `progress` gets the files done and their number."""
        library = cls.of(*folders, pack=pack, clip=clip)
        for done, count in library.index(retry=retry):
            if progress:
                progress(done, count)
            time.sleep(0.005)
        if clip and library.models:
            library.eyes = Eyes(clip, library.models)
        return library

    def index(self, *, retry: bool = False) -> Generator[tuple[int, int], None, None]:
        """Fill in `models` and `problems`. Yields the files read and their number while it waits for Blender."""
        self.models, self.problems, self._offers = [], [], {}
        found = (source for folder in self.folders for source in find_sources(folder, self.problems))
        sources = list({source.path: source for source in found}.values())
        entries = {source.path: _entry(source) for source in sources}
        stale = [source for source in sources if not (entry := entries[source.path]) or (retry and entry["problems"])]
        if stale:
            yield 0, len(stale)
            yield from ((done, len(stale)) for done in read_sources(stale))
            entries |= {source.path: _entry(source) for source in stale}
        for source in sources:
            entry = entries[source.path] or {"models": [], "problems": ["skipped: it changed while it was read"]}
            self.problems += [f"{source.library / source.file}: {problem}" for problem in entry["problems"]]
            self.models += [self._model(source, record) for record in entry["models"]]

    def offers(self, category: str, name: str, mount: str, low: Array, high: Array) -> list[tuple[Asset, float]]:
        """For the sampler: the models that would do at their true sizes, each with its weight."""
        key = (category, name, mount, low.tobytes(), high.tobytes())
        if key not in self._offers:
            self._offers[key] = matching.offers(self.models, category, name, mount, low, high)
        return self._offers[key]

    def furnish(self, scene: Scene) -> Scene:
        """A copy in which each object that a model suits, by its name and its box, has that model as its `asset`."""
        return furnish(scene, self.models, self.eyes)

    def describe(self) -> dict[str, Any]:
        """All that decides which models a scene gets, in brief."""
        records = [(replace(m.asset, library="").to_dict(), m.category, m.kind, m.mount, m.tags) for m in self.models]
        return {"library": f"{len(records)} models ({digest(records)})", "pack": self.pack, "clip": self.clip}

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopen, (tuple(map(str, self.folders)), self.describe())

    def _model(self, source: Source, record: dict[str, Any]) -> Model:
        own = {"library": str(source.library), "file": source.file}
        asset = Asset.from_dict(record | own | {"pack": self.pack and source.path.suffix.lower() == ".blend"}, "index")
        thumbnail = Entry(source.path).thumbnail(asset.part)
        facts = {key: record[key] for key in ("category", "kind", "mount", "tags", "triangles")}
        return Model(asset, thumbnail=thumbnail, **facts)


def _entry(source: Source) -> dict[str, Any] | None:
    entry = Entry(source.path).read()
    return entry if entry and entry["hints"] == source.hints else None


def _reopen(folders: Iterable[str], description: dict[str, Any]) -> Library:
    key = digest([folders, description])
    if key not in _opened:
        library = Library.open(*folders, pack=description["pack"], clip=description["clip"])
        if library.describe() != description:
            raise InputError(f"the library {', '.join(folders)} has changed since the run began, or differs here")
        _opened.clear()
        _opened[key] = library
    return _opened[key]
