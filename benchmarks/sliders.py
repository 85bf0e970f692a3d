"""A step of every slider of some programs, and of a converted room: `python benchmarks/sliders.py [FILE.psdl...]`."""

import sys
from pathlib import Path
from statistics import median

import bpy
from timing import Stopwatch, print_head, print_row

import scenewright
from scenewright.blender import find_room
from scenewright.blender.workspace import document_of

STEPS = (1, 1, 1, -1, -1, -1)


def step(constant: bpy.types.PropertyGroup, sign: int) -> Stopwatch:
    with Stopwatch() as watch:
        if constant.is_whole:
            constant.count += sign
        else:
            constant.value += 0.01 * sign
        bpy.context.view_layer.update()
    return watch


def print_sliders(title: str) -> None:
    room, watches = find_room(bpy.context.scene, None), {}
    for name in room.scenewright_constants.keys():  # noqa: SIM118
        # Only steps to new values count, since going back finds its meshes in the cache. So does none that fails.
        steps = [(step(room.scenewright_constants[name], sign), room.scenewright_program_error) for sign in STEPS]
        if taken := [watch for watch, error in steps[: len(STEPS) // 2] if not error]:
            watches[name] = taken
    if not watches:
        return
    seconds = {name: median(watch.wall for watch in taken) for name, taken in watches.items()}
    worst, quick = max(seconds, key=seconds.get), sum(spent <= 0.1 for spent in seconds.values())
    cpu = median(median(watch.cpu for watch in taken) for taken in watches.values())
    figures = f"{median(seconds.values()):.3f}", f"{cpu:.3f}", f"{seconds[worst]:.3f} (`{worst}`)"
    print_row(title, len(document_of(room).objects), f"{quick} of {len(seconds)}", *figures)


def main(*programs: str) -> None:
    scenewright.register()
    print_head("Program", "Objects", "Sliders within 0.1 s", "Median, s", "In CPU-s", "Slowest, s")
    for program in programs:
        bpy.ops.wm.read_homefile(use_empty=True)
        bpy.ops.scenewright.open_program(filepath=program)
        print_sliders(Path(program).stem)
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.scenewright.generate_room(room_type="office", seed=9000, size=(9, 8))
    bpy.ops.scenewright.convert_to_program()
    print_sliders("A converted office")
    scenewright.unregister()


if __name__ == "__main__":
    main(*sys.argv[1:])
