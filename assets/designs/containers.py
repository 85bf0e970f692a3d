"""Boxes, bins, baskets and luggage."""

from ..catalogue import Parts, Piece, design
from ..materials import BLACK, CANE, CHROME, GREY, LINEN, PAPER, PINE, STEEL, WHITE, darker, paler
from ..mesh import Material
from ..parts import box, cushion, cylinder, decal, hoop, lathe, rectangle, rounded_rectangle, slab, tube, vessel
from ..shape import about, bays, divide, inset


@design("box", (0.08, 0.08, 0.05), named="cardboard carton parcel")
@design("box", (0.08, 0.08, 0.05))
def cardboard_box(p: Piece) -> Parts:
    card, top, y = p.any_of("paper", "A98A64 9E7F5A B59873"), p.height - 0.0006, inset(p.y, 0.0006)
    yield box(card, inset(p.x, 0.0006), y, (0, top - 0.004), bevel=0.002)
    for flap in divide(y, 2, 0.002):
        yield box(card, inset(p.x, 0.0006), flap, (top - 0.004, top), bevel=0.001)
    yield box(Material("plastic", "8F6A3A"), p.x, about(0, 0.024), (0.72 * p.height, p.height), bevel=0)
    label = decal(PAPER, rectangle((0.1 * p.right, 0.75 * p.right), (0.25 * p.height, 0.55 * p.height)), 0)
    yield label.facing_front().at(y=p.front)


@design("box", (0.08, 0.08, 0.08), named="cardboard archive")
@design("box", (0.08, 0.08, 0.08))
def archive_box(p: Piece) -> Parts:
    card, lid = p.any_of("paper", "DDDAD2 A98A64 B59873 6F7A85"), 0.8 * p.height
    yield box(card, inset(p.x, 0.005), inset(p.y, 0.005), (0, lid + 0.005), bevel=0.002)
    yield box(darker(card, 0.1), p.x, p.y, (lid, p.height), bevel=0.002)
    slot = rounded_rectangle(about(0, 0.2 * p.right), about(0.66 * p.height, 0.012), 0.012)
    marks = decal(darker(card, 0.8), slot, 0) + decal(
        PAPER, rectangle(about(0, 0.45 * p.right), (0.15 * p.height, 0.5 * p.height)), 0
    )
    for line in (0.25, 0.33, 0.41):
        marks += decal(
            GREY, rectangle((-0.35 * p.right, p.rng.uniform(0, 0.35) * p.right), about(line * p.height, 0.002)), 0.0005
        )
    yield marks.facing_front().at(y=p.front + 0.0044)


@design("box", (0.12, 0.12, 0.1), named="crate wooden")
@design("box", (0.12, 0.12, 0.1))
def crate(p: Piece) -> Parts:
    wood, top = darker(PINE, p.rng.uniform(0, 0.3)), p.height - 0.012
    yield box(wood, p.x, p.y, (top, p.height), bevel=0.002)
    yield box(darker(wood, 0.7), inset(p.x, 0.02), inset(p.y, 0.02), (0.002, top), bevel=0)
    for z in bays((0, top - 0.002), max(0.09, top / 12), gap=0.012):
        yield box(wood, inset(p.x, 0.008), inset(p.y, 0.008), z, bevel=0.002)
    yield box(wood, (p.right - 0.045, p.right), (p.back - 0.045, p.back), (0.001, top), bevel=0.002).at_corners()


@design("box", (0.12, 0.12, 0.08), named="bin plastic tub")
def storage_bin(p: Piece) -> Parts:
    plastic, under = p.any_of("plastic", "3F5570 5A6066 C9CBC8 4A5F52 2E3033"), p.height - 0.025
    yield vessel(plastic, p.x, p.y, 0.04, [(0.03, 0), (0.012, under - 0.02), (0.004, under - 0.02), (0.004, under)])
    lid = p.rng.choice([darker(plastic, 0.4), plastic, GREY, Material("plastic", "B89A45")])
    yield vessel(lid, inset(p.x, 0.002), p.y, 0.035, [(0, under), (0, p.height - 0.005), (0.005, p.height)])
    yield box(BLACK, (p.right - 0.016, p.right), about(0, 0.3 * p.back), (under - 0.035, p.height - 0.009)).paired()


@design("box", (0.15, 0.1, 0.1), named="toolbox")
def toolbox(p: Piece) -> Parts:
    paint, top, y = p.any_of("ceramic", "A8221C 1F4788 D9A81E"), p.height - 0.035, inset(p.y, 0.005)
    yield box(paint, inset(p.x, 0.003), inset(y, 0.003), (0, 0.66 * top), bevel=0.005)
    yield box(paint, p.x, y, (0.66 * top, top), bevel=0.014)
    grip = [(-0.06, 0, top), (-0.06, 0, p.height - 0.007), (0.06, 0, p.height - 0.007), (0.06, 0, top)]
    yield tube(BLACK, grip, 0.007, bend=0.015)
    yield box(CHROME, about(0.55 * p.right, 0.014), p.y, about(0.64 * top, 0.022)).paired()


@design("trash_can", (0.12, 0.12, 0.15))
def pedal_bin(p: Piece) -> Parts:
    radius, rim = p.right, p.height - 0.035
    shell = p.rng.choice([STEEL, STEEL, paler(p.accent("ceramic"), 0.3)])
    yield cylinder(shell, radius - 0.003, (0.025, rim - 0.008), bevel=0, sides=32)
    yield lathe(
        shell, [(radius, rim), (radius, rim + 0.01), (0.75 * radius, rim + 0.026), (0.2 * radius, p.height)], 32
    )
    for band in ((0, 0.025), (rim - 0.008, rim)):
        yield cylinder(BLACK, radius - 0.001, band, bevel=0, sides=32)
    yield box(BLACK, about(0, 0.035), (-radius - 0.02, 0.01 - radius), (0.008, 0.02))


