"""What each command does. Each returns its exit status."""

import hashlib
import json
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from .. import scene
from ..dataset import Output, write_dataset
from ..grammar import read_model, sample_room, shipped_model
from ..grammar.request import Request
from ..scene import InputError, Scene, read_scene
from ..scene.vocabulary import as_word


def generate(args: Namespace) -> int:
    model = read_model(args.model) if args.model else shipped_model()
    room = read_scene(args.room) if args.room else None
    kinds = [
        kind
        for name in args.room_types
        for kind in (model.rooms.values() if as_word(name) == "all" else [model.room(name)])
    ]
    # Read for every room type now, so that a mistake is not found after hours of rendering.
    requests = [Request.read(model, kind, args.include, args.exclude) for kind in kinds]
    asked = requests[0].asked

    def make_scene(index: int) -> Scene:
        name = kinds[index % len(kinds)].name
        return sample_room(name, args.seed + index, size=args.size, room=room, include=asked, model=model)

    source = {
        "room_types": [kind.name for kind in kinds],
        "seed": args.seed,
        "size": args.size,
        "with": asked,
        "room": room and _digest(room.to_json().encode()),
        "model": args.model and _digest(args.model.read_bytes()),
    }
    return _write(args, args.count or len(kinds), make_scene, source)


def build(args: Namespace) -> int:
    digests = "".join(_digest(read_scene(path).to_json().encode()) for path in args.files)
    source = {"documents": _digest(digests.encode())}
    return _write(args, len(args.files), lambda index: read_scene(args.files[index]), source)


def check(args: Namespace) -> int:
    reports = [_check_file(path) for path in args.files]
    if args.json:
        print(json.dumps(reports, indent=2))
    else:
        for report in reports:
            for finding in report["findings"]:
                print(f"{report['file']}: {finding['rule']}: {finding['message']}")
        print(f"{sum(report['sound'] for report in reports)} of {len(reports)} sound")
    if any("error" in report for report in reports):
        return 2
    return 0 if all(report["sound"] for report in reports) else 1


def _check_file(path: Path) -> dict[str, Any]:
    try:
        findings = scene.check(read_scene(path))
    except InputError as error:
        _report(f"scenewright: {error}")
        return {"file": str(path), "sound": False, "findings": [], "error": str(error)}
    return {"file": str(path), "sound": not findings, "findings": [asdict(finding) for finding in findings]}


def _write(args: Namespace, count: int, make_scene: Callable[[int], Scene], source: dict[str, Any]) -> int:
    output = Output(args.views, args.resolution, args.engine, args.export)
    errors = write_dataset(args.out, count, make_scene, {"command": args.command, **source}, output, _report)
    if not errors:
        return 0
    _report(f"scenewright: {len(errors)} of {count} scenes failed; {args.out / 'dataset.json'} lists the causes")
    return 2 if any(isinstance(error, InputError) for error in errors) else 1


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _report(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
