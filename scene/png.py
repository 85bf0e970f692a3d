"""PNG files. Blender ships no imaging library, and ground truth must not pass through its colour management."""

import struct
import zlib
from pathlib import Path

import numpy as np

from .boxes import Array


def write_png(path: Path, pixels: Array) -> None:
    """Write `[H, W]` grey or `[H, W, 3]` colour, of type uint8 or uint16, first row on top."""
    height, width = pixels.shape[:2]
    rows = np.ascontiguousarray(pixels, dtype=pixels.dtype.newbyteorder(">")).view(np.uint8).reshape(height, -1)
    up_filtered = np.insert(np.diff(rows, axis=0, prepend=np.zeros_like(rows[:1])), 0, 2, axis=1)
    header = struct.pack(">IIBBBBB", width, height, 8 * pixels.itemsize, 2 if pixels.ndim == 3 else 0, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(up_filtered.tobytes(), 3), b"IEND")
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))
