"""Draw a room's heat maps or its parse graph, or the figure of Qi et al. for every room type."""

import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ..printing import report_line
from ..values import whole_number

if TYPE_CHECKING:
    from ...grammar import Model
    from ...scene import Scene
    from ...scene.boxes import Array

_PANEL = 400, 300  # pixels


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument(
        "what",
        type=str.lower,
        choices=("figure", "affordance", "trajectories", "graph"),
        help="the figure has a top view, a side view and both heat maps of each room",
    )
    command.add_argument(
        "rooms", nargs="*", metavar="ROOM", help="a room type to sample, or a scene document (default: every type)"
    )
    command.add_argument("--out", type=Path, metavar="FILE", help="a PNG file (default: WHAT.png)")
    command.add_argument("--seed", type=whole_number(0, 2**63 - 1), default=0, metavar="S", help="(default: 0)")
    command.add_argument("--model", type=Path, metavar="FILE", help="a model in place of the shipped one")


def run(args: Namespace) -> int:
    from ...grammar import read_model, sample_room, shipped_model
    from ...scene import InputError, read_scene
    from ...scene.canvas import sheet
    from ...scene.png import write_png

    out = args.out or Path(f"{args.what}.png")
    if out.suffix.lower() != ".png":
        raise InputError(f"{out}: the drawing is a PNG file, so its name must end in .png")
    model = read_model(args.model) if args.model else shipped_model()
    rooms = [
        read_scene(name) if Path(name).suffix else sample_room(name, args.seed, model=model)
        for name in args.rooms or model.rooms
    ]
    out.parent.mkdir(parents=True, exist_ok=True)
    panels = [panel for room in rooms for panel in _panels(args.what, room, model)]
    write_png(out, sheet(panels, columns=4 if args.what == "figure" else 5))
    print(f"Wrote {out}")
    return 0


def _panels(what: str, room: "Scene", model: "Model") -> list["Array"]:
    from ...grammar import affordance_map, trajectory_map
    from ...grammar.parse_graph import draw_parse_graph, parse_graph
    from ...scene import draw_plan

    if what == "graph":
        return [draw_parse_graph(parse_graph(room, model))]
    heats = {"affordance": affordance_map(room, model), "trajectories": trajectory_map(room)}
    if what in heats:
        return [draw_plan(room, heat=heats[what])]
    report_line(f"Rendering {room.name}")
    side = _PANEL[0]
    maps = [draw_plan(room, side, heat, title=name, labels=False) for name, heat in heats.items()]
    return [draw_plan(room, side), _side_view(room), *maps]


def _side_view(room: "Scene") -> "Array":
    from ...blender import render_scene
    from ...scene.png import read_png

    with tempfile.TemporaryDirectory() as folder:
        render_scene(room, Path(folder), resolution=_PANEL)
        return read_png(Path(folder) / "view_00" / "rgb.png")[..., :3]
