"""A dataset's folder: whose it is, and what is done in it."""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .. import __version__
from ..scene import InputError, fields
from ..scene.vocabulary import CLASS_IDS, class_id

FORMAT = "scenewright.dataset"
VERSION = 1


class Folder:
    """Opens a new or empty folder, or one that a run with the same options left. Writes nothing until a scene is."""

    def __init__(self, path: Path, options: dict[str, Any]) -> None:
        self.path, self.options = path, json.loads(json.dumps(options))
        self.manifest = path / "dataset.json"
        self.classes = dict(CLASS_IDS)
        self.failed: dict[int, str] = {}
        if path.exists() and not path.is_dir():
            raise InputError(f"{path} is a file, and the output has to be a folder")
        names = (entry.name for entry in (path / "scenes").glob("*"))
        self.done = {int(name) for name in names if name.isdecimal()}
        if self.manifest.exists():
            fields.load(self.manifest, self._resume)
        elif others := sorted(entry.name for entry in path.glob("[!.]*")):
            raise InputError(f"{path} holds other work ({', '.join(others[:3])}). Choose a new or empty folder.")

    @contextmanager
    def new_scene(self, index: int, categories: Iterable[str]) -> Iterator[Path]:
        """A folder to write a scene into. It gets the scene's number only once it is whole."""
        if self._add_classes(categories) or not self.done:
            self.save()
        draft = self.path / "scenes" / f".{index:06d}.partial"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        try:
            yield draft
            draft.rename(draft.with_name(f"{index:06d}"))
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        self.done.add(index)
        self.failed.pop(index, None)

    def save(self) -> None:
        manifest = {
            "format": FORMAT,
            "version": VERSION,
            "scenewright": __version__,
            "options": self.options,
            "classes": self.classes,
            "done": sorted(self.done),
            "failed": {str(index): cause for index, cause in sorted(self.failed.items())},
        }
        self.path.mkdir(parents=True, exist_ok=True)
        draft = self.path / ".dataset.json.partial"
        draft.write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
        draft.replace(self.manifest)

    def _resume(self, data: Any) -> None:
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise InputError("this is not Scenewright's, so the folder holds other work. Choose a new or empty folder.")
        fields.header(data, FORMAT, VERSION)
        stored = fields.table(data.get("options"), "options")
        changed = sorted(key for key in {*stored, *self.options} if stored.get(key) != self.options.get(key))
        if changed and self.done:
            how = "; ".join(f"{key} was {stored.get(key)} and is now {self.options.get(key)}" for key in changed)
            raise InputError(
                f"the folder holds a dataset that was made with other options ({how}). Choose a new folder."
            )
        self._add_classes(fields.table(data.get("classes"), "classes"))
        if not changed:
            self.failed = {int(index): cause for index, cause in fields.table(data.get("failed"), "failed").items()}

    def _add_classes(self, categories: Iterable[str]) -> bool:
        """Returns whether any was new."""
        new = sorted(set(categories) - set(self.classes))
        owners = {number: category for category, number in self.classes.items()}
        for category in new:
            if (owner := owners.setdefault(class_id(category), category)) != category:
                raise InputError(f"the categories {owner!r} and {category!r} would share one class id. Rename one.")
            self.classes[category] = class_id(category)
        return bool(new)
