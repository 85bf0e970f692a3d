"""From turned knobs to the user's own text, with nothing changed but the edits."""

import ast
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from . import syntax
from .poses import DIRECTIONS
from .source import Source
from .tape import Knob
from .things import AXES, EXTENTS, SIDES

_SIDE_WORDS = {side: word for word, side in SIDES.items()}
_TIGHT = (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.Constant, ast.BinOp, ast.UnaryOp)


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def rewritten(source: Source, knobs: Sequence[Knob]) -> str:
    splices = dict.fromkeys(splice for knob in in_text_order(knobs) for splice in _change(source, knob)[1])
    pieces, done = [], 0
    # A facing that is replaced as a whole takes the edits within it along.
    for start, end, text in sorted(splices, key=lambda splice: (splice.start, splice.start < splice.end, -splice.end)):
        if start >= done:
            pieces += [source.text[done:start], text]
            done = end
    return "".join([*pieces, source.text[done:]])


def in_text_order(knobs: Sequence[Knob]) -> list[Knob]:
    """Added lines come in the order in which the tape applies them."""
    return sorted(
        knobs,
        key=lambda k: (k.at_end, line_of(k), bool(k.addition), bool(k.lone), k.kind != "height", k.serial),
    )


def line_of(knob: Knob) -> int:
    return (knob.site.end_lineno or 0) if knob.addition else knob.site.lineno


def in_words(source: Source, knob: Knob) -> str:
    return _change(source, knob)[0]


def may_be_negative(source: Source, knob: Knob) -> bool:
    """Whether a literal reads well with a minus: `a + -0.1 * b` does not."""
    parent = source.parents[knob.site]
    return knob.original < 0 or not isinstance(parent, ast.BinOp | ast.UnaryOp) or _is_term(parent, knob.site)


def spelled(value: float, like: str = "0.0") -> str:
    digits = f"{value + 0.0:.6f}".rstrip("0")
    return digits + "0" if digits.endswith(".") and "." in like else digits.removesuffix(".")


def _is_term(parent: ast.AST, node: ast.AST) -> bool:
    return isinstance(parent, ast.BinOp) and syntax.ends_in_number(parent) and parent.right is node


def _change(source: Source, knob: Knob) -> tuple[str, list[Splice]]:
    if knob.addition:
        return _added_line(source, knob)
    start, end = source.span(knob.site)
    old, where = _short(source.text[start:end]), f" where {knob.lone.condition}" if knob.lone else ""
    match knob.kind:
        case "number":
            return _new_number(source, knob)
        case "offset":
            sign, amount = "+" if knob.value > 0 else "-", spelled(abs(knob.value))
            term = f" {sign} ({amount} if {knob.lone.condition} else 0)" if knob.lone else f" {sign} {amount}"
            splices = [*_brackets(knob.site, start, end), Splice(end, end, term)]
            return f"added `{sign} {amount}` to `{old}`{where}", splices
        case "facing":
            new = DIRECTIONS[int(knob.value)]
            prefix = Splice(start, start, f"{new} if {knob.lone.condition} else ") if knob.lone else None
            return f"changed the facing `{old}` to `{new}`{where}", [prefix or Splice(start, end, new)]
        case "sign":
            at = start if isinstance(knob.site, ast.UnaryOp) else _operator_index(source, knob.site)
            new = "" if isinstance(knob.site, ast.UnaryOp) else "-" if source.text[at] == "+" else "+"
            return f"swapped the sign in `{old}`", [Splice(at, at + 1, new)]
    assert isinstance(knob.site, ast.Attribute)
    new = {"side": _SIDE_WORDS, "axis": dict(enumerate(AXES)), "extent": dict(enumerate(EXTENTS))}[knob.kind][
        knob.value
    ]
    word = re.search(r"\w+$", source.text[start:end])
    assert word
    return f"changed `{knob.site.attr}` to `{new}` in `{old}`", [Splice(start + word.start(), end, new)]


def _brackets(node: ast.AST, start: int, end: int) -> Iterator[Splice]:
    if not isinstance(node, _TIGHT) or isinstance(getattr(node, "op", None), ast.Not):
        yield from (Splice(start, start, "("), Splice(end, end, ")"))


def _new_number(source: Source, knob: Knob) -> tuple[str, list[Splice]]:
    start, end = source.span(knob.site)
    old, parent = source.text[start:end], source.parents[knob.site]
    if _is_term(parent, knob.site) and knob.value <= 0:
        at = _operator_index(source, parent)
        sign = source.text[at]
        if knob.value < 0:
            other, new = "-" if sign == "+" else "+", spelled(-knob.value, old)
            return f"changed `{sign} {old}` to `{other} {new}`", [Splice(at, at + 1, other), Splice(start, end, new)]
        if not source.text[at + 1 : start].strip(" \t"):
            return f"removed `{sign} {old}`", [Splice(len(source.text[:at].rstrip(" \t")), end, "")]
    new = spelled(knob.value, old)
    return f"changed `{old}` to `{new}`", [Splice(start, end, new)]


def _operator_index(source: Source, node: ast.AST) -> int:
    """Between the operands there are only brackets, space, comments and the operator."""
    assert isinstance(node, ast.BinOp)
    found = re.compile(r"(?:#[^\r\n]*|[^#+-])*+").match(source.text, source.span(node.left)[1])
    assert found
    return found.end()


def _added_line(source: Source, knob: Knob) -> tuple[str, list[Splice]]:
    if knob.kind == "offset":
        code = f"{knob.addition} {'+=' if knob.value > 0 else '-='} {spelled(abs(knob.value))}"
    else:
        choices = DIRECTIONS if knob.kind == "facing" else ["", *knob.options]
        code = f"{knob.addition} = {choices[int(knob.value)]}"
    first, last = source.lines[knob.site.lineno - 1], line_of(knob) - 1
    indent = "" if knob.at_end else first[: len(first) - len(first.lstrip())]
    lines, where = [code], ""
    if knob.lone:
        condition = knob.lone.condition
        lines, where = [f"if {condition}:", ("\t" if "\t" in indent else "    ") + code], f" where {condition}"
    end = source.starts[last] + len(source.lines[last])
    return f"added `{code}`{where}", [Splice(end, end, "".join(source.newline + indent + line for line in lines))]


def _short(code: str) -> str:
    code = " ".join(code.split())
    return code if len(code) <= 60 else f"{code[:57]}..."
