"""A small model-written program, in the two parts that a model writes."""

TEMPLATE = """\
set_title("Ramen bar")
set_size(width=6.0, depth=4.0, height=2.7)
stool_count = 4
door = Door("sliding door", 0.9, 0.08, 2.05)
counter = Object("wooden counter", 3.6, 0.6, 1.0, STANDING, color="8A6238")
stools = [Object("bar stool", 0.38, 0.38, 0.7, STANDING) for _ in range(stool_count)]
"""
LAYOUT = """\
spacing = 0.7

door.min.y = scene.min.y
door.center.x = scene.min.x + 0.8
counter.center.y = scene.center.y + 0.6
counter.facing = Y_MIN
for i, stool in enumerate(stools):
    stool.center.x = (i - (stool_count - 1) / 2) * spacing
    stool.max.y = counter.min.y - 0.1
    stool.facing = counter

    bowl = Object("ramen bowl", 0.2, 0.2, 0.09, STANDING)
    bowl.center.x = stool.center.x + random.uniform(-0.1, 0.1)
    bowl.center.y = counter.center.y
    bowl.min.z = counter.max.z
"""
PROGRAM = TEMPLATE + LAYOUT


def block(code, language="python"):
    return f"```{language}\n{code}```\n"


REPLY = (
    f"A narrow bar, with stools along one counter.\n\n{block(PROGRAM)}\nThe bowls are left as they were (it is late)."
)
