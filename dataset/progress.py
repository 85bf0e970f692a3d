"""Telling how far a batch is: a bar on a terminal, and a line for each scene in a log."""

import re
import shutil
import threading
import time
from collections import deque
from typing import NamedTuple, TextIO

_LINE = re.compile(r"^\[(\d+)/(\d+)(?:, ([^\]]+) left)?\] ", re.MULTILINE)
_BAR = 24


class Progress(NamedTuple):
    done: int  # failed scenes too
    total: int
    left: str  # such as "3 min"; empty at the start and at the end


def read_progress(log: str) -> Progress | None:
    """From what a batch has written to standard error so far, or just the end of it."""
    found = _LINE.findall(log)
    return Progress(int(found[-1][0]), int(found[-1][1]), found[-1][2]) if found else None


class Meter:
    def __init__(self, stream: TextIO | None, done: int, total: int) -> None:
        self.stream, self.done, self.total = stream, done, total
        self._live = bool(stream and stream.isatty())
        self._times = deque([time.monotonic()], maxlen=500)
        self._shown = ""
        self._told: set[str] = set()
        self._lock = threading.Lock()

    def step(self, text: str, *, keep: bool = False) -> None:
        """One more scene is through. On a terminal its line is overwritten by the next, unless it is to be kept."""
        self.done += 1
        self._times.append(time.monotonic())
        self.show(text, keep=keep)

    def show(self, text: str, *, keep: bool = False) -> None:
        left = ""
        if len(self._times) > 1 and self.done < self.total:
            each = (self._times[-1] - self._times[0]) / (len(self._times) - 1)
            left = f", {duration(each * (self.total - self.done))} left"
        line = f"[{self.done}/{self.total}{left}] {text}"
        filled = _BAR * self.done // max(self.total, 1)
        bar = f"|{'#' * filled}{'-' * (_BAR - filled)}| {line}"
        self._write(line if keep or not self._live else None, bar if self._live else "")

    def note(self, text: str) -> None:
        """Each text once, since all workers have the same things to say."""
        if text not in self._told:
            if len(self._told) < 1000:
                self._told.add(text)
            self._write(text, None)

    def close(self) -> None:
        self._write(self._shown or None, "")
        self.stream = None

    def _write(self, line: str | None, bar: str | None) -> None:
        if not (stream := self.stream):
            return
        with self._lock:
            text = f"\r{' ' * len(self._shown)}\r" if self._shown else ""
            if bar is not None:
                self._shown = _printable(bar)[: shutil.get_terminal_size().columns - 1]
            stream.write(text + ("" if line is None else f"{_printable(line)}\n") + self._shown)
            stream.flush()


def duration(seconds: float) -> str:
    minutes = round(seconds / 60)
    if seconds < 100:
        return f"{max(round(seconds), 1)} s"
    return f"{minutes} min" if minutes < 60 else f"{minutes // 60} h {minutes % 60:02} min"


def _printable(text: str) -> str:
    """A scene's name must not start a line of its own, or steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
