"""What a batch is to make, and the making of one scene. Workers and Ray run this same code."""

import errno
import functools
import os
import shutil
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..assets import mark_stand_ins
from ..assets.library import Library, credits, missing_models
from ..grammar import affordance_map, trajectory_map
from ..grammar.model import Model
from ..scene import InputError, Scene, draw_plan
from ..scene.camera import Rig
from ..scene.look import Look
from ..scene.png import write_png
from ..scene.quality import Quality
from .checksums import seal

_FULL = 2**20  # bytes free


class Source(ABC):
    """Where scenes come from. It is pickled once for each worker, so it holds data and no open files."""

    @abstractmethod
    def scene(self, index: int) -> Scene:
        """The same scene for the same index, in any process and in any order."""

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """JSON data that must stay the same for a dataset to be resumed or extended."""

    def class_words(self) -> Iterable[str]:
        """The words that scenes may hold, always in one order. Listed here, two with the same hash get ids apart."""
        return ()

    def files(self, index: int) -> dict[str, bytes]:
        """Further files for the scene's folder, by name."""
        return {}

    def furnished(self, index: int, library: Library | None) -> Scene:
        """The scene with the library's models."""
        return library.furnish(self.scene(index)) if library else self.scene(index)

    def grammar(self) -> Model | None:
        """The model whose affordance maps are drawn, if it is not the shipped one."""
        return None


@dataclass(frozen=True)
class Output:
    views: int = 1
    resolution: tuple[int, int] = (640, 480)
    engine: Literal["cycles", "eevee"] = "cycles"
    export: tuple[str, ...] = ()
    rig: Rig = field(default_factory=Rig)
    albedo: bool = False
    heat_maps: bool = False
    look: Look = field(default_factory=Look)
    library: Library | None = None
    gpu: bool = True  # for pictures, where there is one; labels do not depend on it
    quality: Quality = "standard"

    @property
    def needs_blender(self) -> bool:
        return bool(self.views or self.export)

    @property
    def patience(self) -> float:
        """Seconds after which a scene counts as hung: dozens of times what one slow core needs."""
        frames = (
            self.views * (2 if self.rig.stereo else 1) * max(self.resolution[0] * self.resolution[1] / (640 * 480), 0.2)
        )
        frames *= 10 if self.quality == "final" else 1
        return min(300 + 600 * self.needs_blender + 600 * frames + 300 * len(self.export), 10**6)

    def describe(self) -> dict[str, Any]:
        own: dict[str, Any] = {
            "views": self.views,
            "resolution": self.resolution,
            "engine": self.engine,
            "quality": self.quality,
            "export": self.export,
        }
        rig = {name: value or None for name, value in asdict(self.rig).items()}  # None is as if never given
        own |= {"albedo": self.albedo, "heat_maps": self.heat_maps} | rig | asdict(self.look)
        return own | (self.library.describe() if self.library else {"library": None})


class Made(NamedTuple):
    name: str
    objects: int
    categories: frozenset[str]


class Failure(NamedTuple):
    cause: str
    kind: Literal["refused", "error", "lost"]  # an InputError; any other exception; a worker that crashed or hung


@dataclass(frozen=True)
class Job:
    source: Source
    output: Output
    fingerprint: str  # of the dataset's options
    classes: Mapping[str, int]

    def prepare(self) -> str:
        """Choose the device, if there are pictures to make. Returns a line for the log, or none."""
        if not self.output.views:
            return ""
        from ..blender.device import choose_device

        device = choose_device(gpu=self.output.gpu)
        return f"Cycles renders on {device}" if self.output.engine == "cycles" else ""

    def attempt(self, index: int, folder: Path) -> Made | Failure:
        """Write a scene into a new folder. Only an `OSError` is raised: a full disk is no fault of the scene."""
        try:
            return self._write(index, folder)
        except OSError:
            raise
        except InputError as error:
            return Failure(str(error), "refused")
        except Exception as error:
            # Blender reports a full disk as an error like any other.
            for place in (folder.parent, tempfile.gettempdir()):
                if shutil.disk_usage(place).free < _FULL:
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(place)) from error
            return Failure(repr(error), "error")

    def _write(self, index: int, folder: Path) -> Made:
        output = self.output
        scene = output.look.apply(self.source.furnished(index, output.library))
        for note in filter(None, (mark_stand_ins(scene), *missing_models(scene))):
            print(f"{scene.name}: {note}", file=sys.stderr)
        folder.mkdir()
        for name, content in self.source.files(index).items():
            (folder / name).write_bytes(content)
        (folder / "scene.json").write_bytes(scene.to_json().encode())
        if owed := credits(scene):
            (folder / "credits.txt").write_bytes(owed.encode())
        write_png(folder / "plan.png", draw_plan(scene))
        affordance = functools.partial(affordance_map, model=self.source.grammar())
        for name, heat in (("affordance", affordance), ("trajectories", trajectory_map)) if output.heat_maps else ():
            write_png(folder / f"plan_{name}.png", draw_plan(scene, heat=heat(scene)))
        if output.views or "blend" in output.export:
            from ..blender import render_scene

            render_scene(
                scene,
                folder,
                views=output.views,
                resolution=output.resolution,
                engine=output.engine,
                quality=output.quality,
                rig=output.rig,
                albedo=output.albedo,
                affordance=affordance,
                classes=self.classes,
                save_blend="blend" in output.export,
            )
        if formats := [name for name in output.export if name != "blend"]:
            from ..blender.exports import export_scene

            export_scene(scene, folder, formats)
        seal(folder, index, self.fingerprint)
        return Made(scene.name, len(scene.objects), frozenset(item.category for item in scene.objects))
