"""Single-stroke capitals, as on an architect's drawing. Blender ships no library that draws text into an image."""

import unicodedata

import numpy as np

from .boxes import Array

# Each glyph is strokes; each stroke is points, written as two digits: x from 0 to 4, then y from 0 (baseline) to 6.
_GLYPHS = {
    "A": "002640 1232",
    "B": "00063645443303 3342413000",
    "C": "4536160501103041",
    "D": "00062645412000",
    "E": "46060040 0333",
    "F": "460600 0333",
    "G": "45361605011030414323",
    "H": "0006 4046 0343",
    "I": "1636 2620 1030",
    "J": "4641301001",
    "K": "0006 4602 1340",
    "L": "060040",
    "M": "0006224640",
    "N": "00064046",
    "O": "100105163645413010",
    "P": "00063645443303",
    "Q": "100105163645413010 2240",
    "R": "00063645443303 2340",
    "S": "453616050413334241301001",
    "T": "0646 2620",
    "U": "060110304146",
    "V": "062046",
    "W": "0610243046",
    "X": "0046 0640",
    "Y": "062346 2320",
    "Z": "06460040",
    "0": "100105163645413010 1135",
    "1": "152620 1030",
    "2": "05163645440040",
    "3": "05163645443323 334241301001",
    "4": "30360242",
    "5": "460604344341301001",
    "6": "36160501103041423303",
    "7": "064610",
    "8": "13040516364544331302011030414233",
    "9": "10304145361605041343",
    ".": "2020",
    ",": "2110",
    "-": "1333",
    "×": "1135 1531",  # noqa: RUF001
    " ": "",
}
ADVANCE = 5.6 / 6  # from one letter to the next, in heights


def strokes(text: str) -> Array:
    """Line segments `[N, 2, 2]` that spell `text` one unit high, from the origin. Accents are dropped."""
    letters = [letter for letter in unicodedata.normalize("NFKD", text).upper() if not unicodedata.combining(letter)]
    segments = [np.empty((0, 2, 2))]
    for place, letter in enumerate(letters):
        for stroke in _GLYPHS.get(letter, "").split():
            points = np.array([int(digit) for digit in stroke]).reshape(-1, 2) / 6 + (place * ADVANCE, 0)
            segments.append(np.stack([points[:-1], points[1:]], axis=1))
    return np.concatenate(segments)
