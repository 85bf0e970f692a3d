import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PATHS = [*sorted(Path(__file__).parent.glob("programs/*.psdl")), *sorted(ROOT.glob("examples/c*.psdl"))]


@pytest.fixture(scope="session")
def programs():
    """Model-written programs, by name. All but the campsite are free of errors."""
    return {path.stem: path.read_text(encoding="utf-8") for path in PATHS}


@pytest.fixture(scope="session")
def theatre():
    return (ROOT / "examples" / "theatre.psdl").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def with_mistakes():
    return runpy.run_path(str(ROOT / "benchmarks" / "repair_mistakes.py"))["with_mistakes"]
