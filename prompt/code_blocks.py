"""Finding the program in a reply, however the model wrapped it."""

import ast
import re
import textwrap
import warnings

_FENCE = re.compile(r"(?P<before>.*?)(?:`{3,}|~{3,})[ \t]*(?P<language>[\w+-]*)[^`~]*")
_THOUGHTS = re.compile(r"<(think|thinking)>.*?</\1>", re.DOTALL)
_PROGRAM_LANGUAGES = ("", "python", "python3", "py", "psdl")
_CODE_LINE = re.compile(
    r"""[#)\]}]
    | (?:def|for|while|if|elif|else|class|try|except|with)\b.*(?::|[(\[,])\s*(?:\#.*)?$
    | (?:def|for|if)\b.*:.*[=(]
    | import\ [\w, ]+$ | from\ \w+\ import\b
    | [A-Za-z_][\w.]*\(
    | [A-Za-z_(][\w.()]*(?:\[.*\][\w.]*)?(?:,\s*[\w.*()]+)*\s*[-+*/]?=
    """,
    re.VERBOSE,
)


def fenced(reply: str, languages: tuple[str, ...]) -> list[str]:
    """The code blocks in those languages. The last need not be closed."""
    blocks: list[tuple[str, list[str]]] = []
    inside = False
    for line in _lines(reply):
        fence = _FENCE.fullmatch(line) if "```" in line or line.lstrip().startswith("~~~") else None
        if fence and inside:
            blocks[-1][1].append(fence["before"])
            inside = False
        elif fence and "```" not in fence["before"]:
            blocks.append((fence["language"].lower(), []))
            inside = True
        elif inside:
            blocks[-1][1].append(line)
    return [_tidy(lines) for language, lines in blocks if language in languages and "".join(lines).strip()]


def code_in(reply: str) -> list[str]:
    """The pieces of PSDL in a reply, in order."""
    # A block that names no language may be a sketch of the plan, or a command.
    blocks = [text for text in fenced(reply, _PROGRAM_LANGUAGES) if _unfenced(text.split("\n"))]
    return blocks or _unfenced(_lines(reply))


def starts_program(code: str) -> bool:
    return bool(re.search(r"^\s*set_size\s*\(", code, re.MULTILINE))


def program_of(pieces: list[str]) -> str:
    """Pieces run on, until one starts the program afresh. One that only quotes the others is left out."""
    drafts: list[list[str]] = [[]]
    for piece in pieces:
        if starts_program(piece) and any(map(starts_program, drafts[-1])):
            drafts.append([])
        if not _is_quotation(piece, drafts[-1]):
            drafts[-1].append(piece)
    texts = ["\n".join(draft) for draft in drafts]
    # A later draft that is much shorter is an aside, such as "for a larger room, write set_size(9, 7, 3)".
    return next(text for text in reversed(texts) if 3 * len(text) >= max(map(len, texts)))


def _is_quotation(piece: str, earlier: list[str]) -> bool:
    known = {line.strip() for text in earlier for line in text.splitlines()} | {"", "..."}
    return all(line.split("#")[0].strip() in known or line.strip() in known for line in piece.splitlines())


def _lines(reply: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", _THOUGHTS.sub("", reply.removeprefix("\ufeff")))


def _tidy(lines: list[str]) -> str:
    return textwrap.dedent("\n".join(lines)).strip("\n").rstrip() + "\n"


def _unfenced(lines: list[str]) -> list[str]:
    if _parses(whole := _tidy(lines)) and re.search(r"[(=]", whole):
        return [whole]
    margin = next((len(line) - len(line.lstrip()) for line in lines if starts_program(line)), 0)
    kept: list[str] = []
    in_code = False
    for line in lines:
        if line[:margin].strip():
            in_code = False
        elif line[margin : margin + 1].strip():
            in_code = bool(_CODE_LINE.match(line, margin))
        if in_code:
            kept.append(line)
    return [_tidy(kept)] if any(line.strip()[:1] not in ("", "#") for line in kept) else []


def _parses(text: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
