"""A typical object of every kind that has a design, for the contact sheet and the tests."""

from ..scene.document import SceneObject

# Category, name, width x depth x height, and the support where it is not the floor or a piece of furniture.
_SAMPLES = """
door, panel door, 0.9x0.06x2.05, wall; door, garage door, 2.6x0.08x2.15, wall; window, window, 1.3x0.06x1.3, wall
bed, double bed, 1.6x2.1x1.05; bed, single bed, 0.95x2.05x0.9; sofa, sofa, 2.2x0.92x0.85; sofa, loveseat, 1.6x0.9x0.82
armchair, armchair, 0.85x0.85x0.85; chair, dining chair, 0.46x0.52x0.88; chair, desk chair, 0.48x0.52x0.82
office_chair, office chair, 0.62x0.62x1.05; stool, bar stool, 0.38x0.38x0.72; stool, stool, 0.34x0.34x0.45
bench, bench, 1.2x0.38x0.45; ottoman, ottoman, 0.6x0.5x0.42; ottoman, round pouffe, 0.5x0.5x0.4
nightstand, nightstand, 0.45x0.4x0.54; desk, desk, 1.4x0.68x0.75; dining_table, dining table, 1.7x0.9x0.75
dining_table, round dining table, 1.1x1.1x0.75; coffee_table, coffee table, 1.1x0.58x0.42
coffee_table, round coffee table, 0.8x0.8x0.42; side_table, side table, 0.45x0.45x0.55
side_table, round side table, 0.45x0.45x0.55; side_table, console table, 1.1x0.35x0.8
workbench, workbench, 1.7x0.65x0.9; wardrobe, wardrobe, 1.4x0.6x2.05; dresser, dresser, 1.2x0.46x0.85
bookshelf, bookshelf, 0.9x0.3x1.85; cabinet, sideboard, 1.4x0.43x0.8; cabinet, filing cabinet, 0.42x0.58x1.05
cabinet, tool cabinet, 0.7x0.46x0.95; cabinet, storage cabinet, 0.85x0.45x1.8; cabinet, pantry cabinet, 0.6x0.6x2.1
cabinet, bathroom cabinet, 0.4x0.34x1.0; tv_stand, tv stand, 1.5x0.4x0.5; shelf, wall shelf, 0.9x0.22x0.16, wall
wall_cabinet, wall cabinet, 1.0x0.34x0.7, wall; rack, storage rack, 1.0x0.45x1.8; rack, dumbbell rack, 1.1x0.42x0.75
box, cardboard box, 0.45x0.35x0.3
box, storage bin, 0.5x0.36x0.28; box, wooden crate, 0.5x0.35x0.3; box, box, 0.4x0.3x0.25
box, toolbox, 0.44x0.2x0.22
trash_can, trash can, 0.3x0.3x0.45; trash_can, wheelie bin, 0.55x0.65x1.0; counter, kitchen counter, 1.5x0.6x0.9
counter, kitchen island, 1.6x0.9x0.9; sink, kitchen sink, 0.9x0.6x1.12; sink, vanity, 0.7x0.48x1.07
sink, basin, 0.5x0.42x0.19; stove, stove, 0.6x0.6x0.91; fridge, fridge, 0.68x0.68x1.82
microwave, microwave, 0.48x0.36x0.28; dishwasher, dishwasher, 0.6x0.6x0.9
washing_machine, washing machine, 0.6x0.6x0.85; toilet, toilet, 0.39x0.68x0.78; bathtub, bathtub, 1.7x0.75x0.6
shower, shower, 0.9x0.9x2.05; towel, hanging towel, 0.55x0.08x0.65, wall; towel, folded towels, 0.32x0.24x0.14
floor_lamp, floor lamp, 0.4x0.4x1.6; table_lamp, table lamp, 0.26x0.26x0.44; table_lamp, desk lamp, 0.17x0.3x0.44
ceiling_lamp, ceiling light, 0.38x0.38x0.1, ceiling; ceiling_lamp, pendant lamp, 0.42x0.42x0.7, ceiling
ceiling_lamp, strip light, 1.2x0.12x0.07, ceiling; wall_lamp, wall lamp, 0.16x0.2x0.26, wall
rug, rug, 2.3x1.6x0.002; rug, round rug, 1.5x1.5x0.002; rug, bath mat, 0.8x0.5x0.002; rug, exercise mat, 0.65x1.8x0.002
curtain, curtains, 1.7x0.14x2.3, wall; curtain, roller blind, 1.2x0.11x0.35, wall
painting, painting, 0.9x0.03x0.65, wall; painting, print, 0.5x0.03x0.7, wall; painting, photo frame, 0.15x0.07x0.19
mirror, wall mirror, 0.6x0.03x0.85, wall; mirror, round mirror, 0.65x0.03x0.65, wall
clock, wall clock, 0.3x0.04x0.3, wall; clock, alarm clock, 0.1x0.05x0.13; plant, floor plant, 0.6x0.6x1.35
plant, potted plant, 0.24x0.24x0.34; plant, snake plant, 0.3x0.3x0.6; vase, vase, 0.14x0.14x0.28
vase, vase of flowers, 0.28x0.28x0.46; pillow, bed pillow, 0.6x0.42x0.15; pillow, cushion, 0.42x0.17x0.4
pillow, bed pillows, 0.65x0.44x0.36
tv, tv, 1.15x0.22x0.73; tv, wall tv, 1.2x0.06x0.69, wall; monitor, monitor, 0.56x0.18x0.44
laptop, laptop, 0.33x0.28x0.22; keyboard, keyboard, 0.42x0.13x0.022; book, book, 0.16x0.23x0.03
book, stack of books, 0.25x0.19x0.11; book, row of books, 0.45x0.18x0.25; cup, cup, 0.11x0.08x0.095
bowl, bowl, 0.17x0.17x0.07; bowl, fruit bowl, 0.27x0.27x0.13; plate, plate, 0.25x0.25x0.02
bottle, wine bottle, 0.075x0.075x0.3; bottle, soap bottle, 0.065x0.065x0.17; bottle, water bottle, 0.07x0.07x0.23
car, car, 1.8x4.3x1.45; bicycle, bicycle, 0.55x1.7x1.02; treadmill, treadmill, 0.85x1.8x1.35
exercise_bike, exercise bike, 0.55x1.1x1.25; weight_bench, weight bench, 1.3x1.4x1.15
weight_bench, flat bench, 0.45x1.2x0.45; dumbbell, dumbbell, 0.13x0.32x0.13; range_hood, range hood, 0.6x0.48x0.7, wall
kettle, kettle, 0.22x0.16x0.23; toaster, toaster, 0.28x0.17x0.19; coffee_machine, coffee machine, 0.22x0.3x0.33
pot, pot, 0.28x0.22x0.16; cutting_board, cutting board, 0.38x0.24x0.02; jar, jar, 0.1x0.1x0.16
candle, candle, 0.08x0.08x0.12; toilet_paper, toilet paper, 0.14x0.12x0.14, wall
laundry_hamper, laundry hamper, 0.42x0.36x0.58; light_switch, light switch, 0.08x0.012x0.08, wall
tool_board, tool board, 1.2x0.05x0.8, wall; paint_can, paint can, 0.17x0.17x0.18; tire, tires, 0.62x0.62x0.6
ladder, ladder, 0.45x0.18x1.7; exercise_ball, exercise ball, 0.62x0.62x0.62; kettlebell, kettlebell, 0.2x0.2x0.27
suitcase, suitcase, 0.44x0.25x0.66; shelf, floating shelf, 0.8x0.2x0.03, wall; cabinet, cupboard, 0.9x0.45x1.6
"""


def samples() -> list[SceneObject]:
    objects = []
    for entry in _SAMPLES.strip().replace("\n", "; ").split("; "):
        category, name, sides, support, *_ = [*entry.split(", "), "floor"]
        size = tuple(map(float, sides.split("x")))
        objects.append(SceneObject(name, category, name, (0, 0, size[2] / 2), size, support=support))
    return objects
