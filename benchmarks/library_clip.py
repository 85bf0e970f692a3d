"""How well thumbnails alone find a library's models, with the kinds that their names give as the truth.

python benchmarks/library_clip.py DIR [--model google/siglip-base-patch16-224]
"""

import argparse
from pathlib import Path

import numpy as np

from scenewright.assets.library import Library
from scenewright.assets.library.fitting import SURE
from scenewright.scene.naming import category_of_kind, kinds


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("library", type=Path)
    parser.add_argument("--model", default="google/siglip-base-patch16-224")
    args = parser.parse_args()
    library = Library.open(args.library, clip=args.model)
    categories = np.array([model.category for model in library.models])
    asked = sorted({model.kind for model in library.models} & set(kinds()))
    first = taken = rightly = served = 0
    for kind in asked:
        shares, right = library.eyes.shares(kind.replace("_", " "), kind), categories == category_of_kind(kind)
        first += right[shares.argmax()]
        taken += (shares >= SURE).sum()
        rightly += (right & (shares >= SURE)).sum()
        served += (right & (shares >= SURE)).any()
        if wrong := [library.models[index].asset.name for index in np.flatnonzero(~right & (shares >= SURE))]:
            print(f"taken for a {kind}: {', '.join(wrong)}")
    print(f"{len(asked)} names, {len(categories)} models: the likeliest is of the right category for {first} names")
    print(f"past the threshold: {rightly} of {taken} are right, and {served} names get a right one")


if __name__ == "__main__":
    main()
