from collections import Counter

from ramen_bar import PROGRAM

from scenewright import psdl
from scenewright.psdl.constants import named_constants, with_constant, with_values
from scenewright.psdl.source import Source
from scenewright.psdl.variants import Variants


def test_constants_are_found_and_changed_in_place():
    text = "\ufeffé = 1; a, b = -0.5, 2  # both\r\nn = 0\r\nn += 1\r\nc = a\r\ndef f():\r\n    b = 3\r\nok = True\r\n"
    found = named_constants(Source(text))
    assert {name: number.value for name, number in found.items()} == {"é": 1, "a": -0.5, "b": 2}
    assert with_values(text, {found["b"]: 7, found["a"]: 0.1 + 0.2}) == text.replace("-0.5, 2", "0.3, 7")


def test_a_drag_changes_one_number_step_after_step():
    text = "a = 1.5; b = 2\n"
    for value in (-10.25, 3.0, 0.125):
        text = with_constant(text, "a", value)
        assert text == f"a = {value}; b = 2\n"


def test_variants_differ_have_no_errors_and_stand_alone(programs):
    for program in (PROGRAM, programs["campsite"]):
        made = [Variants(program)[number] for number in range(5)]
        assert made[0].source == psdl.repair(program).source
        assert len({tuple(item.center for item in each.scene.objects) for each in made}) == 5
        for each in made:
            assert psdl.layout_errors(each.scene) == []
            assert psdl.run(each.source) == each.scene
        assert Variants(program)[3].source == made[3].source


def test_a_count_varies_unless_it_was_asked_for():
    def stools(variants):
        return {Counter(item.name for item in variants[number].scene.objects)["bar stool"] for number in range(8)}

    assert stools(Variants(PROGRAM)) == {3, 4, 5}
    assert stools(Variants(PROGRAM, frozenset({4}))) == {4}
