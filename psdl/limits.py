"""What a program may use, and the error that says where it went wrong."""

from ..scene import InputError

MAX_SOURCE_BYTES = 2_000_000
MAX_TOKENS = 400_000  # words, numbers, symbols and line ends; the syntax tree takes most of a kilobyte for each
MAX_BRACES = 4_000  # Python 3.11 reads an f-string from its start again for each
MAX_STEPS = 2_000_000
MAX_OBJECTS = 10_000
MAX_NESTING = 100  # of expressions and blocks in the text, and of lists within lists
MAX_CALL_DEPTH = 50
MAX_NUMBER = 10**15
MAX_TEXT = 10_000
MAX_ITEMS = 100_000


class ProgramError(InputError):
    """A program that cannot be run. `line` and `file` are filled in by whoever knows them."""

    def __init__(self, cause: str, line: int | None = None, file: str | None = None) -> None:
        super().__init__(cause)
        self.cause, self.line, self.file = cause, line, file

    def __str__(self) -> str:
        where = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        return f"{where}: {self.cause}" if where else self.cause


class Budget:
    """The steps that are left. Whatever takes time or memory is paid for in steps before it is done."""

    def __init__(self) -> None:
        self.left = MAX_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise ProgramError(f"the program takes more than the limit of {MAX_STEPS:,} steps. Does a loop never end?")

    def allow_items(self, count: int) -> None:
        if count > MAX_ITEMS:
            raise ProgramError(f"a list of {count:,} items is past the limit of {MAX_ITEMS:,}")
        self.spend(count)

    def allow_text(self, length: int) -> None:
        if length > MAX_TEXT:
            raise ProgramError(f"a string of {length:,} characters is past the limit of {MAX_TEXT:,}")
        self.spend(length // 8)
