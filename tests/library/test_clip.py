"""Matching by appearance, which needs the optional extra `clip`."""

import importlib.util
import os

import pytest

from scenewright.assets.library import Library
from scenewright.psdl import run
from scenewright.scene import InputError
from scenewright.scene.stock import asset_of

HAS_EXTRA = bool(importlib.util.find_spec("transformers"))
NETWORK = os.environ.get("SCENEWRIGHT_TEST_CLIP", "google/siglip-base-patch16-224")


@pytest.mark.skipif(HAS_EXTRA, reason="the extra is installed")
def test_without_the_extra_the_error_names_it(library, folder):
    with pytest.raises(InputError, match="optional extra 'clip'"):
        Library.open(folder, clip=NETWORK)


@pytest.mark.skipif(not HAS_EXTRA, reason="needs the extra")
def test_a_model_whose_name_says_nothing_is_found_by_its_looks(tmp_path):
    from library_models import BOOKCASE, CHAIR, write_obj

    write_obj(tmp_path / "0001.obj", CHAIR)
    write_obj(tmp_path / "0002.obj", BOOKCASE)
    scene = run(
        "set_size(5, 5, 3)\n"
        "Object('wooden chair', 0.44, 0.48, 0.9, STANDING)\n"
        "Object('fire hydrant', 0.44, 0.48, 0.9, STANDING).center.x = 2\n"
    )
    assert not any(map(asset_of, Library.open(tmp_path).furnish(scene).objects))
    chair, hydrant = map(asset_of, Library.open(tmp_path, clip=NETWORK).furnish(scene).objects)
    assert (chair.file, hydrant) == ("0001.obj", None)
