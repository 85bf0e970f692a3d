"""Batches in processes of their own, to be stopped and killed."""

import os
import subprocess
import sys
import time
from pathlib import Path


def start_batch(folder, source, count, *, first="", stderr=subprocess.DEVNULL, **options):
    """`source` is Python, and so is `first`, which runs before the batch."""
    line = f"--out {folder} --views 0 " + " ".join(f"--{key} {value}" for key, value in options.items())
    code = f"""
import sys
from pathlib import Path, PosixPath
from troubled import Troubled
from scenewright import cli
from scenewright.cli.commands import generate
from scenewright.cli.output import write_scenes
{first}
generate.run = lambda args: write_scenes(args, {count}, {source})
sys.exit(cli.main(["generate", "any", *sys.argv[1:]]))
"""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent)}
    command = [sys.executable, "-c", code, *line.split()]
    return subprocess.Popen(command, env=environment, stderr=stderr, text=True, start_new_session=True)


def wait_until(condition, seconds=120):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.01)


def is_alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return state[:1] not in ("", "Z")


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}
