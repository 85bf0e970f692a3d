"""Times the sidebar's operators in CPU seconds, and counts the data that a hundred regenerations leave.

python benchmarks/viewport.py [--seeds 200 203] [--size 12 12] [--regenerations 100]
"""

import argparse
import statistics
import time
from collections import defaultdict

import bpy

import scenewright
from scenewright.blender import find_room, read_room
from scenewright.blender.viewport import select_only
from scenewright.scene import check
from scenewright.scene.vocabulary import ROOM_TYPES

ops = bpy.ops.scenewright


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs=2, default=(200, 203), metavar=("FIRST", "END"))
    parser.add_argument("--size", type=float, nargs=2, default=(0, 0))
    parser.add_argument("--regenerations", type=int, default=100)
    args = parser.parse_args()
    scenewright.register()
    seconds: dict[str, list[float]] = defaultdict(list)
    refused, mended = defaultdict(int), []

    def timed(name: str, **options: object) -> None:
        start = time.process_time()
        try:
            getattr(ops, name)(**options)
        except RuntimeError:
            refused[name] += 1
        seconds[name].append(time.process_time() - start)

    for seed, room_type in ((seed, room_type) for seed in range(*args.seeds) for room_type in ROOM_TYPES):
        bpy.ops.wm.read_factory_settings(use_empty=True)
        layer = bpy.context.view_layer
        timed("generate_room", room_type=room_type, seed=seed, size=args.size)
        for name in ("check", "regenerate", "rearrange", "restyle"):
            timed(name)
        room = find_room(bpy.context.scene, None)
        standing = {item.id for item in read_room(room, layer).objects if item.support == "floor"}
        pieces = [item for item in room.objects if item.get("scenewright_id") in standing]
        for piece in sorted(pieces, key=lambda item: item.name)[::3]:
            piece.location = [at + by for at, by in zip(piece.location, (0.2, -0.15, 0.05), strict=True)]
        timed("fix")
        mended.append(not check(read_room(room, layer)))
        select_only([next(item for item in room.objects if item.get("scenewright_id") == min(standing))], layer)
        timed("another_design")
        timed("regenerate_selection")
        timed("add_furniture", category="painting")
        timed("show_heat_map", kind="walking")
    print("| Operator | Mean | Median | Worst | Refused |\n" + "| --- " * 5 + "|")
    for name, taken in seconds.items():
        print(f"| `{name}` | {statistics.mean(taken):.2f} | {statistics.median(taken):.2f} | {max(taken):.2f}", end="")
        print(f" | {refused[name]} |")
    print(f"\nSound after Fix, with every third piece on the floor knocked by 25 cm: {sum(mended)} of {len(mended)}")

    bpy.ops.wm.read_factory_settings(use_empty=True)
    ops.generate_room(room_type="bathroom")
    counts = []
    for seed in (0, *range(1, args.regenerations), 0):
        ops.regenerate(seed=seed)
        counts.append(len(bpy.data.user_map()))
    orphans = sum(not block.users for block in bpy.data.user_map())
    print(f"Data-blocks: {counts[0]}, and {counts[-1]} for the same seed {len(counts) - 1} later; orphans: {orphans}")
    scenewright.unregister()


if __name__ == "__main__":
    main()
