"""What several commands print."""

import sys
from pathlib import Path
from typing import Any


def report_line(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def print_findings(file: Path | str, findings: list[dict[str, Any]], warnings: list[dict[str, Any]]) -> None:
    for label, listed in (("", findings), ("warning: ", warnings)):
        for finding in listed:
            print(f"{file}: {label}{finding['rule']}: {finding['message']}")
