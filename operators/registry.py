"""Registering a package whose modules each list their own classes."""

import importlib
import pkgutil
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import bpy


@dataclass(frozen=True)
class Registry:
    """A module names what Blender must know in `CLASSES`. A class's own `register` and `unregister` run with it."""

    package: str
    path: Iterable[str]

    def register(self) -> None:
        for added in self._classes():
            bpy.utils.register_class(added)

    def unregister(self) -> None:
        for added in reversed(self._classes()):
            bpy.utils.unregister_class(added)

    def _classes(self) -> list[Any]:
        modules = (importlib.import_module(f"{self.package}.{found.name}") for found in pkgutil.iter_modules(self.path))
        return [added for module in modules for added in getattr(module, "CLASSES", ())]
