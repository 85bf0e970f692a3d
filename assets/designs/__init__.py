"""The built-in designs. Importing a module registers those in it."""

# ruff: noqa: F401

from . import (
    appliances,
    bathroom,
    baths,
    beds,
    bicycles,
    books,
    cars,
    containers,
    cookers,
    curtains,
    desks,
    electronics,
    gym,
    kitchen,
    lamps,
    openings,
    plants,
    rugs,
    seats,
    shelving,
    sofas,
    soft_furnishings,
    stools,
    storage,
    tables,
    tableware,
    tools,
    wall_decor,
)
