"""Plants and flowers. Foliage is grown at its own scale and then fitted to the room that the box leaves."""

import math

import numpy as np

from ..catalogue import Parts, Piece, design
from ..materials import PORCELAIN, paler
from ..mesh import Material
from ..parts import ball, decal, ellipse, lathe, rounded, sheet, tube
from ..shape import Shape, join

_GOLDEN_ANGLE = 137.5
_GREENS = [Material("leaf", color) for color in ("2F5A2B", "3E7034", "4F8139")]
_STEM = Material("leaf", "56702F")
_BARK = Material("wood", "5A4430")
_SOIL = Material("concrete", "2E231B")


def _leaf(material: Material, reach: float, half_width: float, droop: float) -> Shape:
    """From the origin along +y, folded along its rib and arching down."""
    along, across = np.meshgrid(np.array([0, 0.1, 0.28, 0.5, 0.72, 0.9, 1]), [-1, 0, 1], indexing="ij")
    width = half_width * np.sin(math.pi * along**0.85).clip(0) ** 0.7
    return sheet(
        material, np.stack([across * width, reach * along, 0.3 * width * across**2 - droop * reach * along**2], -1)
    )


def _potted(p: Piece, foliage: Shape) -> Parts:
    """`foliage` grows from the origin."""
    height = min(0.38 * p.height, 0.65 * min(p.width, p.depth), 0.36)
    radius = min(0.62 * min(p.right, p.back), 0.62 * height)
    clay = p.rng.choice([Material("plaster", "B4653F"), PORCELAIN, p.accent("ceramic"), Material("concrete", "8E8C88")])
    tapered = [(0.68, 0), (0.93, 0.82), (1, 0.82), (1, 1)]
    bellied = rounded([(0.6, 0), (1.05, 0.2), (1, 1)], 1)
    profile = np.array([*p.rng.choice([tapered, list(bellied)]), (0.9, 1), (0.88, 0.8)])
    yield lathe(clay, profile * (radius, height))
    yield decal(_SOIL, ellipse(0.89 * radius, 0.89 * radius, 24), 0.88 * height)
    yield _spread(p, foliage, 0.86 * height)


def _spread(p: Piece, foliage: Shape, root: float) -> Shape:
    """Stretch each side on its own to reach the box, so that the stems stay in the middle."""
    low, high = foliage.bounds()
    outward, inward = (
        np.array([p.right, p.back, p.height - root]) / high,
        np.array([p.right, p.back, 0]) / -np.minimum(low, -1e-9),
    )
    inward[2] = min(outward[2], 0.8 * root / max(-low[2], 1e-9))
    patches = [
        patch._replace(vertices=patch.vertices * np.where(patch.vertices > 0, outward, inward))
        for patch in foliage.patches
    ]
    return Shape(tuple(patches)).at(z=root)


def _is_tall(p: Piece) -> bool:
    return p.height > 0.7


@design("plant", named="fig ficus rubber")
@design("plant", when=_is_tall)
def fig_tree(p: Piece) -> Parts:
    grown = []
    for branch in range(3):
        top = np.array([0.1, 0, 1 - 0.17 * branch])
        stem = [tube(_BARK, [(0.01, 0, 0), top * (0.3, 0, 0.5), top], (0.011, 0.004), bend=0.3, sides=6)]
        for index, share in enumerate(np.linspace(0.36, 1, 15)):
            leaf = _leaf(p.rng.choice(_GREENS), p.rng.uniform(0.16, 0.23), 0.06, 0.45)
            leaf = leaf.turned(x=p.rng.uniform(5, 35) + 35 * share**3, z=_GOLDEN_ANGLE * index)
            stem.append(leaf.at(*(top * (share**1.7, 0, share))))
        grown.append(join(stem).turned(z=120 * branch))
    return _potted(p, join(grown))


