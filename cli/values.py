"""Reading the values of options."""

import argparse
import re
from collections.abc import Callable

BY = r"\s*[xX×*]\s*"  # noqa: RUF001


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def whole(text: str) -> int:
        if not re.fullmatch(r"\s*\d{1,20}\s*", text) or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return whole


def words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]
