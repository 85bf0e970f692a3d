"""Materials that are the same in every style."""

from .mesh import Material

CHROME = Material("chrome", "E2E4E6")
STEEL = Material("metal", "B4B6B8")
IRON = Material("paint", "232427")
BLACK = Material("plastic", "1A1B1D")
GREY = Material("plastic", "75787C")
WHITE = Material("plastic", "ECECE8")
RUBBER = Material("rubber", "1F1F21")
PORCELAIN = Material("ceramic", "F2F2EF")
BLACK_GLASS = Material("ceramic", "0E0F11")
GLASS = Material("glass", "FFFFFF")
MIRROR = Material("mirror", "F2F4F4")
SCREEN = Material("screen", "0A0C10")
SHADE = Material("shade", "F6EBD7")
LINEN = Material("fabric", "ECE9E1")
PAPER = Material("paper", "EFEADC")
CANE = Material("wicker", "C4A878")
PINE = Material("wood", "C7A97E")

TILES = ("tiles", "subway", "mosaic", "marble", "chequer")  # finishes that stand water


def blend(material: Material, color: str, share: float) -> Material:
    """`material`, with its colour moved this share of the way to another."""
    pairs = zip(bytes.fromhex(material.color), bytes.fromhex(color), strict=True)
    return Material(material.finish, bytes(round(own + (other - own) * share) for own, other in pairs).hex().upper())


def darker(material: Material, share: float = 0.25) -> Material:
    return blend(material, "000000", share)


def paler(material: Material, share: float = 0.5) -> Material:
    return blend(material, "F4F1EA", share)
