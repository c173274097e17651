import shutil
from contextlib import closing
from pathlib import Path

import pytest

from corefcore import write
from corefcore.pipeline.sieves.conditions import CONDITIONS
from corefcore.support.locations import SAMPLE_COLLECTION_FOLDER, SAMPLES, cache_folder
from corefcore.workspace import Workspace, default_path
from corefcore.workspace.edits import MarkDone
from tests.training.invented import corpus
from tests.workspace.stories import STORY, start

STORY_FILE = Path(__file__).parents[1] / "fixtures/inputs/story-clean.txt"


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """The files that the examples take a reader to have, as small as can be, and a warm cache."""
    (tmp_path / "sample_docs").mkdir()
    for name in ("camper-van", "harbour-blast"):
        shutil.copy(SAMPLES / f"{name}.json", tmp_path / "sample_docs")
    shutil.copytree(SAMPLE_COLLECTION_FOLDER, tmp_path / "sample_collection")
    shutil.copy(STORY_FILE, tmp_path / "story.txt")
    for n, name in enumerate(["corpus", "kbp-train", "rich-ere", "kbp-eval"]):
        write(corpus(range(2 * n, 2 * n + 2)), tmp_path / name, "ere")
    for name in ("anna", "ben", "cleo"):
        write(corpus(range(2)), tmp_path / f"{name}.json")
    guide = (Path(__file__).parents[2] / "docs/guide-events.md").read_text(encoding="utf-8")
    (tmp_path / "articles.csv").write_text(guide.split("```")[1].removeprefix("csv\n"), "utf-8")
    warm = cache_folder()
    warm.mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COREFCORE_HOME", str(tmp_path / "home"))
    with closing(Workspace(default_path())) as workspace:
        workspace.add_documents([STORY])
        for edit in (start("raid attack"), MarkDone()):
            workspace.apply(STORY.id, "anna", edit)
    cache_folder().symlink_to(warm)
    built_in = set(CONDITIONS)
    yield tmp_path
    for name in CONDITIONS.keys() - built_in:
        del CONDITIONS[name]
