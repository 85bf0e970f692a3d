"""List what is wrong with scene documents and PSDL programs."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..inputs import add_input_options, load_scene
from ..printing import print_findings, report_line


def add_arguments(command: ArgumentParser) -> None:
    add_input_options(command)
    command.add_argument("--json", action="store_true", help="print the findings as JSON")


def run(args: Namespace) -> int:
    reports = [_check_file(path, args.seed) for path in args.files]
    if args.json:
        print(json.dumps(reports, indent=2))
    else:
        for report in reports:
            print_findings(report["file"], report["findings"], report.get("warnings", []))
        print(f"{sum(report['sound'] for report in reports)} of {len(reports)} sound")
    if any("error" in report for report in reports):
        return 2
    return 0 if all(report["sound"] for report in reports) else 1


def _check_file(path: Path, seed: int) -> dict[str, Any]:
    from ... import psdl, scene
    from ...scene import InputError

    try:
        loaded = load_scene(path, seed)
    except InputError as error:
        report_line(f"scenewright: {error}")
        return {"file": str(path), "sound": False, "findings": [], "error": str(error)}
    from_program = psdl.is_from_program(loaded)
    findings = psdl.layout_errors(loaded) if from_program else scene.check(loaded)
    report = {"file": str(path), "sound": not findings, "findings": list(map(asdict, findings))}
    return report | ({"warnings": list(map(asdict, psdl.layout_warnings(loaded)))} if from_program else {})
