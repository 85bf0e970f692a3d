"""Mend the layout errors of PSDL programs, and print the edits."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from functools import partial
from pathlib import Path

from ..inputs import add_input_options, with_program
from ..printing import print_findings, report_line


def add_arguments(command: ArgumentParser) -> None:
    add_input_options(command)
    command.add_argument("--out", type=Path, required=True, metavar="DIR", help="each is written as DIR/<same name>")
    command.add_argument(
        "--reach", action="store_true", help="edit a program even if its only fault is furniture out of reach"
    )


def run(args: Namespace) -> int:
    from ...scene import InputError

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


def _repair_file(path: Path, args: Namespace) -> int:
    from ... import psdl
    from ...scene import InputError

    target = args.out / path.name
    try:
        fixed = with_program(path, args.seed, partial(psdl.repair, reach=args.reach))
        _write_new(target, fixed.source.encode())
    except InputError as error:
        report_line(f"scenewright: {error}")
        return 2
    for edit in fixed.edits:
        print(f"{path}, {edit}")
    print_findings(target, list(map(asdict, fixed.errors)), list(map(asdict, fixed.warnings)))
    before = len(psdl.layout_errors(fixed.draft))
    print(f"{target}: edits: {len(fixed.edits)}; errors: {before} before, {len(fixed.errors)} left")
    return 1 if fixed.errors else 0


def _write_new(path: Path, content: bytes) -> None:
    """A file that is there already may be someone's work, unless it is just what we would write."""
    from ...scene import InputError

    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        if not path.is_file() or path.read_bytes() != content:
            raise InputError(f"{path} holds other work. Move it away, or choose another folder for --out.") from None
