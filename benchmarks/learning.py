"""Time and memory of `scenewright learn` on many rooms: copies of the given ones, each with its furniture nudged.

uv run benchmarks/learning.py ROOMS [COUNT]
"""

import itertools
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from scenewright.grammar.readers import read_examples, select


def main(path: str, count: str = "10000") -> None:
    select(examples := read_examples([path]), split="train")
    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        with (rooms := Path(folder) / "rooms.jsonl").open("w") as file:
            for room in itertools.islice(itertools.cycle(examples.rooms), int(count)):
                document = room.to_dict()
                for item in document["objects"]:
                    item["center"][:2] = (item["center"][:2] + rng.normal(0, 0.02, 2)).round(3).tolist()
                print(json.dumps(document), file=file)
        program = "import sys; from scenewright.cli import main; sys.exit(main())"
        subprocess.run([sys.executable, "-c", program, "learn", rooms, "--out", rooms.with_suffix(".json")], check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{count} rooms: {used.ru_utime + used.ru_stime:.0f} CPU s, {used.ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
