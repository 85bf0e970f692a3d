"""Soundness, sense, contents and CPU time of sampled rooms.

uv run benchmarks/layout.py [SEEDS] [FIRST_SEED]
"""

import resource
import runpy
import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path

from scenewright.grammar import sample_room, shipped_model
from scenewright.scene import check

judge = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "sensible.py"))["judge"]


def main(seeds: int = 100, first: int = 0) -> None:
    verdicts, all_seconds = defaultdict(list), []
    print("| Room type | Sound | Objects, median | L-shaped | Different contents | CPU s, mean | CPU s, worst |")
    print("| --- " * 7 + "|")
    for room_type in shipped_model().rooms:
        rooms, seconds = [], []
        for seed in range(first, first + seeds):
            start = time.process_time()
            rooms.append(sample_room(room_type, seed))
            seconds.append(time.process_time() - start)
            for name, met in judge(rooms[-1]).items():
                verdicts[name] += met
        all_seconds += seconds
        cells = [
            room_type,
            f"{sum(not check(room) for room in rooms)} of {seeds}",
            f"{statistics.median(len(room.objects) for room in rooms):g}",
            sum(len(room.floor) == 6 for room in rooms),
            len({tuple(sorted(item.category for item in room.objects)) for room in rooms}),
            f"{statistics.mean(seconds):.3f}",
            f"{max(seconds):.2f}",
        ]
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)
    print("\n| Expectation | Met |\n| --- | --- |")
    for name, met in sorted(verdicts.items()):
        print(f"| {name} | {sum(met)} of {len(met)} |")
    print("\n| Ten times the usual area | m² | Objects | CPU s |\n| --- | --- | --- | --- |")
    for room_type, kind in shipped_model().rooms.items():
        side, start = (10 * kind.usual_area) ** 0.5, time.process_time()
        room = sample_room(room_type, first, size=(1.1 * side, side / 1.1))
        print(f"| {room_type} | {side**2:.0f} | {len(room.objects)} | {time.process_time() - start:.2f} |")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    slow = sum(seconds > 0.5 for seconds in all_seconds)
    print(f"\nMean {statistics.mean(all_seconds):.3f} CPU s a room, {slow} over 0.5; peak memory {peak:.0f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
