"""Index folders of models, and list what each model is taken to be."""

import json
from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from ..library_options import open_library


def add_arguments(command: ArgumentParser) -> None:
    add = command.add_argument
    add("folders", nargs="+", type=Path, metavar="DIR", help="holds .blend, glTF, OBJ, FBX or .sh3f files")
    add("--json", action="store_true", help="print all that the index holds")
    add("--retry", action="store_true", help="read the files that were skipped again, though they have not changed")
    add("--serve", action="store_true", help=SUPPRESS)  # be the process that reads the files


def run(args: Namespace) -> int:
    if args.serve:
        from ...blender.library_reader import serve

        serve(args.folders[0])
        return 0
    library = open_library(args.folders, retry=args.retry)
    if args.json:
        listed = [model.asset.to_dict() | model.facts() for model in library.models]
        print(json.dumps({"models": listed, "problems": library.problems}, indent=1))
    for model in [] if args.json else library.models:
        asset, size = model.asset, " x ".join(f"{side:.2f}" for side in model.asset.size)
        where = f"{asset.file}: {asset.part}" if asset.part else asset.file
        print(f"{model.category:16} {size} m  {model.mount:7} {len(asset.surfaces):2} surfaces  {asset.name} ({where})")
    return 1 if library.problems else 0
