"""From a description, or a change to a program, to a program that runs."""

import functools
import re
from pathlib import Path

from .. import psdl
from ..scene import InputError, fields
from .code_blocks import code_in, program_of, starts_program
from .errors import ModelError
from .model import Model
from .replies import Message, Reply, follow_up
from .settings import MAX_PROMPT

MAX_REQUESTS = 4  # that one run pays for; saved replies do not count, so a rerun goes on from the last
EXAMPLES = sorted(Path(__file__).parent.glob("example_*.psdl"))

_WHOLE = "Reply with the whole program, from set_title on, in one python code block."
_ASSIGNS_POSE = re.compile(r"\.(?:min|max|center|facing)\b")


@functools.cache
def system_prompt() -> str:
    instructions = Path(__file__).with_name("instructions.md").read_text(encoding="utf-8")
    reference = Path(psdl.__file__).with_name("language.md").read_text(encoding="utf-8")
    reference = reference.partition("## In converted rooms")[0]  # with `clearance`, a model could hide its errors
    examples = "".join(f"<example>\n```python\n{psdl.read_program(path)}```\n</example>\n" for path in EXAMPLES)
    note = "The first line of each is its description. They show the craft: do not borrow their objects or their plans."
    return f"{instructions}\n<reference>\n{reference}</reference>\n\n# Examples\n\n{note}\n\n{examples}"


def valid_prompt(text: str) -> str:
    if not text.strip():
        raise InputError('the prompt is empty. Describe a scene, such as "a ramen bar at closing time".')
    if len(text) > MAX_PROMPT:
        raise InputError(f"the prompt has {len(text):,} characters, and the limit is {MAX_PROMPT:,}")
    return fields.text(text, "the prompt").strip()


def write_program(model: Model, description: str) -> str:
    """A program that runs. Its layout errors are left to repair."""
    return _converse(model, "Writing the program", f"<description>\n{valid_prompt(description)}\n</description>")


def refine_program(model: Model, program: str, change: str) -> str:
    request = (
        f"<program>\n{program}\n</program>\n\n<change>\n{valid_prompt(change)}\n</change>\n\n"
        "Make this change to the program, and move whatever has to make room for it. Leave every other line as it is: "
        "someone is working on this scene, and objects are known by their names and their order, so add new ones after "
        f"those of their kind. {_WHOLE}"
    )
    return _converse(model, "Changing the program", request, program)


def _converse(model: Model, task: str, request: str, earlier: str = "") -> str:
    messages: list[Message] = [{"role": "user", "content": request}]
    begun = ""  # a program that the next reply may go on with
    paid, running = 0, ""
    while True:
        reply = model.ask(task, system_prompt(), messages)
        paid += reply.paid
        program = _program_in(reply, begun)
        if not (fault := _fault(reply, program)):
            fault, running = None if running else _slip(program, earlier), program
        if not fault or (running and paid >= MAX_REQUESTS):
            return running
        cause, request, begun = fault
        if paid >= MAX_REQUESTS:
            raise ModelError(
                f"the model gave no working program in {paid} replies. The last time, {cause}. The replies are in "
                f"{model.replies.folder}; asking the same again goes on from there."
            )
        model.report(f"Asking again, because {cause}")
        messages += follow_up(reply, request)


def _program_in(reply: Reply, begun: str) -> str:
    text = reply.text if reply.whole else reply.text.rpartition("\n")[0]
    pieces = code_in(text)
    if begun and pieces and not any(map(starts_program, pieces)):
        return begun + "".join(pieces)
    return program_of(pieces)


def _fault(reply: Reply, program: str) -> tuple[str, str, str] | None:
    """What is wrong, what to ask for, and the part of the program that stands."""
    if not reply.whole:
        cause = "the reply reached the limit on output tokens (max_tokens)"
        if not (begun := _whole_statements(program)):
            return cause, f"You ran out of tokens. Plan less, and use loops. {_WHOLE}", ""
        ending = "\n".join(begun.splitlines()[-5:])
        request = f"You ran out of tokens. I have kept the program as far as these lines:\n```python\n{ending}\n```\n"
        return cause, request + "Reply with all that comes after them, in one python code block.", begun
    if not program:
        return f"the reply held no program ({reply.text.strip()[:200]!r})", f"That held no program. {_WHOLE}", ""
    if not starts_program(program):
        return "the program did not call set_size", f"That does not call set_size, so it cannot run. {_WHOLE}", ""
    try:
        objects = psdl.run(program).objects
    except psdl.ProgramError as error:
        quoted = "".join(program.split("\n")[error.line - 1 : error.line]).strip()[:300] if error.line else ""
        request = f"The program stopped with an error.\n\n{error}\n    {quoted}\n\nMend it, and any like it. {_WHOLE}"
        return f"the program failed: {error}", request, ""
    if not objects:
        return "the program had no objects", f"That scene has no objects. {_WHOLE}", ""
    if len(objects) > 1 and not _ASSIGNS_POSE.search(program):
        return "the program had no layout", "That is the template. Now reply with its layout.", program
    return None


def _slip(program: str, earlier: str) -> tuple[str, str, str] | None:
    """The lines of the `earlier` program are the user's, and stay."""
    lines, theirs = program.split("\n"), set(earlier.splitlines())
    if not (slips := [slip for slip in psdl.find_slips(program) if lines[slip.line - 1] not in theirs]):
        return None
    listed = "\n".join(map(str, slips[:10]))
    return f"of a slip in {slips[0]}", f"The program runs, but has slips.\n\n{listed}\n\nMend them. {_WHOLE}", ""


def _whole_statements(program: str) -> str:
    """Up to the last statement at the margin, which may be unfinished."""
    starts = [found.start() for found in re.finditer(r"^(?!el(?:se|if)\b)[A-Za-z_]", program, re.MULTILINE)]
    begun = program[: starts[-1]] if starts else ""
    return begun.rstrip() + "\n" if starts_program(begun) else ""
