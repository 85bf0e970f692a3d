"""How well units, up axes and fronts are guessed, on Sweet Home 3D's furniture with its catalogue as the truth.

python benchmarks/library_guesses.py /usr/share/sweethome3d/furniture [--misses]

The guesses see only each OBJ file and its path, as they would in a library without a catalogue.
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

import numpy as np

from scenewright.assets.library.describing import describe
from scenewright.assets.library.files import find_sources
from scenewright.assets.library.pose import Y_UP_TO_Z_UP
from scenewright.scene import InputError

HAVE_A_FRONT = "bed sofa armchair chair office_chair toilet wardrobe dresser bookshelf cabinet nightstand fridge stove"
QUARTER_TURN = np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]])


def read_obj(path: Path) -> np.ndarray:
    """Triangles, as Blender would turn them."""
    text = path.read_bytes()
    vertices = np.array(re.findall(rb"^v\s+(\S+)\s+(\S+)\s+(\S+)", text, re.MULTILINE), dtype=float)
    faces = (line.split() for line in re.findall(rb"^f\s+(.*)", re.sub(rb"/\S*", b"", text), re.MULTILINE))
    fans = np.array([(face[0], *face[i : i + 2]) for face in faces for i in range(1, len(face) - 1)], dtype=int)
    return (vertices @ Y_UP_TO_Z_UP.T)[np.where(fans > 0, fans - 1, fans)]


def agrees(record: dict, truth: np.ndarray, axis: int) -> bool:
    row = np.reshape(record["matrix"], (3, 3))[axis]
    return row @ truth[axis] / np.linalg.norm(row) > 0.9


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("library", type=Path)
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    right, asked, chance = Counter(), Counter(), random.Random(0)
    for source in find_sources(args.library.resolve(), []):
        corners, said, truth = read_obj(source.path), source.hints, np.array(source.hints["rotation"])

        def guess(turn: np.ndarray, corners: np.ndarray = corners, file: str = source.file) -> dict:
            return describe(corners @ turn.T, file, "", {"surfaces": []})

        try:
            known, found = describe(corners, source.file, "", said | {"surfaces": []}), guess(np.eye(3))
        except InputError as error:
            print(f"{source.file}: {error}")
            continue
        ratio = max(found["size"]) / max(said["size"])
        results = {
            "category as with the catalogue's name": found["category"] == known["category"],
            "longest side within 10 %": 1 / 1.1 < ratio < 1.1,
            "longest side within a factor of 1.5": 1 / 1.5 < ratio < 1.5,
            "up": agrees(found, truth, 2),
            "up and front": agrees(found, truth, 2) and agrees(found, truth, 1),
            "up and front, had nothing been turned": truth[2, 2] > 0.9 and truth[1, 1] > 0.9,
        }
        if known["category"] in HAVE_A_FRONT.split():
            turn, z_up = np.linalg.matrix_power(QUARTER_TURN, chance.randrange(4)) @ truth, Y_UP_TO_Z_UP @ truth
            results["furniture: front"] = results["up and front"]
            results["furniture: front, after a random quarter turn"] = agrees(guess(turn), truth @ turn.T, 1)
            results["furniture: up, when saved with z up"] = agrees(guess(z_up), truth @ z_up.T, 2)
        asked.update(results.keys())
        right.update(name for name, is_right in results.items() if is_right)
        if args.misses and not all(results.values()):
            missed = [index for index, is_right in enumerate(results.values()) if not is_right]
            print(source.file, found["kind"], known["kind"], f"x{ratio:.2f}", missed)
    for name, count in sorted(asked.items()):
        print(f"{name}: {right[name]} of {count} ({right[name] / count:.0%})")


if __name__ == "__main__":
    main()
