"""A program's text and its syntax tree, which holds nothing but the language's own constructs."""

import ast
import copy
import re
import warnings
from bisect import bisect
from itertools import islice
from pathlib import Path

from .limits import MAX_BRACES, MAX_NESTING, MAX_NUMBER, MAX_SOURCE_BYTES, MAX_TEXT, MAX_TOKENS, ProgramError

SUFFIXES = (".psdl", ".py")

_LINE_END = re.compile(r"\r\n|\r|\n")
_TOKEN = re.compile(r"\d+\.\d+|\w+|\r\n|[^ \t]")
_ALLOWED = frozenset(
    getattr(ast, name)
    for names in (
        "Module Expr Assign AugAssign If For While Break Continue Pass FunctionDef Return Import alias",
        "Constant JoinedStr FormattedValue Name Attribute Subscript Slice Starred Tuple List Dict Call keyword",
        "BinOp UnaryOp BoolOp Compare IfExp Lambda arguments arg ListComp DictComp GeneratorExp comprehension",
        "Add Sub Mult Div FloorDiv Mod Pow UAdd USub Not And Or Eq NotEq Lt LtE Gt GtE In NotIn Is IsNot Load Store",
    )
    for name in names.split()
)
_REFUSED = {
    "ImportFrom": "'from ... import' (write 'import math', or use the bare names)",
    "ClassDef": "'class'",
    "AnnAssign": "an assignment with a type annotation",
    "NamedExpr": "':='",
    "Delete": "'del'",
    "Set": "a set (use a list)",
    "SetComp": "a set (use a list)",
    "BitXor": "'^' (a power is '**')",
    "BitAnd": "'&' (write 'and')",
    "BitOr": "'|' (write 'or')",
}
_TOO_LONG = f"the program is longer than the limit of {MAX_SOURCE_BYTES:,} bytes"
_TOO_DEEP = f"the program is nested more than the limit of {MAX_NESTING} levels deep"


def read_program(path: str | Path) -> str:
    """The file's text, with its byte order mark and line ends as they are."""
    try:
        with Path(path).open("rb") as file:
            raw = file.read(MAX_SOURCE_BYTES + 1)
        if len(raw) > MAX_SOURCE_BYTES:
            raise ProgramError(_TOO_LONG, file=str(path))
        return raw.decode("utf-8")
    except OSError as error:
        raise ProgramError(error.strerror or str(error), file=str(path)) from error
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise ProgramError("not UTF-8 text. Save the program as UTF-8", line, str(path)) from error


class Source:
    """Positions are indices into `text`, which is the user's own, byte order mark and line ends included."""

    def __init__(self, text: str) -> None:
        self._take(text)
        self.tree = _parse(self.lines)
        self.parents = _vet(self.tree)

    def with_number(self, span: tuple[int, int], written: str) -> "Source":
        """Another number in the place of one at the top level. A line that stands by itself is all that is parsed."""
        text, line = self.text[: span[0]] + written + self.text[span[1] :], bisect(self.starts, span[0])
        old = [each for each in self.tree.body if each.lineno <= line <= (each.end_lineno or 0)]
        if any(each.lineno != each.end_lineno for each in old) or old[0].col_offset or "\\" in self.lines[line - 1]:
            return Source(text)
        changed = copy.copy(self)
        changed._take(text)
        alone = _parse([*[""] * (line - 1), changed.lines[line - 1]])
        heirs = dict(zip(old, alone.body, strict=True))
        changed.tree = ast.Module([heirs.get(each, each) for each in self.tree.body], [])
        changed.parents = self.parents | _vet(alone) | dict.fromkeys(changed.tree.body, changed.tree)
        for node in (node for each in old for node in ast.walk(each)):
            changed.parents.pop(node, None)
        return changed

    def _take(self, text: str) -> None:
        if len(text) > MAX_SOURCE_BYTES:
            raise ProgramError(_TOO_LONG)
        if len(text) > MAX_TOKENS and next(islice(_TOKEN.finditer(text), MAX_TOKENS, None), None):
            raise ProgramError(f"the program has more than the limit of {MAX_TOKENS:,} words, symbols and lines")
        if text.count("{") > MAX_BRACES:
            raise ProgramError(f"the program has more than the limit of {MAX_BRACES:,} opening braces")
        body = text.removeprefix("\ufeff")
        self.text = text
        self.lines = _LINE_END.split(body)
        self.starts = [len(text) - len(body), *(found.end() for found in _LINE_END.finditer(text))]
        self.newline = found.group() if (found := _LINE_END.search(text)) else "\n"

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        return self._index(node.lineno, node.col_offset), self._index(node.end_lineno or 0, node.end_col_offset or 0)

    def quote(self, node: ast.expr | ast.stmt) -> str:
        return self.text[slice(*self.span(node))]

    def _index(self, line: int, byte: int) -> int:
        text = self.lines[line - 1]
        return self.starts[line - 1] + (byte if text.isascii() else len(text.encode()[:byte].decode()))


