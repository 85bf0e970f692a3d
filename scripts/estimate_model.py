"""Make the shipped model from the priors and the `train` rooms of some JSON Lines files.

uv run scripts/estimate_model.py ithor.jsonl sweethome3d.jsonl
"""

import json
import sys
import tomllib
from collections import Counter
from pathlib import Path

from scenewright.grammar.estimate import estimate
from scenewright.grammar.model_file import PRIORS, SHIPPED, model_to_json
from scenewright.scene import Scene

CREDITS = {
    "ithor": "AI2-THOR's iTHOR scenes (Allen Institute for AI), through the object metadata of ProcTHOR (Apache-2.0) "
    "and the walkable points of ALFRED (MIT)",
    "sweethome3d": "The example homes of Sweet Home 3D, by Véronique and Emmanuel Puybaret, eTeks (CC BY 3.0)",
}


def main(paths: list[str]) -> None:
    if not paths:
        sys.exit(__doc__)
    lines = (line for path in paths for line in Path(path).read_text(encoding="utf-8-sig").splitlines() if line.strip())
    rooms = [Scene.from_dict(room) for room in map(json.loads, lines) if room["split"] == "train"]
    model = estimate(tomllib.loads(PRIORS.read_text(encoding="utf-8")), rooms)
    about = {
        "made_from": "Model-written priors, and rooms made by people whose categories and supports are model-labelled.",
        "rooms": dict(Counter(room.room_type for room in rooms).most_common()),
        "credits": [CREDITS[source] for source in sorted({room.extra["source"] for room in rooms})],
    }
    head = {"format": model["format"], "version": model["version"], "about": about}
    SHIPPED.write_text(model_to_json(head | model) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