@design("plant", named="palm fern")
@design("plant", when=_is_tall)
@design("plant")
def palm(p: Piece) -> Parts:
    fronds = []
    for index in range(11):
        lean, rise, green = 0.1 + 0.028 * index, 1 - 0.05 * index, p.rng.choice(_GREENS)
        along = np.linspace(0, 1, 15)
        rib = np.column_stack([0 * along, 0.015 + lean * along**2.2, rise * np.sin(1.75 * along)])
        leaflets = [
            _leaf(green, 0.19 - 0.1 * share**2, 0.013, 0.4).turned(x=45 - 45 * share, z=-75 + 50 * share**2).at(*point)
            for share, point in zip(along[4:], rib[4:], strict=True)
        ]
        fronds.append(
            (join(leaflets).paired() + tube(_STEM, rib[::2], (0.005, 0.002), sides=5)).turned(z=_GOLDEN_ANGLE * index)
        )
    return _potted(p, join(fronds))


@design("plant")
def leafy_plant(p: Piece) -> Parts:
    shoots = []
    for index, share in enumerate(np.linspace(0, 1, 30)):
        tip = (0, 0.05 + 0.3 * share, (0.85 - 0.65 * share) * p.rng.uniform(0.85, 1.1))
        leaf = _leaf(p.rng.choice(_GREENS), p.rng.uniform(0.3, 0.4), 0.12, 0.5).turned(x=55 - 50 * share).at(*tip)
        stalk = tube(_STEM, [(0, 0.03, 0), (0, 0.4 * tip[1], 0.7 * tip[2]), tip], 0.007, sides=5)
        shoots.append((leaf + stalk).turned(z=_GOLDEN_ANGLE * index))
    return _potted(p, join(shoots))


@design("plant", named="snake aloe succulent")
@design("plant")
def spiky_plant(p: Piece) -> Parts:
    blades = (
        _leaf(p.rng.choice(_GREENS), 1 - 0.4 * share, 0.05, 0.25 * share)
        .turned(x=88 - 22 * share)
        .at(y=0.02 + 0.06 * share)
        .turned(z=_GOLDEN_ANGLE * index)
        for index, share in enumerate(np.linspace(0, 1, 22))
    )
    return _potted(p, join(blades))


def _vase(p: Piece, radius: float, height: float) -> Shape:
    outlines = [
        [(0.5, 0), (1.3, 0.35), (0.3, 0.75), (0.45, 1)],
        [(0.6, 0), (0.95, 0.5), (1.05, 0.75), (0.4, 0.85), (0.42, 1)],
        [(0.8, 0), (1.1, 0.15), (0.55, 0.8), (0.6, 1)],
    ]
    outside = rounded(p.rng.choice(outlines), 1)
    outside[:, 0] /= outside[:, 0].max()
    profile = np.array([*outside, (outside[-1, 0] - 0.07, 1), (0.2, 0.7)])
    return lathe(paler(p.accent("ceramic"), p.rng.choice([0, 0, 0.9])), profile * (radius, height))


@design("vase")
def vase(p: Piece) -> Parts:
    yield _vase(p, p.right, p.height)


@design("vase", named="flowers flower tulips roses bouquet")
def vase_of_flowers(p: Piece) -> Parts:
    yield _vase(p, min(0.5 * min(p.right, p.back), 0.16 * p.height), 0.45 * p.height)
    petals, heart = p.any_of("leaf", "D9485F F0C53F F3EEE4 E58BA5 E2702F"), Material("paper", "D9A521")
    stems = []
    for index, share in enumerate(np.linspace(0.1, 1, 10)):
        tip = (0, 0.33 * share, 1 - 0.35 * share**2)
        petal = _leaf(paler(petals, 0.2 * (index % 3)), 0.13, 0.045, 0.35)
        bloom = (
            petal.turned(x=35).around(6) + petal.turned(x=65, z=30).scaled(0.8, 0.8).around(4) + ball(heart, 0.03, 6)
        )
        stem = tube(_STEM, [(0, 0, 0), (0, 0.15 * tip[1], 0.45), tip], 0.007, sides=5)
        leaf = _leaf(p.rng.choice(_GREENS), 0.3, 0.05, 0.5).turned(x=50, z=40).at(0, 0.15 * tip[1], 0.42)
        stems.append((bloom.turned(x=-55 * share).at(*tip) + stem + leaf).turned(z=_GOLDEN_ANGLE * index))
    yield _spread(p, join(stems), 0.3 * p.height)
