"""Model-written example rooms to learn from: classrooms, and the bedrooms of a house with a style of its own."""

import math
import random
from collections import Counter

from scenewright.scene import Scene, SceneObject


class Room:
    def __init__(self, room_type, width, depth, height):
        floor = [(0, 0), (width, 0), (width, depth), (0, depth)]
        self.scene, self.counts = Scene(floor, [], height, room_type, room_type), Counter()

    def put(self, category, x, y, size, degrees=0, bottom=0.0, support="floor"):
        name, center = f"{category}_{self.counts[category]}", (x, y, bottom + size[2] / 2)
        self.counts[category] += 1
        item = SceneObject(name, category, category.replace("_", " "), center, size, math.radians(degrees), support)
        self.scene.objects.append(item)
        return name


def classroom(seed):
    """Rows of desks that face a teacher's desk and a whiteboard."""
    rng = random.Random(seed)
    width, depth = rng.uniform(6.8, 7.6), rng.uniform(7.4, 8.6)
    room, rows = Room("classroom", width, depth, 3.0), 3 if depth < 8 else 4
    room.put("door", width - 0.025, depth - 0.8, (0.9, 0.05, 2.1), -90, support="wall")
    for y in (2, depth - 2):
        room.put("window", 0.025, y, (1.8, 0.05, 1.4), 90, 0.9, "wall")
    room.put("whiteboard", width / 2, depth - 0.02, (2.4, 0.04, 1.2), 0, 0.9, "wall")
    room.put("desk", width / 2, depth - 1.3, (1.5, 0.7, 0.75), 180)
    room.put("chair", width / 2, depth - 0.8, (0.45, 0.48, 0.85))
    for row in range(rows):
        for column in range(3):
            x, y = width / 2 + (column - 1) * 1.8 + rng.gauss(0, 0.02), depth - 2.8 - 1.35 * row + rng.gauss(0, 0.02)
            desk = room.put("desk", x, y, (1.0, 0.55, 0.73))
            room.put("chair", x, y - 0.42, (0.42, 0.45, 0.8), 180)
            if rng.random() < 0.5:
                room.put("book", x, y, (0.17, 0.24, 0.03), 0, 0.73, desk)
    for place in range(rng.randint(1, 2)):
        room.put("bookshelf", width - 0.16, 0.5 + place, (0.9, 0.32, 1.8), -90)
    return room.scene


def music_bedroom(seed):
    """A wide, low bed in a corner, two armchairs and a piano with its stool; no wardrobe."""
    rng = random.Random(seed)
    width, depth = rng.uniform(5.6, 6.2), rng.uniform(4.8, 5.2)
    room = Room("bedroom", width, depth, 3.2)
    room.put("door", width - 0.8, 0.025, (0.9, 0.05, 2.1), 180, support="wall")
    room.put("bed", 1.12, depth - 1.12, (2.2, 2.2, 0.7))
    room.put("nightstand", 2.5, depth - 0.22, (0.45, 0.4, 0.45))
    room.put("piano", 2, 0.32, (1.5, 0.6, 1.25), 180)
    room.put("stool", 2, 0.9, (0.4, 0.4, 0.5))
    for y in (2, 3.3):
        room.put("armchair", width - 0.42, y + rng.uniform(-0.1, 0.1), (0.8, 0.8, 0.85), -90)
    return room.scene
