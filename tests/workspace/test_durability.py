"""Nothing acknowledged is lost, and a file that cannot be used is left as it was."""

import multiprocessing
import random
import sqlite3
import time
from contextlib import closing
from itertools import count

import pytest

from corefcore.core.document import Document
from corefcore.support.errors import CorefcoreError
from corefcore.workspace import Workspace
from corefcore.workspace.edits import SetNote
from tests.workspace.stories import start

KILLS = 50


def write_until_killed(path, document_id, acknowledgements):
    workspace = Workspace(path)
    workspace.apply(document_id, "ann", start())
    for number in count():
        workspace.apply(document_id, "ann", SetNote("raid", str(number)))
        acknowledgements.send(number)


def test_killing_a_writer_loses_no_acknowledged_edit(workspace):
    # A fork server starts each writer without paying for the imports again.
    methods = multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if "forkserver" in methods else "spawn")
    context.set_forkserver_preload(["corefcore.workspace", "pytest"])
    chance, acknowledged = random.Random(0), {}
    for kill in range(KILLS):
        (id_,) = workspace.add_documents([Document(f"copy-{kill}", "")]).ids
        receiver, sender = context.Pipe(duplex=False)
        writer = context.Process(target=write_until_killed, args=(workspace.path, id_, sender))
        writer.start()
        sender.close()
        acknowledged[id_] = receiver.recv()
        time.sleep(chance.uniform(0, 0.02))
        writer.kill()
        writer.join()
        with receiver, pytest.raises(EOFError):
            while True:
                acknowledged[id_] = receiver.recv()
    with closing(Workspace(workspace.path)) as reopened:
        for id_, last in acknowledged.items():
            saved = int(reopened.corrected(id_, "ann").by_id["raid"].note)
            assert saved in (last, last + 1)
            assert reopened.history(id_, "ann").revision == saved + 2


def fails_untouched(path, cause, action):
    before = path.read_bytes()
    with pytest.raises(CorefcoreError, match=cause) as raised:
        action()
    assert path.name in str(raised.value)
    assert path.read_bytes() == before


def long_note(workspace):
    return workspace.apply("story", "ann", SetNote("raid", "word " * 50_000))


def test_a_full_disk_changes_nothing_and_work_goes_on_afterwards(workspace):
    workspace.apply("story", "ann", start())
    with workspace._database.transaction() as connection:  # SQLite's own "disk is full"
        connection.execute("PRAGMA max_page_count = 1")
    fails_untouched(workspace.path, "disk is full", lambda: long_note(workspace))
    assert workspace.apply("story", "ann", SetNote("raid", "short")).revision == 2


def test_a_write_that_the_system_refuses_midway_changes_nothing(workspace):
    resource = pytest.importorskip("resource")
    workspace.apply("story", "ann", start())
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (workspace.path.stat().st_size + 8192, limits[1]))
    try:
        fails_untouched(workspace.path, "disk is full", lambda: long_note(workspace))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert long_note(workspace).revision == 2


def test_a_locked_workspace_says_so(workspace):
    with (
        closing(Workspace(workspace.path, patience=0)) as impatient,
        closing(sqlite3.connect(workspace.path)) as other,
    ):
        other.execute("BEGIN EXCLUSIVE")
        fails_untouched(workspace.path, "locked", lambda: impatient.apply("story", "ann", start()))
        fails_untouched(workspace.path, "locked", lambda: Workspace(workspace.path, patience=0))
        other.rollback()
        assert impatient.apply("story", "ann", start()).started


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"This is a letter, not a database. " * 50,
        lambda content: content[: len(content) // 2],
        lambda content: content[:4096] + b"\xff" * 8192 + content[12288:],
    ],
)
def test_a_damaged_file_is_left_alone(workspace, damage):
    workspace.path.write_bytes(damage(workspace.path.read_bytes()))
    fails_untouched(workspace.path, "damaged", lambda: Workspace(workspace.path))


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA user_version = 99", "newer corefcore"),
        ("PRAGMA application_id = 7", "not a corefcore workspace"),
        ("UPDATE documents SET content = '{'", "document 'story'.*damaged"),
        ("DELETE FROM log WHERE revision = 1", "ann's edits to 'story'.*damaged"),
    ],
)
def test_a_file_that_cannot_be_understood_is_left_alone(workspace, statement, cause):
    for edit in (start(), SetNote("raid", "one")):
        workspace.apply("story", "ann", edit)
    with closing(sqlite3.connect(workspace.path, isolation_level=None)) as other:
        other.execute(statement)

    def edit_it():
        with closing(Workspace(workspace.path)) as reopened:
            reopened.apply("story", "ann", SetNote("raid", "two"))

    fails_untouched(workspace.path, cause, edit_it)


def test_a_folder_is_no_workspace(tmp_path):
    with pytest.raises(CorefcoreError, match="cannot open"):
        Workspace(tmp_path)
