"""The seven files of a view."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..scene.boxes import Array
from ..scene.png import write_png
from ..scene.vocabulary import class_id
from .camera import View
from .labels import Label
from .preview import preview
from .truth import Truth


def write_view(folder: Path, view: View, rgb: Array, truth: Truth, labels: Sequence[Label]) -> None:
    """`labels` are in the order of their instances, which start at 1."""
    semantic = np.array([0, *(class_id(label.category) for label in labels)], dtype=np.uint16)[truth.instance]
    folder.mkdir(parents=True, exist_ok=True)
    write_png(folder / "rgb.png", rgb)
    np.save(folder / "depth.npy", truth.depth)
    np.save(folder / "normal.npy", truth.normal)
    write_png(folder / "instance.png", truth.instance)
    write_png(folder / "semantic.png", semantic)
    write_png(folder / "preview.png", preview(rgb, truth, semantic))
    _write_json(folder / "camera.json", view.to_dict())
    _write_json(folder / "labels.json", {"objects": _visible(truth.instance, labels)})


def _visible(instance: Array, labels: Sequence[Label]) -> list[dict[str, Any]]:
    flat = instance.ravel()
    order = np.argsort(flat, kind="stable")
    present, starts, counts = np.unique(flat[order], return_index=True, return_counts=True)
    places = np.column_stack(np.divmod(order, instance.shape[1])[::-1])
    first, last = np.minimum.reduceat(places, starts), np.maximum.reduceat(places, starts)
    boxes = np.hstack([first, last - first + 1])  # x, y, width, height, as in COCO
    entries = []
    for number, box, count in zip(present.tolist(), boxes.tolist(), counts.tolist(), strict=True):
        if number:
            label = labels[number - 1]
            words = {"id": label.id, "category": label.category, "class_id": class_id(label.category)}
            entries.append({"instance": number, **words, "name": label.name, "bbox": box, "pixels": count})
    return entries


def _write_json(path: Path, data: dict[str, Any]) -> None:
    """One field to a line, and one row or object of a list."""

    def lines(value: Any) -> str:
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"    {json.dumps(entry)}" for entry in value) + "\n  ]"
        return json.dumps(value)

    body = ",\n".join(f'  "{key}": {lines(value)}' for key, value in data.items())
    path.write_text(f"{{\n{body}\n}}\n", encoding="utf-8")
