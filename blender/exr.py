"""Reads the uncompressed one-part float EXR files that Blender writes. Not every build has OpenImageIO."""

import io
import struct
from pathlib import Path

import numpy as np

from ..scene.boxes import Array

_FLOAT = 2


def read_exr(path: Path) -> dict[str, Array]:
    """Every channel by name, as `[H, W]` with the first row on top."""
    data = path.read_bytes()
    stream = io.BytesIO(data)
    stream.seek(8)  # past the signature and the version
    header = _header(stream)
    if header["compression"] != b"\0":
        raise ValueError(f"{path} is compressed")
    left, top, right, bottom = struct.unpack("<4i", header["dataWindow"])
    width, height, names = right - left + 1, bottom - top + 1, _channel_names(header["channels"])
    starts = np.frombuffer(stream.read(8 * height), "<u8").tolist()
    # Each row starts with its number and its size.
    rows = np.stack([np.frombuffer(data, "<f4", len(names) * width, start + 8) for start in starts])
    return dict(zip(names, rows.reshape(height, len(names), width).transpose(1, 0, 2), strict=True))


def _word(stream: io.BytesIO) -> str:
    return b"".join(iter(lambda: stream.read(1).rstrip(b"\0"), b"")).decode()


def _header(stream: io.BytesIO) -> dict[str, bytes]:
    attributes = {}
    while name := _word(stream):
        _word(stream)  # its type
        attributes[name] = stream.read(int.from_bytes(stream.read(4), "little"))
    return attributes


def _channel_names(listing: bytes) -> list[str]:
    stream, names = io.BytesIO(listing), []
    while name := _word(stream):
        if stream.read(16)[0] != _FLOAT:
            raise ValueError(f"the channel {name} is not of 32-bit floats")
        names.append(name)
    return names