def _parse(lines: list[str]) -> ast.Module:
    for number, line in enumerate(lines, start=1):
        if re.search("[\0\ud800-\udfff]", line):
            raise ProgramError("this is not UTF-8 text: it holds a null character or half of a surrogate pair", number)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse("\n".join(lines))
    except SyntaxError as error:
        if (error.text or "").lstrip().startswith("```"):
            raise ProgramError(
                "syntax error: leave out the ``` lines, and the text around them", error.lineno
            ) from None
        raise ProgramError(f"syntax error: {error.msg}", error.lineno) from None
    except (RecursionError, MemoryError):
        raise ProgramError(_TOO_DEEP) from None
    except ValueError as error:
        raise ProgramError(f"syntax error: {error}") from None


def _vet(tree: ast.Module) -> dict[ast.AST, ast.AST]:
    """Refuse what is not in the language, whether or not it would be run. Returns each node's parent."""
    parents: dict[ast.AST, ast.AST] = {}
    waiting: list[tuple[ast.AST, int, int]] = [(tree, 0, 1)]
    while waiting:
        node, depth, line = waiting.pop()
        line = getattr(node, "lineno", line)
        if depth > MAX_NESTING:
            raise ProgramError(_TOO_DEEP, line)
        if fault := _fault(node, parents):
            raise ProgramError(fault, line)
        for child in reversed(list(ast.iter_child_nodes(node))):
            if not isinstance(child, ast.Load | ast.Store):
                parents[child] = node
                waiting.append((child, depth + 1, line))
    return parents


def _fault(node: ast.AST, parents: dict[ast.AST, ast.AST]) -> str | None:
    if type(node) not in _ALLOWED:
        name = type(node).__name__
        return f"{_REFUSED.get(name, repr(name.lower()))} is not part of PSDL"
    match node:
        case ast.Name() | ast.Attribute():
            return None
        case ast.Constant(value=str(text)) if len(text) > MAX_TEXT:
            return f"this string is longer than the limit of {MAX_TEXT:,} characters"
        case ast.Constant(value=int(number) | float(number)) if number > MAX_NUMBER:
            return f"this number is past the limit of {MAX_NUMBER:.0e}"
        case ast.Constant(value=value) if not isinstance(value, int | float | str | None):
            return "only numbers, strings, None, True and False can be written out"
        case ast.alias(name=name, asname=other) if name not in ("math", "random") or other:
            return f"cannot import {name!r}: PSDL has only 'import math' and 'import random'"
        case ast.FunctionDef(decorator_list=[_, *_]):
            return "a decorator is not part of PSDL"
        case ast.comprehension(is_async=1):
            return "'async' is not part of PSDL"
        case ast.Return() if not _within(node, parents, (ast.FunctionDef,)):
            return "'return' is outside any function"
        case ast.Break() | ast.Continue() if not _within(node, parents, (ast.For, ast.While)):
            return f"{type(node).__name__.lower()!r} is outside any loop"
    return None


def _within(node: ast.AST, parents: dict[ast.AST, ast.AST], kinds: tuple[type, ...]) -> bool:
    while node in parents:
        child, node = node, parents[node]
        if isinstance(node, kinds) and child not in getattr(node, "orelse", ()):
            return True
        if isinstance(node, ast.FunctionDef):
            break
    return False
