"""The Gibbs energy: a weighted sum of named terms, over four kinds of clique.

A term gives a cost `[K, M]` for each moved piece in each candidate, or None where it has nothing to say. A hard term
is 0 where its rule holds, and 1 or more where it is broken.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..scene.boxes import Array, Boxes, footprint_penetration, penetration
from ..scene.heat_map import interpolate
from .affordance import RIM, from_map, to_map
from .cliques import Cliques, wrapped
from .layout import ANCHOR, CORE, WALL_GAP, YAW, boxes_of

_TOUCH = 0.002
_SLIVER = 0.7  # a narrower gap behind furniture is floor that no one can use
_CORNER_MARGIN = 0.35
_SMALL_THING = 0.42  # what is lower may stand on a table in front of a window or a picture
_NEAR, _NEXT_TO = 1.3, 0.45  # metres; the two ranges over which pieces draw or repel each other
_LAMP_CENTRING = 12.0


def collision(cliques: Cliques) -> Array:
    """Boxes do not overlap, but for a thing and its supporter, a seat and its table, and what stands on a rug."""
    layout, others = cliques.layout, cliques.others
    counts = cliques.paired & (cliques.own(layout.rug) == layout.rug[others])
    counts = counts & ~(cliques.own(layout.meets_core) & (cliques.core[..., None] == others))
    if layout.resting[cliques.moved].any():
        supporter = cliques.supporter[..., None]
        counts &= (supporter != others) & ~(layout.meets_core[others] & (layout.rows[others, CORE] == supporter))
    # Two rugs, or two sheets of paper, are too thin to reach into each other by more than a touch.
    mine = cliques.mine._replace(half_height=np.maximum(cliques.mine.half_height, 2 * _TOUCH))
    return _broken(np.where(counts, penetration(mine, cliques.theirs), 0)).sum(axis=-1)


def clearance(cliques: Cliques) -> Array:
    """Nothing from another group stands in front of a door, a window, a picture, or the side that a thing opens to."""
    layout, moved, others = cliques.layout, cliques.moved[:, None], cliques.others
    cost = np.zeros(cliques.core.shape)
    for owner, owners, intruder, intruders in (
        (cliques.mine, moved, cliques.theirs, others),
        (cliques.theirs, others, cliques.mine, moved),
    ):
        depth, bottom, top = np.moveaxis(layout.zone[owners], -1, 0)
        harmless = layout.rug[intruders] | (layout.resting[intruders] & (2 * intruder.half_height < _SMALL_THING))
        if depth.any() and not harmless.all():
            zone = owner.ahead(depth).between(owner.bottom + bottom, owner.bottom + top)
            body = intruder.between(intruder.bottom, np.maximum(intruder.top, layout.headroom[intruders]))
            cost += _broken(np.where(cliques.strangers & (depth > 0) & ~harmless, penetration(zone, body), 0)).sum(
                axis=-1
            )
    return cost


def spacing(cliques: Cliques) -> Array:
    """Pieces keep the space that they like around them."""
    layout, moved, others = cliques.layout, cliques.moved[:, None], cliques.others
    mine, theirs = cliques.mine, cliques.theirs
    if layout.rug[cliques.moved].all():
        crowding = np.maximum(footprint_penetration(mine, theirs), 0) * layout.stands[others] * 0.8
    else:
        crowding = np.maximum(footprint_penetration(_with_space(mine, layout.space[moved]), theirs), 0)
        crowding += np.maximum(footprint_penetration(mine, _with_space(theirs, layout.space[others])), 0)
        crowding *= np.abs(mine.z - theirs.z) < mine.half_height + theirs.half_height
    both_resting = layout.resting[moved] & layout.resting[others]
    same_kind = (layout.resting[moved] == layout.resting[others]) & ~layout.rug[others]
    return (crowding * ((cliques.strangers & same_kind) | both_resting)).sum(axis=-1)


def neighbours(cliques: Cliques) -> Array | None:
    """Some categories like to be near each other, and some apart. Furniture at large spreads over the room."""
    layout, moved, others = cliques.layout, cliques.moved[:, None], cliques.others
    attraction = layout.attraction[moved, others] - 0.12 * (layout.stands[moved] & layout.stands[others])
    if not attraction.any():
        return None
    squared = (cliques.mine.x - cliques.theirs.x) ** 2 + (cliques.mine.y - cliques.theirs.y) ** 2
    closeness = 0.7 * np.exp(squared / (-2 * _NEAR**2)) + 0.5 * np.exp(squared / (-2 * _NEXT_TO**2))
    return -(attraction * cliques.strangers * closeness).sum(axis=-1)


def support_address(cliques: Cliques) -> Array | None:
    """Minus the log probability of what a thing rests on."""
    resting = cliques.layout.resting[cliques.moved]
    if not resting.any():
        return None
    return np.where(resting & (cliques.core < 0), cliques.layout.address_cost[cliques.moved, cliques.supporter], 0)


def support_usability(cliques: Cliques) -> Array | None:
    """One person can use both a thing and what it rests on."""
    if (cliques.supporter < 0).all():
        return None
    return _usability(cliques, cliques.supporter, boxes_of(cliques.layout.rows[cliques.supporter]))


def group_usability(cliques: Cliques) -> Array | None:
    """One person can use both an associate and its core."""
    used = (cliques.layout.stands | cliques.layout.resting)[cliques.moved]
    if not (used & (cliques.core >= 0)).any():
        return None
    return used * _usability(cliques, cliques.core, cliques.core_boxes)


def group_address(cliques: Cliques) -> Array:
    """Minus the log probability of the core that a piece belongs to, or of its having none."""
    return np.where(cliques.layout.resting[cliques.moved], 0, cliques.layout.address_cost[cliques.moved, cliques.core])


def group_pose(cliques: Cliques) -> Array | None:
    """An associate is at its place in its core's frame, within a normal error."""
    if (cliques.core < 0).all():
        return None
    core, sigma = cliques.core_boxes, np.maximum(cliques.layout.slack[cliques.moved], 0.01)
    x, least_y, most_y, turn = np.moveaxis(cliques.rows[..., ANCHOR], -1, 0)
    u, v = core.to_local(cliques.boxes.x, cliques.boxes.y)
    askew = wrapped(cliques.rows[..., YAW] - np.arctan2(core.sin, core.cos) - turn) / cliques.layout.play[cliques.moved]
    error = ((u - x) ** 2 + (v - np.clip(v, least_y, most_y)) ** 2) / sigma**2 + askew**2
    return np.where(cliques.core < 0, 0, np.minimum(error / 2, 100))


