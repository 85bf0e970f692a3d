import pytest
from messages_api import api  # noqa: F401

from scenewright.prompt import model as model_module
from scenewright.prompt.model import Model


@pytest.fixture(autouse=True)
def _never_the_live_api(api):  # noqa: F811
    pass


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses between tries, which are noted and not made."""
    noted = []
    monkeypatch.setattr(model_module, "sleep", noted.append)
    return noted


@pytest.fixture
def model(tmp_path, _never_the_live_api):
    return Model(tmp_path / "replies")
