"""The docs' `sh` commands and Python run, and their links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from corefcore import write
from corefcore.cli import main
from corefcore.support.locations import SAMPLES
from corefcore.workspace import Workspace, default_path
from corefcore.workspace.edits import MarkDone
from tests.training.invented import corpus
from tests.workspace.stories import STORY, start

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def commands(page):
    lines = (line for block in blocks(page, "sh") for line in block.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("corefcore ")]


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """The files that the examples take a reader to have."""
    shutil.copytree(SAMPLES, tmp_path / "sample_docs")
    shutil.copy(ROOT / "tests/fixtures/inputs/story-clean.txt", tmp_path / "story.txt")
    for n, name in enumerate(["corpus", "kbp-train", "rich-ere", "kbp-eval"]):
        write(corpus(range(6 * n, 6 * n + 6)), tmp_path / name, "ere")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COREFCORE_HOME", str(tmp_path / "home"))
    with closing(Workspace(default_path())) as workspace:
        workspace.add_documents([STORY])
        for edit in (start("raid attack"), MarkDone()):
            workspace.apply(STORY.id, "anna", edit)


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p)], ids=lambda page: page.name)
def test_commands_run(page, readers_folder):
    for words in commands(page):
        assert main(words) == 0, words


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_runs(page, readers_folder):
    for code in blocks(page, "python"):
        run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
        assert run.returncode == 0, run.stderr


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "corefcore/models/README.md"], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
