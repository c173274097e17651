"""Nothing acknowledged is lost, and a file that cannot be used is left as it was."""

import multiprocessing
import os
import random
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from itertools import count

import pytest

from corefcore import formats
from corefcore.core.document import Document
from corefcore.support import disk_cache
from corefcore.support.errors import CorefcoreError
from corefcore.workspace import Workspace, batches
from corefcore.workspace.across.log import Change, EventLog
from corefcore.workspace.edits import SetNote
from corefcore.workspace.importing import import_documents
from tests.workspace.stories import STORY, TEXT, start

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
    context.set_forkserver_preload([__name__])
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
    with workspace.transaction() as connection:  # SQLite's own "disk is full"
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


def test_an_import_on_a_full_disk_really_changes_nothing(workspace):
    files = {f"{n}.txt": f"Story {n}. ".encode() * 300 for n in range(80)}
    with workspace.transaction() as connection:
        (pages,) = connection.execute("PRAGMA page_count").fetchone()
        connection.execute(f"PRAGMA max_page_count = {pages + 45}")
    report = formats.load_files(files)
    fails_untouched(
        workspace.path, "nothing was changed", lambda: import_documents(workspace, report, "big")
    )
    assert workspace.document_ids() == ["story"]


def test_edits_that_were_rolled_back_are_not_remembered(workspace):
    workspace.apply("story", "ann", start())
    with pytest.raises(ZeroDivisionError), workspace.transaction(write=True):
        workspace.apply("story", "ann", SetNote("raid", "never saved"))
        raise ZeroDivisionError
    with closing(Workspace(workspace.path)) as other:
        other.apply("story", "ann", SetNote("raid", "saved"))
    assert workspace.corrected("story", "ann").by_id["raid"].note == "saved"


def die_within_a_batch(path, ids):
    def changes():
        yield from (batches.Change(id_, "ann", SetNote("raid", "word " * 9000)) for id_ in ids)
        os._exit(9)

    workspace = Workspace(path)
    workspace._database._connection.execute("PRAGMA cache_size = 1")
    batches.apply_batch(workspace, "ann", "Noted", changes())


def test_a_kill_during_a_bulk_edit_leaves_none_of_it(workspace):
    ids = workspace.add_documents(replace(STORY, id=str(n)) for n in range(5)).ids
    for id_ in ids:
        workspace.apply(id_, "ann", start())
    before = workspace.path.read_bytes()
    context = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    writer = context.Process(target=die_within_a_batch, args=(workspace.path, ids))
    writer.start()
    writer.join()
    assert writer.exitcode == 9 and workspace.path.read_bytes() != before
    with closing(Workspace(workspace.path)) as reopened:
        assert {reopened.history(id_, "ann").revision for id_ in ids} == {1}
        assert batches.last_batch(reopened, "ann") is None


def test_damage_anywhere_in_the_file_gives_a_message_or_nothing(workspace, tmp_path):
    workspace.apply("story", "ann", start("raid attack"))
    workspace.save_run("theirs", [STORY])
    whole, chance, refused = workspace.backup(), random.Random(1), 0
    used = [place for place, byte in enumerate(whole) if byte]
    for _ in range(400):
        content = bytearray(whole)
        content[chance.choice(used)] = chance.choice(b"\xff\x00\x01x7")
        (path := tmp_path / "damaged.sqlite").write_bytes(content)
        try:
            with closing(Workspace(path)) as opened:
                opened._database._connection.execute("PRAGMA synchronous = OFF")
                (
                    opened.listings(),
                    opened.search("raid"),
                    opened.progress("ann"),
                    opened.sieve_sets(),
                )
                opened.run("theirs"), opened.snapshots("ann"), opened.setup("news")
                opened.apply("story", "ann", SetNote("raid", "one"))
        except CorefcoreError:
            refused += 1
    assert refused > 100


@pytest.mark.skipif(os.name == "nt", reason="no such permissions")
def test_a_new_workspace_is_private_and_knows_that_it_is_new(tmp_path):
    path = tmp_path / "folder" / "new.sqlite"
    with closing(Workspace(path)) as new, closing(Workspace(path)) as again:
        assert (new.is_new, again.is_new) == (True, False)
    assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_deleting_a_document_removes_its_words_from_the_file_and_the_cache(
    workspace, tmp_path, monkeypatch
):
    monkeypatch.setenv("COREFCORE_HOME", str(tmp_path / "home"))
    other = Document("other", "Rain fell.")
    workspace.add_documents([other], "news")
    workspace.apply("story", "ann", start())
    workspace.save_run("both", [replace(STORY, id="story.xml"), other])
    workspace.save_run("one", [replace(STORY, text="")])
    EventLog(workspace, "news", "ann").apply(Change("Accepted “bombing”", {"story": []}))
    with closing(sqlite3.connect(workspace.path)) as careless:  # as the first release was
        careless.executescript("PRAGMA secure_delete = OFF; CREATE TABLE old (words)")
        careless.execute("INSERT INTO old VALUES (?)", [TEXT * 500])
        careless.executescript("DROP TABLE old")
    disk_cache.kept(TEXT, "parser", str, lambda: TEXT)
    workspace.delete_documents(["story"])
    assert {name: workspace.run(name) for name in workspace.runs()} == {"both": [other]}
    assert not [f for f in tmp_path.rglob("*") if f.is_file() and b"bombing" in f.read_bytes()]
