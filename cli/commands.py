"""What each command does. Each returns its exit status."""

import hashlib
import json
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from .. import psdl, scene
from ..dataset import Output, write_dataset
from ..grammar import read_model, sample_room, shipped_model
from ..grammar.request import Request
from ..scene import InputError, Scene, read_scene
from ..scene.vocabulary import as_word
from .inputs import is_program, load_scene, with_program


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
    def make_scene(index: int) -> Scene:
        return load_scene(args.files[index], args.seed)

    def attachments(index: int) -> dict[str, bytes]:
        return {"program.psdl": args.files[index].read_bytes()} if is_program(args.files[index]) else {}

    count = len(args.files)
    contents = (make_scene(index).to_json().encode() + b"".join(attachments(index).values()) for index in range(count))
    source = {"documents": _digest("".join(map(_digest, contents)).encode())}
    return _write(args, count, make_scene, source, attachments)


def check(args: Namespace) -> int:
    reports = [_check_file(path, args.seed) for path in args.files]
    if args.json:
        print(json.dumps(reports, indent=2))
    else:
        for report in reports:
            _print_findings(report["file"], report["findings"], report.get("warnings", []))
        print(f"{sum(report['sound'] for report in reports)} of {len(reports)} sound")
    if any("error" in report for report in reports):
        return 2
    return 0 if all(report["sound"] for report in reports) else 1


def repair(args: Namespace) -> int:
    if args.out.exists() and not args.out.is_dir():
        raise InputError(f"{args.out} is a file, and the output has to be a folder")
    named: dict[str, Path] = {}
    for path in args.files:
        target = args.out / path.name
        if path.suffix.lower() == ".json":
            raise InputError(f"{path} is a scene document, and repair edits programs")
        if (name := path.name.casefold()) in named:  # some file systems do not tell cases apart
            raise InputError(f"{named[name]} and {path} would both be written as {target}. Repair them separately.")
        if target.exists() and path.exists() and target.samefile(path):
            raise InputError(f"the repaired program would replace {path} itself. Choose another folder for --out.")
        named[name] = path
    return max([_repair_file(path, args) for path in args.files])


def _check_file(path: Path, seed: int) -> dict[str, Any]:
    try:
        loaded = load_scene(path, seed)
    except InputError as error:
        _report(f"scenewright: {error}")
        return {"file": str(path), "sound": False, "findings": [], "error": str(error)}
    from_program = psdl.is_from_program(loaded)
    findings = psdl.layout_errors(loaded) if from_program else scene.check(loaded)
    report = {"file": str(path), "sound": not findings, "findings": list(map(asdict, findings))}
    return report | ({"warnings": list(map(asdict, psdl.layout_warnings(loaded)))} if from_program else {})


def _repair_file(path: Path, args: Namespace) -> int:
    target = args.out / path.name
    try:
        fixed = with_program(path, lambda source: psdl.repair(source, args.seed, reach=args.reach))
        _write_new(target, fixed.source.encode())
    except InputError as error:
        _report(f"scenewright: {error}")
        return 2
    for edit in fixed.edits:
        print(f"{path}, {edit}")
    _print_findings(target, list(map(asdict, fixed.errors)), list(map(asdict, fixed.warnings)))
    before = len(psdl.layout_errors(fixed.draft))
    print(f"{target}: edits: {len(fixed.edits)}; errors: {before} before, {len(fixed.errors)} left")
    return 1 if fixed.errors else 0


def _write_new(path: Path, content: bytes) -> None:
    """A file that is there already may be someone's work, unless it is just what we would write."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        if not path.is_file() or path.read_bytes() != content:
            raise InputError(f"{path} holds other work. Move it away, or choose another folder for --out.") from None


def _print_findings(file: Path | str, findings: list[dict[str, Any]], warnings: list[dict[str, Any]]) -> None:
    for label, listed in (("", findings), ("warning: ", warnings)):
        for finding in listed:
            print(f"{file}: {label}{finding['rule']}: {finding['message']}")


def _write(
    args: Namespace,
    count: int,
    make_scene: Callable[[int], Scene],
    source: dict[str, Any],
    attachments: Callable[[int], dict[str, bytes]] | None = None,
) -> int:
    output, source = Output(args.views, args.resolution, args.engine, args.export), {"command": args.command, **source}
    errors = write_dataset(args.out, count, make_scene, source, output, _report, attachments)
    if not errors:
        return 0
    _report(f"scenewright: {len(errors)} of {count} scenes failed; {args.out / 'dataset.json'} lists the causes")
    return 2 if any(isinstance(error, InputError) for error in errors) else 1


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _report(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