def inside(cliques: Cliques) -> Array:
    layout, boxes = cliques.layout, cliques.boxes
    if layout.resting[cliques.moved].all():  # it is within its supporter's footprint
        return _broken(boxes.top - layout.height)
    return _broken(np.maximum(layout.floor.overhang(boxes, cliques.wall_gaps), boxes.top - layout.height))


def backing(cliques: Cliques) -> Array | None:
    """What belongs at a wall has the whole of its back on one."""
    backed = cliques.layout.backed[cliques.moved]
    if not backed.any():
        return None
    off = np.maximum(cliques.wall_gap - WALL_GAP - 0.005, np.abs(cliques.wall_angle) - 0.005)
    return backed * _broken(np.minimum(np.maximum(off, -np.minimum(*cliques.wall_ends)), 1))


def wall_distance(cliques: Cliques) -> Array | None:
    """Minus the log density, log-normal, of the gap to the nearest wall."""
    return _by_density(cliques, "wall_distance", lambda: cliques.wall_gap)


def wall_angle(cliques: Cliques) -> Array | None:
    """Minus the log density, a mixture of von Mises, of the angle to that wall."""
    return _by_density(cliques, "wall_angle", lambda: cliques.wall_angle)


def wall_position(cliques: Cliques) -> Array | None:
    """Some pieces belong in a corner, and some in the middle of their wall."""
    liking = cliques.layout.corner[cliques.moved]
    if not liking.any():
        return None
    before, after = cliques.wall_ends
    to_corner = np.minimum(before, after)
    in_corner = np.clip(to_corner, 0, 1) * 0.6 + 0.4 * (to_corner > 0.03)
    centred = np.minimum(np.abs(before - after) / 2, 1.5)
    # A window or a picture that is jammed into a corner looks like a mistake, and leaves no room for a curtain.
    jammed = cliques.layout.hung[cliques.moved] * 10 * np.maximum(_CORNER_MARGIN - to_corner, 0)
    return np.where(liking > 0, liking * in_corner, (liking < 0) * jammed - liking * centred) * (cliques.core < 0)


def wall_space(cliques: Cliques) -> Array | None:
    """Walls leave a piece the space that it likes around it."""
    layout = cliques.layout
    space = layout.space[cliques.moved] * (layout.stands & (layout.corner <= 0))[cliques.moved, None]
    if not space.any():
        return None
    gaps = layout.floor.gaps(_with_space(cliques.boxes, space))
    return np.maximum(-gaps, 0).sum(axis=-1)


def tidiness(cliques: Cliques) -> Array | None:
    """Furniture near a wall is square to it, and leaves no sliver of floor behind its back."""
    layout = cliques.layout
    loose = (layout.stands & ~layout.backed)[cliques.moved]
    if not loose.any():
        return None
    askew = np.abs(np.sin(2 * cliques.wall_angle)) > 0.01
    sliver = (cliques.wall_gap > 0.03) & (np.abs(cliques.wall_angle) < 0.5)
    alone = (cliques.wall_gap < _SLIVER) & (askew | sliver)
    # A chair may be left turned at its desk, but not where it all but touches a wall.
    return loose * np.where(cliques.core < 0, alone, 4.0 * (askew & (cliques.wall_gap < _SLIVER / 2)))


