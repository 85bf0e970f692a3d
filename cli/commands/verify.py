"""Check a dataset's files and its ground truth."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("folder", type=Path, metavar="DIR")
    command.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: Namespace) -> int:
    from ...dataset import verify

    verdict = verify(args.folder)
    if args.json:
        print(json.dumps(verdict._asdict(), indent=2))
        return 1 if verdict.faults else 0
    for fault in verdict.faults:
        print(fault)
    print(f"scenes checked: {verdict.scenes:,}; faults: {len(verdict.faults):,}")
    if verdict.unmade:
        print(f"scenes that were asked for and are not made yet: {verdict.unmade:,}")
    if verdict.faults and verdict.scenes:
        print("To mend a scene, delete its folder and run the dataset's command again.")
    return 1 if verdict.faults else 0
