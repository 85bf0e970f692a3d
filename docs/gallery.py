"""Render the pictures of `docs/gallery.md`: `python docs/gallery.py [ROW ...]`. Nothing is chosen by eye."""

import argparse
import tempfile
from pathlib import Path

from PIL import Image

from scenewright.blender import render_scene
from scenewright.grammar import sample_room
from scenewright.scene.look import LIGHTS, STYLES, Look
from scenewright.scene.vocabulary import ROOM_TYPES

ROWS = {room_type: [(room_type, seed, Look()) for seed in range(3)] for room_type in ROOM_TYPES}
ROWS["styles"] = [("living_room", 0, Look(style, "day")) for style in STYLES]
ROWS["lights"] = [("bedroom", 1, Look(light=light)) for light in LIGHTS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"of {', '.join(ROWS)}; all, if none is given")
    parser.add_argument("--out", type=Path, default=Path(__file__).with_suffix(""))
    parser.add_argument("--width", type=int, default=1200, help="of a row, in pixels")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(ROWS):
        parser.error(f"no row {', '.join(sorted(unknown))}")
    args.out.mkdir(exist_ok=True)
    for name in args.rows or ROWS:
        width = args.width // len(ROWS[name])
        row = Image.new("RGB", (args.width, width * 3 // 4))
        for index, (room_type, seed, look) in enumerate(ROWS[name]):
            with tempfile.TemporaryDirectory() as folder:
                render_scene(
                    look.apply(sample_room(room_type, seed=seed)), Path(folder), resolution=(width, row.height)
                )
                with Image.open(Path(folder) / "view_00" / "rgb.png") as view:
                    row.paste(view, (index * width, 0))
        row.save(args.out / f"{name}.jpg", quality=80, optimize=True)


if __name__ == "__main__":
    main()
