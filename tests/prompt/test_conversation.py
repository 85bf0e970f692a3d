import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from messages_api import Say
from ramen_bar import LAYOUT, PROGRAM, REPLY, TEMPLATE, block

from scenewright import psdl
from scenewright.prompt.code_blocks import code_in, fenced, program_of
from scenewright.prompt.conversation import EXAMPLES, refine_program, system_prompt, write_program
from scenewright.prompt.errors import ModelError
from scenewright.prompt.model import Model
from scenewright.scene import InputError

BROKEN = PROGRAM.replace("counter.facing", "countr.facing")


def layout(program):
    return [(item.name, item.center, item.size, item.yaw) for item in psdl.run(program).objects]


@pytest.mark.parametrize(
    "reply",
    [
        REPLY,
        REPLY.replace("\n", "\r\n"),
        PROGRAM,
        block(PROGRAM, ""),
        block(PROGRAM, "PSDL"),
        f"Here it is: ```python\n{PROGRAM.rstrip()}```",
        f"~~~py\n{PROGRAM}~~~",
        f"````python title=bar.psdl\n{PROGRAM}````",
        f"```python\n{PROGRAM}",
        f"**Template**\n{block(TEMPLATE)}\n**Layout**\n{block(LAYOUT)}",
        block("import math\n") + block(TEMPLATE) + block(LAYOUT) + block("scenewright build bar.psdl\n", "bash"),
        f"1. The program:\n\n{textwrap.indent(block(PROGRAM), '   ')}",
        f"{block(BROKEN)}Wait, there is a typo. Corrected:\n{block(PROGRAM)}",
        f"{block(TEMPLATE)}And all of it:\n{block(PROGRAM)}",
        block(PROGRAM) + "Note this line:\n" + block('bowl = Object("ramen bowl", 0.2, 0.2, 0.09, STANDING)  # each\n'),
        block(PROGRAM) + "For a larger room:\n" + block("set_size(9, 7, 3)\n"),
        block(PROGRAM) + "Run it with:\n" + block("scenewright build bar.psdl\n", ""),
        "The plan:\n" + block("+--------+\n| counter |\n+--door--+\n", "") + block(PROGRAM),
        f"<think>Perhaps\n{block(BROKEN)}</think>{PROGRAM}",
        f"Sure! Here's the bar (closing time):\n\n{TEMPLATE}\nNow the layout:\n\n{LAYOUT}\nEnjoy.\n- width = 6 m",
        f"Here you are:\n\n{textwrap.indent(PROGRAM, '    ')}\nEnjoy!",
        f"<program>\n{PROGRAM}</program>",
    ],
)
def test_the_program_is_found_however_it_is_wrapped(reply):
    assert layout(program_of(code_in(reply))) == layout(PROGRAM)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_examples_are_faultless_and_survive_without_a_fence(path):
    text = path.read_text(encoding="utf-8")
    scene = psdl.run(text)
    assert psdl.layout_errors(scene) == psdl.layout_warnings(scene) == []
    assert text in system_prompt()
    assert program_of(code_in(f"Certainly, here it is.\n\n{text}\nLet me know!")) == text


def test_the_reference_is_in_the_system_prompt_and_its_example_is_faultless():
    example = fenced(system_prompt().partition("<reference>")[2], ("python",))[0]
    scene = psdl.run(example)
    assert (scene.name, psdl.layout_errors(scene), psdl.layout_warnings(scene)) == ("Breakfast corner", [], [])


@settings(max_examples=60)
@given(st.lists(st.sampled_from(["```", "```python", "\n", " ", "set_size(", "x = 1", "~~~", "\0", "é", "<think>"])))
def test_any_text_can_be_searched(words):
    assert "<think></think>" not in program_of(code_in("".join(words)))


def test_an_exception_goes_back_with_its_line_and_cause(api, model):
    api.script = [block(BROKEN), REPLY]
    assert write_program(model, "a ramen bar") == PROGRAM
    assert "a ramen bar" in api.last_asked(0)
    assert "line 12" in api.last_asked()
    assert "countr.facing = Y_MIN" in api.last_asked()
    assert model.tokens.cache_read == model.tokens.cache_written > 2000


def test_a_slip_goes_back_once_unless_it_is_the_users_own(api, model):
    slipped = PROGRAM.replace("counter.facing = Y_MIN", "counter.facing = 270")
    api.script = [block(slipped), REPLY, block(slipped), block(slipped), block(slipped)]
    assert write_program(model, "a ramen bar") == PROGRAM
    assert "heading(270)" in api.last_asked()
    assert write_program(model, "a noodle bar") == refine_program(model, slipped, "nothing") == slipped
    assert len(api.requests) == 5


def test_a_program_with_a_slip_is_kept_if_no_better_one_comes(api, model):
    slipped = PROGRAM.replace("counter.facing = Y_MIN", "counter.facing = 270")
    api.script = [block(slipped), block(BROKEN), "Sorry.", ""]
    assert write_program(model, "a ramen bar") == slipped


def test_the_tries_are_bounded_and_a_rerun_goes_on_from_the_last(api, model):
    api.script = [block(BROKEN), "What kind of bar?", "", block("stool_count = 5\n"), REPLY]
    with pytest.raises(ModelError, match="no working program in 4 replies"):
        write_program(model, "a ramen bar")
    assert write_program(Model(model.replies.folder), "a ramen bar") == PROGRAM
    assert [len(request["messages"]) for request in api.requests] == [1, 3, 5, 7, 9]


def test_a_template_alone_is_followed_by_its_layout(api, model):
    api.script = [block(TEMPLATE), block(LAYOUT)]
    assert write_program(model, "a ramen bar") == PROGRAM


@pytest.mark.parametrize("goes_on", [True, False])
def test_a_reply_at_the_token_limit_is_never_taken_for_whole(api, model, goes_on):
    cut = Say("```python\n" + PROGRAM[: PROGRAM.index("    stool.facing") + 9], "max_tokens")
    api.script = [cut, block(PROGRAM[PROGRAM.index("for i, stool") :] if goes_on else PROGRAM)]
    assert write_program(model, "a ramen bar") == PROGRAM
    assert "counter.facing = Y_MIN\n```" in api.last_asked()


def test_refining_sends_the_program_and_the_change(api, model):
    longer = PROGRAM.replace("3.6", "4.6").replace("count = 4", "count = 6")
    api.script = [block(longer)]
    assert refine_program(model, PROGRAM, "make the counter longer and add two stools") == longer
    assert PROGRAM in api.last_asked()
    assert "add two stools" in api.last_asked()


@pytest.mark.parametrize(("text", "said"), [(" \n", "empty"), ("x" * 20_001, "limit"), ("caf\udce9", "surrogates")])
def test_a_bad_prompt_costs_nothing(api, model, text, said):
    with pytest.raises(InputError, match=said):
        write_program(model, text)
    assert not api.requests
