from contextlib import closing

import pytest

from corefcore.workspace import Workspace
from tests.workspace.stories import STORY


@pytest.fixture
def workspace(tmp_path):
    with closing(Workspace(tmp_path / "work.sqlite")) as workspace:
        workspace.add_documents([STORY], "news")
        yield workspace
