"""CPU time and memory from a document to its pictures: `python benchmarks/render.py [--engine eevee]`."""

import argparse
import os
import platform
import resource
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import bpy

from scenewright.blender import render_scene
from scenewright.blender.datablocks import new_data
from scenewright.blender.room import build_room
from scenewright.blender.viewpoints import choose_views
from scenewright.grammar import sample_room
from scenewright.scene.vocabulary import ROOM_TYPES

RESOLUTION = (640, 480)


def cpu_seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", choices=("cycles", "eevee"), default="cycles")
    parser.add_argument("--seed", type=int, default=100, help="of the first room; there is one of each type")
    options = parser.parse_args()
    print(f"Blender {bpy.app.version_string}, {os.cpu_count()} cores, {platform.machine()}, {options.engine}")

    times: dict[str, list[float]] = {"objects": [], "cameras": [], "one view in all": []}
    with tempfile.TemporaryDirectory() as folder:
        for seed, room_type in enumerate(ROOM_TYPES, start=options.seed):
            scene = sample_room(room_type, seed=seed)
            with new_data(keep=False):
                times["objects"].append(cpu_seconds(partial(build_room, scene)))
            times["cameras"].append(cpu_seconds(partial(choose_views, scene, 1, RESOLUTION)))
            render = partial(render_scene, scene, Path(folder), resolution=RESOLUTION, engine=options.engine)
            times["one view in all"].append(cpu_seconds(render))
    for name, seconds in times.items():
        print(f"{name:16} mean {statistics.mean(seconds):6.2f}  most {max(seconds):6.2f} CPU-seconds")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")  # Linux counts in KB


if __name__ == "__main__":
    main()