@design("trash_can", (0.12, 0.12, 0.15))
def swing_bin(p: Piece) -> Parts:
    plastic, rim = p.any_of("plastic", "E4E3DE 55595E 2A2C30"), 0.82 * p.height
    yield vessel(plastic, p.x, p.y, 0.05, [(0.025, 0), (0.005, rim)])
    yield vessel(darker(plastic, 0.15), p.x, p.y, 0.05, [(0, rim - 0.02), (0, rim + 0.01), (0.02, p.height - 0.006)])
    yield slab(
        STEEL, rounded_rectangle(inset(p.x, 0.035), inset(p.y, 0.035), 0.03), (p.height - 0.008, p.height), 0.003
    )


@design("trash_can", (0.12, 0.12, 0.15))
def waste_basket(p: Piece) -> Parts:
    weave, radius = p.rng.choice([CANE, Material("wicker", "45474A")]), p.right - 0.007
    outside = [(0.74 * radius, 0), (radius, p.height - 0.007)]
    yield lathe(weave, [*outside, (radius - 0.005, p.height - 0.007), (0.72 * radius, 0.01)], sides=32)
    yield hoop(weave, radius, 0.007, 32).at(z=p.height - 0.007)


@design("trash_can", (0.3, 0.3, 0.6), named="wheelie", when=lambda p: p.height > 0.8)
def wheelie_bin(p: Piece) -> Parts:
    plastic, rim, y = p.any_of("plastic", "2F5A3C 3A3D42 2C4A78"), p.height - 0.05, (p.front, p.back - 0.04)
    yield vessel(plastic, p.x, y, 0.08, [(0.06, 0), (0.018, rim - 0.04), (0.004, rim - 0.04), (0.004, rim)])
    yield vessel(darker(plastic, 0.15), p.x, y, 0.07, [(0, rim), (0, rim + 0.025), (0.06, p.height)])
    yield box(plastic, about(0, 0.7 * p.right), (y[1] - 0.02, p.back), (rim - 0.015, rim + 0.015), bevel=0.01)
    yield cylinder(BLACK, 0.09, about(0, 0.02), 0.008).facing_right().at(p.right - 0.03, p.back - 0.1, 0.09).paired()


@design("laundry_hamper", (0.15, 0.15, 0.2))
def woven_hamper(p: Piece) -> Parts:
    wicker, rim = p.any_of("wicker", "C4A06A A9824F DAD0BC"), p.height - 0.035
    weave = []
    for course in bays((0, rim), max(0.028, rim / 30)):
        taper = 0.008 + 0.03 * (1 - course[0] / rim)
        weave += [(taper + 0.005, course[0]), (taper, course[0] + 0.008), (taper, course[1] - 0.008)]
    yield vessel(wicker, p.x, p.y, 0.12, weave)
    yield vessel(LINEN, p.x, p.y, 0.12, [(0.004, rim - 0.06), (0.001, rim)])
    yield vessel(wicker, p.x, p.y, 0.12, [(0, rim), (0, rim + 0.014), (0.04, rim + 0.022)])
    yield tube(
        darker(wicker),
        [(-0.04, 0, rim + 0.018), (-0.03, 0, p.height - 0.005), (0.03, 0, p.height - 0.005), (0.04, 0, rim + 0.018)],
        0.005,
    )


@design("paint_can")
def paint_can(p: Piece) -> Parts:
    yield lathe(p.accent("paper"), [(0.0835, 0.015), (0.0835, 0.165)], caps=False)
    yield lathe(WHITE, [(0.0842, 0.06), (0.0842, 0.115)], caps=False)
    yield lathe(STEEL, [(0.085, 0), (0.085, 0.006), (0.083, 0.006), (0.083, 0.18), (0.074, 0.18), (0.072, 0.174)])
    yield hoop(STEEL, 0.083, 0.003).at(z=0.179)
    bail = [(-0.085, 0, 0.15), (-0.088, -0.088, 0.1), (0.088, -0.088, 0.1), (0.085, 0, 0.15)]
    yield tube(GREY, bail, 0.0018, bend=0.07, sides=5)


@design("suitcase", (0.2, 0.12, 0.25))
def suitcase(p: Piece) -> Parts:
    shell, z, y = p.accent("plastic"), (0.045, p.height - 0.03), inset(p.y, 0.005)
    yield cushion(shell, inset(p.x, 0.002), y, z, radius=0.04)
    yield vessel(BLACK, p.x, inset(z, -0.002), 0.045, [(0, -0.006), (0, 0.006)]).facing_front()
    for rib in bays(inset(p.x, 0.06), 0.06, gap=0.035):
        yield box(shell, rib, p.y, inset(z, 0.06), bevel=0.005)
    grip = [(-0.06, 0, z[1]), (-0.055, 0, p.height - 0.008), (0.055, 0, p.height - 0.008), (0.06, 0, z[1])]
    yield tube(BLACK, grip, 0.008, bend=0.012)
    yield (
        cylinder(BLACK, 0.026, about(0, 0.014), 0.004, 12)
        .facing_right()
        .at(p.right - 0.055, p.back - 0.05, 0.026)
        .at_corners()
    )
