"""Reading data files, with errors that name the file and the field."""

import json
import reprlib
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from .errors import InputError

MAX_FILE_BYTES = 32 * 2**20
MAX_NESTING = 64

T = TypeVar("T")


def load(path: str | Path, build: Callable[[Any], T]) -> T:
    """Parse a JSON file, or a TOML file by its suffix, and hand the data to `build`."""
    try:
        with Path(path).open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
        if len(raw) > MAX_FILE_BYTES:
            raise InputError(f"larger than the limit of {MAX_FILE_BYTES // 2**20} MB")
        is_toml = Path(path).suffix.lower() == ".toml"
        data = tomllib.loads(raw.decode("utf-8-sig")) if is_toml else json.loads(raw, object_pairs_hook=_unique_keys)
        return build(data)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}, column {error.colno}: not valid JSON: {error.msg}") from error
    except UnicodeError as error:
        raise InputError(f"{path}: not UTF-8 text ({error})") from error
    except RecursionError as error:
        raise InputError(f"{path}: nested too deeply") from error
    except ValueError as error:
        raise InputError(f"{path}: {error}") from error


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise InputError(f"the key {key!r} appears twice in one object")
        data[key] = value
    return data


def wrong(where: str, expected: str, value: Any) -> InputError:
    found = "it is missing or null" if value is None else f"found {reprlib.repr(value)}"
    return InputError(f"{where} must be {expected}, but {found}")


def header(data: dict[str, Any], format_name: str, version: int) -> None:
    if data.get("format") != format_name:
        raise wrong("format", repr(format_name), data.get("format"))
    if data.get("version") != version:
        raise wrong("version", f"{version} for this release of Scenewright", data.get("version"))


def table(value: Any, where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise wrong(where, "an object of named fields", value)
    return value


def shallow(value: T, where: str) -> T:
    """Data that is kept without being understood still has to be copied and written, which recurses."""
    level: list[Any] = [value]
    for _ in range(MAX_NESTING):
        nested = (part for part in level if isinstance(part, dict | list))
        if not (level := [entry for part in nested for entry in (part.values() if isinstance(part, dict) else part)]):
            return value
    raise InputError(f"{where} is nested more than {MAX_NESTING} deep")


def items(value: Any, where: str, most: int) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise wrong(where, "a list", value)
    if len(value) > most:
        raise InputError(f"{where} has {len(value):,} entries, and the limit is {most:,}")
    return list(value)


def text(value: Any, where: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise wrong(where, "text", value)
    if any(character == "\0" or "\ud800" <= character <= "\udfff" for character in value):
        raise wrong(where, "text without null characters or lone surrogates", value)
    return value


def flag(value: Any, where: str) -> bool:
    if not isinstance(value, bool):
        raise wrong(where, "true or false", value)
    return value


def number(value: Any, where: str, low: float = -1e6, high: float = 1e6) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise wrong(where, f"a number from {low:g} to {high:g}", value)
    return float(value)


def numbers(value: Any, where: str, count: int, low: float = -1e6, high: float = 1e6) -> tuple[float, ...]:
    if not isinstance(value, list | tuple) or len(value) != count:
        raise wrong(where, f"a list of {count} numbers", value)
    return tuple(number(entry, f"{where}[{index}]", low, high) for index, entry in enumerate(value))
