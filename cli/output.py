"""The output options that `generate`, `prompt` and `build` share, and writing scenes by them."""

import argparse
import re
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import library_options, look_options
from .printing import report_line
from .values import BY, whole_number, words

if TYPE_CHECKING:
    from ..dataset import Output, Source

MAX_COUNT = 1_000_000  # scene folders have six digits
MAX_VIEWS = 1000
MAX_PIXELS_A_SIDE = 8192
MAX_JOBS = 1024
EXPORTS = ("blend", "glb", "usd", "mjcf")


def add_output_options(command: argparse.ArgumentParser) -> None:
    group = command.add_argument_group("output")
    add = group.add_argument
    add("--out", type=Path, default=Path("out"), metavar="DIR", help="a new or empty folder (default: out)")
    add(
        "--views",
        type=whole_number(0, MAX_VIEWS),
        default=1,
        metavar="N",
        help="of each scene; 0 renders nothing (default: 1)",
    )
    add("--resolution", type=_resolution, default=(640, 480), metavar="640x480", help="in pixels")
    add("--engine", type=str.lower, choices=["cycles", "eevee"], default="cycles", help="(default: cycles)")
    add(
        "--quality",
        type=str.lower,
        choices=["draft", "standard", "final"],
        default="standard",
        help="of the picture; ground truth is exact at each (default: standard)",
    )
    add("--export", type=_exports, default=(), metavar=",".join(EXPORTS), help="also save each scene in these")
    add("--albedo", action="store_true", help="also write each view's albedo.png")
    add("--heat-maps", action="store_true", help="also draw plans of where people sit, stand and walk")
    look_options.add_arguments(group)
    library_options.add_arguments(group)

    add = command.add_argument_group("cameras").add_argument
    add("--fov", type=float, metavar="DEGREES", help="from the left edge to the right (default: to suit the room)")
    add("--intrinsics", type=_intrinsics, metavar="FX,FY,CX,CY", help="of a real sensor, in pixels, as in OpenCV")
    add("--camera-height", type=float, metavar="METRES", help="above the floor (default: 1.35)")
    add("--handheld", action="store_true", help="vary the height from scene to scene, and each view's pitch and roll")
    add("--stereo", type=float, metavar="METRES", help="a second camera, so far to the right of each")
    add(
        "--walk",
        type=float,
        nargs="?",
        const=0.05,
        metavar="METRES",
        help="the views are frames of one smooth walk, so far apart (0.05 if not given)",
    )

    add = command.add_argument_group("batch").add_argument
    add(
        "--jobs",
        type=whole_number(1, MAX_JOBS),
        metavar="N",
        help="worker processes (default: 1; on Ray, all that fit)",
    )
    add("--shard", type=_shard, default=(0, 1), metavar="I/N", help="make only every Nth scene, from scene I on")
    add("--ray", metavar="ADDRESS", help="make the scenes on this Ray cluster")
    add("--timeout", type=whole_number(1, 10**6), metavar="SECONDS", help="after which a scene counts as hung")
    add("--device", type=str.lower, choices=["auto", "cpu"], default="auto", help="auto takes a GPU if there is one")


def check_output(args: Namespace, described: dict[str, Any]) -> None:
    """Raise now what `write_scenes` would, as far as part of a source's description tells."""
    from ..dataset.batch import check_means
    from ..dataset.folder import check_folder

    output = read_output(args)
    check_means(output, args.ray)
    check_folder(args.out, described | output.describe(), partial=True)


def write_scenes(args: Namespace, count: int, source: "Source") -> int:
    from ..dataset import write_dataset

    # A worker's start would be a fifth of the time, and there is no other scene that it could save from a crash.
    alone = count == 1 and not (args.views or args.library or args.jobs or args.ray or args.timeout)
    batch = {"jobs": 0 if alone else args.jobs, "shard": args.shard, "ray": args.ray, "timeout": args.timeout}
    try:
        with _interruptible():
            failures = write_dataset(args.out, source, count, read_output(args), log=sys.stderr, **batch)
    except OSError as error:
        if not any(args.out.glob("scenes/*")):
            raise
        raise OSError(f"{error}. The finished scenes are safe, and the same command goes on from here.") from error
    if not failures:
        return 0
    report_line(f"scenewright: {len(failures)} of {count} scenes failed; {args.out / 'dataset.json'} lists the causes")
    return 1


def read_output(args: Namespace) -> "Output":
    """Read only once, since that indexes the library and reports on it."""
    from ..dataset import Output, Rig
    from ..scene import InputError

    if args.walk is not None and args.views < 2:
        raise InputError("--walk needs --views N, with the number of its frames")
    args.output = getattr(args, "output", None) or Output(
        views=args.views,
        resolution=args.resolution,
        engine=args.engine,
        quality=args.quality,
        export=args.export,
        rig=Rig(args.fov, args.intrinsics, args.camera_height, args.stereo, args.walk, args.handheld),
        albedo=args.albedo,
        heat_maps=args.heat_maps,
        look=look_options.read(args),
        library=library_options.read(args),
        gpu=args.device == "auto",
    )
    return args.output


@contextmanager
def _interruptible() -> Iterator[None]:
    """A scheduler's SIGTERM ends a run as Ctrl-C does. Blender would keep even Ctrl-C to itself."""
    stops = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    heeded = [stop for stop in stops if signal.getsignal(stop) != signal.SIG_IGN]
    before = {stop: signal.signal(stop, signal.default_int_handler) for stop in heeded}
    try:
        yield
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler or signal.SIG_DFL)


def _shard(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,7})\s*/\s*(\d{1,7})\s*", text)
    if not found or int(found[1]) >= int(found[2]):
        raise argparse.ArgumentTypeError(f"{text!r} is not a shard I/N with I from 0 to N - 1, such as 0/4")
    return int(found[1]), int(found[2])


def _intrinsics(text: str) -> tuple[float, ...]:
    try:
        fx, fy, cx, cy = map(float, text.replace(",", " ").split())
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not fx,fy,cx,cy, such as 518.9,519.5,325.6,253.7") from None
    return fx, fy, cx, cy


def _resolution(text: str) -> tuple[int, int]:
    sides = re.split(BY, text)
    if len(sides) != 2:
        raise argparse.ArgumentTypeError(f"{text!r} is not a width and a height in pixels, such as 640x480")
    pixels = whole_number(4, MAX_PIXELS_A_SIDE)  # Blender renders nothing smaller than 4
    return pixels(sides[0]), pixels(sides[1])


def _exports(text: str) -> tuple[str, ...]:
    formats = sorted(set(words(text.lower())))
    for name in formats:
        if name not in EXPORTS:
            raise argparse.ArgumentTypeError(f"cannot export {name!r}; the formats are: {', '.join(EXPORTS)}")
    return tuple(formats)
