"""The built-in designs. Importing a module registers those in it."""

# ruff: noqa: F401

from . import (
    appliances,
    bathroom,
    beds,
    books,
    containers,
    electronics,
    gym,
    kitchen,
    lamps,
    openings,
    plants,
    seats,
    soft_furnishings,
    storage,
    tables,
    tableware,
    tools,
    vehicles,
    wall_decor,
)