def centring(cliques: Cliques) -> Array | None:
    """Ceiling lamps that hang over nothing in particular, and central pieces, share the floor out evenly."""
    layout = cliques.layout
    overhead = layout.overhead[cliques.moved].any()
    liking = _LAMP_CENTRING if overhead else layout.central[cliques.moved]
    if not np.any(liking):
        return None
    x, y = (layout.lamp_points if overhead else layout.middles).T
    return liking * np.hypot(cliques.mine.x - x, cliques.mine.y - y).min(axis=-1) * (cliques.core < 0)


def facade(cliques: Cliques) -> Array | None:
    """Windows are in outside walls: seldom in the door's wall, or in two that face each other."""
    layout, moved, others = cliques.layout, cliques.moved[:, None], cliques.others
    if not layout.opening[moved].any():
        return None
    parallel = cliques.mine.cos * cliques.theirs.cos + cliques.mine.sin * cliques.theirs.sin
    windows = 1 * layout.window[moved] + layout.window[others]
    odd = ((windows == 1) & (parallel > 0.9)) | ((windows == 2) & (parallel < -0.9))
    return (odd & cliques.paired & layout.opening[moved] & layout.opening[others]).sum(axis=-1)


@dataclass(frozen=True)
class Term:
    cost: Callable[[Cliques], Array | None]
    clique: str
    weight: float
    hard: bool = False
    standard: bool = False  # good practice, which learning may tighten but does not relax
    excused: bool = False  # no piece is left out on its account

    @property
    def name(self) -> str:
        return self.cost.__name__


TERMS = (
    Term(collision, "furniture, furniture", 40, hard=True),
    Term(clearance, "furniture, furniture", 40, hard=True),
    Term(spacing, "furniture, furniture", 4, standard=True),
    Term(neighbours, "furniture, furniture", 1, standard=True),
    Term(support_address, "support", 1),
    Term(support_usability, "support", 0.5, excused=True),
    Term(group_usability, "group", 0.5, excused=True),
    Term(group_address, "group", 1),
    Term(group_pose, "group", 1),
    Term(inside, "furniture, room", 40, hard=True),
    Term(backing, "furniture, room", 40, hard=True),
    Term(wall_distance, "furniture, room", 0.7),
    Term(wall_angle, "furniture, room", 0.7),
    Term(wall_position, "furniture, room", 1, standard=True),
    Term(wall_space, "furniture, room", 6, standard=True),
    Term(tidiness, "furniture, room", 3, standard=True),
    Term(centring, "furniture, room", 1, standard=True),
    Term(facade, "furniture, room", 2, standard=True),
)
# Three terms belong to the whole room, and the chain adds them.
_OF_THE_ROOM = {"omission": 1, "walking": 1.5, "trajectories": 2}
DEFAULT_WEIGHTS: dict[str, float] = {**{term.name: term.weight for term in TERMS}, **_OF_THE_ROOM}


def piece_costs(cliques: Cliques) -> tuple[Array, Array, Array]:
    """For each moved piece, `[K, M]`: the energy that counts against its worth, the rest, and if it breaks a rule."""
    strain, excused = np.zeros((2, *cliques.core.shape))
    broken = np.zeros(cliques.core.shape, dtype=bool)
    for term in TERMS:
        weight = cliques.layout.model.weights[term.name]
        if (weight or term.hard) and (cost := term.cost(cliques)) is not None:
            (excused if term.excused else strain)[...] += weight * cost
            if term.hard:
                broken |= cost > 0
    return strain, excused, broken


def breaks_a_rule(cliques: Cliques) -> Array:
    """`[K, M]`, at less cost than the whole energy."""
    return np.any([cost > 0 for term in TERMS if term.hard and (cost := term.cost(cliques)) is not None], axis=0)


def _usability(cliques: Cliques, address: Array, boxes: Boxes) -> Array:
    """Minus the log of the best probability that the map of the piece at `address` gives to a piece's own people."""
    layout = cliques.layout
    people = layout.people[cliques.moved]
    column, row = to_map(boxes.pick((..., None)), *from_map(cliques.mine, people[..., 0], people[..., 1]))
    costs = interpolate(layout.map_costs, column + RIM, row + RIM, layout.map_of[address][..., None])
    return costs.min(axis=-1) * (address >= 0)


def _broken(depth: Array) -> Array:
    return (depth > _TOUCH) * (1 + depth)


def _with_space(boxes: Boxes, space: Array) -> Boxes:
    return boxes.grown(sides=space[..., 0], front=space[..., 1], back=space[..., 2])


def _by_density(cliques: Cliques, name: str, measure: Callable[[], Array]) -> Array | None:
    """The cost under each piece's own density. An associate's pose follows from its core's, so it has none."""
    cost = None
    for place, piece in enumerate(cliques.moved):
        density = getattr(cliques.layout.pieces[piece].terminal, name)
        if density and cliques.core[0, place] < 0 and not cliques.layout.backed[piece]:
            cost = np.zeros(cliques.core.shape) if cost is None else cost
            cost[:, place] = density.cost(measure()[:, place])
    return cost
