"""A source of tiny scenes that go wrong on request. Workers import it, so it is a module of its own."""

import ctypes
import os
import time
from dataclasses import dataclass, field
from pathlib import Path

from scenewright.dataset import Source
from scenewright.scene import InputError, Scene, SceneObject


@dataclass(frozen=True)
class Troubled(Source):
    troubles: dict[int, str] = field(default_factory=dict)
    notes: Path | None = None  # gets a line "index pid" for every attempt
    categories: tuple[str, ...] = ("piano",)
    seconds: float = 0.0

    def scene(self, index):
        if self.notes:
            with self.notes.open("a") as notes:
                notes.write(f"{index} {os.getpid()}\n")
        time.sleep(self.seconds)
        match self.troubles.get(index):
            case "refuse":
                raise InputError("no room")
            case "raise":
                raise ZeroDivisionError("oops")
            case "crash":
                os._exit(7)
            case "crash once" if len(attempts(self.notes, index)) == 1:
                os._exit(7)
            case "hang":
                ctypes.PyDLL(None).sleep(600)  # in C, with the interpreter locked
            case "wait":
                while not self.notes.with_name("gate").exists():
                    time.sleep(0.02)
            case "interrupt":
                raise KeyboardInterrupt
        category = self.categories[index % len(self.categories)]
        thing = SceneObject("it", category, "it", (2, 1, 0.5), (1, 1, 1))
        return Scene([(0, 0), (3 + index / 100, 0), (3, 3)], [thing], name=f"scene {index}")

    def describe(self):
        return {"command": "test"}


def attempts(notes, index=None):
    """The process of each attempt at a scene, or at any."""
    rows = [line.split() for line in notes.read_text().splitlines()] if notes.exists() else []
    return [int(pid) for number, pid in rows if index in (None, int(number))]
