import ast

from hypothesis import given
from hypothesis import strategies as st

from scenewright.psdl.constants import constants_of, named_constants, source_of, with_constant
from scenewright.psdl.source import Source

PROGRAM = (
    "\ufeffgap = 0.5  # é\r\nrows, turn = 3, -12.25\r\nfirst = second = 1\r\n"
    "a = 1; b = (\r\n-2); c = 3\r\nd = 4; e = d + 1; \\\r\nf = 6\r\nlast=7"
)
NAMES = st.sampled_from(["gap", "rows", "turn", "first", "second", "a", "b", "c", "d", "f", "last"])
NUMBERS = st.integers(-1000, 1000) | st.floats(-1000, 1000)


@given(st.lists(st.tuples(NAMES, NUMBERS), max_size=6))
def test_after_any_drags_what_is_remembered_is_what_the_text_says(drags):
    text = PROGRAM
    for name, value in drags:
        text = with_constant(text, name, value)
        assert constants_of(text) == named_constants(Source(text))
        assert constants_of(text)[name].value == round(value, 4)
        assert family_tree(source_of(text)) == family_tree(Source(text))


def family_tree(source):
    placed = (node for node in source.parents if hasattr(node, "lineno"))  # operators are shared
    parents = {(ast.dump(node), ast.dump(source.parents[node])) for node in placed}
    return ast.dump(source.tree, include_attributes=True), parents, source.starts
