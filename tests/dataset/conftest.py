import shutil

import pytest

from scenewright.dataset import Output, Rig, Rooms, write_dataset


@pytest.fixture(scope="session")
def rendered(tmp_path_factory):
    """Two scenes of two views, through a sensor whose pixels are not square. Not to be changed."""
    folder = tmp_path_factory.mktemp("rendered")
    output = Output(views=2, resolution=(80, 60), rig=Rig(intrinsics=(50, 54, 41, 27)))
    assert not write_dataset(folder, Rooms(["guest_room", "storage"], seed=3), 2, output)
    return folder


@pytest.fixture
def copied(rendered, tmp_path):
    return shutil.copytree(rendered, tmp_path / "copy")
