import sys

import pytest


@pytest.fixture
def plain_install(monkeypatch):
    """Without the extra `photos`, only a picture of a clean grid is read."""
    monkeypatch.setitem(sys.modules, "skimage", None)
