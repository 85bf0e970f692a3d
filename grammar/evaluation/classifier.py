"""Telling two sets of rooms apart by their top-view segmentation maps: a linear classifier on a pretrained ResNet."""

import colorsys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ...scene.boxes import Array, Boxes
from ...scene.document import Scene
from ...scene.errors import InputError
from ...scene.floor import Floor
from .comparison import FURNITURE

Features = Callable[[Array], Array]  # from `[N, H, W, 3]` 8-bit pictures to `[N, D]`

RESNET = "microsoft/resnet-50"
PIXELS = 224
FOLDS = 10
_RIDGE = 0.1  # of the features' total variance
_BATCH = 16
_IMAGENET_MEAN, _IMAGENET_SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
# Neighbours in the vocabulary are far apart in hue, by the golden ratio.
_COLORS = {
    word: 255 * np.array(colorsys.hsv_to_rgb(0.618034 * place % 1, (1, 0.6)[place % 2], (1, 0.8, 0.6)[place % 3]))
    for place, word in enumerate(FURNITURE)
}


@dataclass(frozen=True)
class Accuracy:
    """On balanced classes, with its 95 % interval."""

    share: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{100 * self.share:.1f} % ({100 * self.low:.0f} to {100 * self.high:.0f})"


def segmentation_map(room: Scene) -> Array:
    """The floor, filling the picture, and on it the furniture in the colours of its categories, the highest on top."""
    floor = Floor(room.floor)
    across = (np.arange(PIXELS) + 0.5 - PIXELS / 2) * 1.1 * (floor.high - floor.low).max() / PIXELS
    x, y = np.meshgrid(*((floor.low + floor.high)[:, None] / 2 + across))
    picture = np.zeros((PIXELS, PIXELS, 3), dtype=np.uint8)
    picture[floor.contains(x, y)] = 235
    for item in sorted(room.objects, key=lambda item: item.top):
        if item.category in _COLORS:
            picture[Boxes.of([item]).pick(0).distance_to(x, y) == 0] = _COLORS[item.category]
    return picture[::-1]


def resnet_features(name: str = RESNET) -> Features:
    """Raises `ImportError` without the `evaluate` extra. `name` is on the Hugging Face hub, or is a folder."""
    import torch
    from transformers import ResNetModel
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        network = ResNetModel.from_pretrained(name).eval()
    except (OSError, ValueError) as error:
        raise InputError(f"the ResNet {name!r} cannot be loaded: {error}") from error

    def features(pictures: Array) -> Array:
        pixels = ((pictures / 255 - _IMAGENET_MEAN) / _IMAGENET_SPREAD).astype(np.float32)
        with torch.inference_mode():
            return np.array(network(torch.from_numpy(pixels).permute(0, 3, 1, 2)).pooler_output.flatten(1).numpy())

    return features


def describe(rooms: Sequence[Scene], turns: Sequence[int], features: Features) -> Array:
    """The features of each room's map, turned by so many quarters."""
    batches = (slice(start, start + _BATCH) for start in range(0, len(rooms), _BATCH))
    return np.vstack(
        [features(np.array(list(map(np.rot90, map(segmentation_map, rooms[part]), turns[part])))) for part in batches]
    )


def cross_validate(first: Array, second: Array, homes: Sequence[str]) -> Accuracy:
    """Ridge classification of two equally long lists of features. Row `i` of both belongs to `homes[i]`.

    No home is on both sides of a fold, and the interval is from resampling whole homes.
    """
    features, labels = np.vstack([first, second]).astype(float), np.repeat([1.0, -1.0], len(first))
    home = np.tile(np.unique(homes, return_inverse=True)[1], 2)
    rng, count = np.random.default_rng(0), int(home.max()) + 1
    fold, right = rng.permutation(count)[home] % FOLDS, np.zeros(len(labels))
    for held_out in (fold == number for number in np.unique(fold)):
        known = features[~held_out]
        scaled = (features - known.mean(axis=0)) / (known.std(axis=0) + 0.1 * known.std(axis=0).mean() + 1e-9)
        kernel = scaled @ scaled[~held_out].T / features.shape[1]
        scores = kernel[held_out] @ np.linalg.solve(kernel[~held_out] + _RIDGE * np.eye(len(known)), labels[~held_out])
        right[held_out] = (np.sign(scores) * labels[held_out] + 1) / 2
    draws = rng.integers(count, size=(2000, count))
    low, high = np.quantile(
        np.bincount(home, right)[draws].sum(axis=1) / np.bincount(home)[draws].sum(axis=1), [0.025, 0.975]
    )
    return Accuracy(float(right.mean()), float(low), float(high))
