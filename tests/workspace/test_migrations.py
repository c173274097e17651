"""The fixtures were written by the version 1 release; the JSON is what that release read."""

import gzip
import json
import multiprocessing
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest

from corefcore.support.errors import CorefcoreError
from corefcore.workspace import Workspace, migrations
from corefcore.workspace.adjudication import Adjudication
from corefcore.workspace.edits import SetNote

FIXTURE = Path(__file__).parents[1] / "fixtures" / "workspace" / "version-1-team.sqlite"
EXPECTED = json.loads(gzip.decompress(FIXTURE.with_suffix(".json.gz").read_bytes()))


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(FIXTURE, tmp_path / "work.sqlite"))


def same(value, expected):
    """Fields that records have gained since are not compared."""

    def known(found, wanted):
        if isinstance(wanted, dict):
            return {key: known(found[key], wanted[key]) for key in wanted}
        if isinstance(wanted, list):
            return [known(*both) for both in zip(found, wanted, strict=True)]
        return found

    assert known(json.loads(json.dumps(asdict(value), default=sorted)), expected) == expected


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump()), migrations.version_of(connection)


def check_whole(workspace):
    for document in EXPECTED["documents"]:
        same(workspace.document(document["id"]), document)
    assert {c: workspace.document_ids(c) for c in workspace.collections()} == EXPECTED[
        "collections"
    ]
    assert workspace.annotators() == EXPECTED["annotators"]
    assert (workspace.is_blind("ann"), workspace.is_blind("bob")) == (False, True)
    assert [sieve.name for sieve in workspace.sieve_sets()["mine"].sieves] == EXPECTED["sieves"]
    same(*workspace.run("theirs"), *EXPECTED["run"])
    for layer in EXPECTED["layers"]:
        history = workspace.history(layer["document"], layer["annotator"])
        assert workspace.status(layer["document"], layer["annotator"]) == layer["status"]
        assert [[e.summary, e.time, e.request] for e in history.entries] == layer["entries"]
        assert len(history.undoable) == layer["undoable"]
        assert len(history.redoable) == layer["redoable"]
        for (_, state), expected in zip(history.replay(range(999)), layer["states"], strict=True):
            same(state, expected)


def test_a_version_1_workspace_opens_whole_with_a_backup_and_its_log_untouched(old):
    log = "SELECT layer, revision, action, description, time, request, patch FROM log"
    for _ in range(2):
        with closing(Workspace(old)) as workspace:
            check_whole(workspace)
    assert rows(old, log) == rows(FIXTURE, log)
    (backup,) = set(old.parent.iterdir()) - {old}
    assert (backup.name, dump(backup)) == ("work.version-1.sqlite", dump(FIXTURE))


def test_old_and_new_edits_undo_together_and_an_adjudication_goes_on(old):
    with closing(Workspace(old)) as workspace:
        workspace.apply("story", "ann", SetNote("raid", "new"))
        settling = workspace.history("story", "adjudicated").corrections
        disputes = Adjudication(settling.sources).open_disputes(settling)
        assert [dispute.question for dispute in disputes] == EXPECTED["open questions"]
    with closing(Workspace(old)) as workspace:
        assert workspace.corrected("story", "ann").by_id["raid"].note == "new"
        same(
            workspace.step("story", "ann", "undo").corrections, EXPECTED["layers"][0]["states"][-1]
        )
        for _ in range(EXPECTED["layers"][0]["undoable"]):
            workspace.step("story", "ann", "undo")
        assert workspace.status("story", "ann") == "new"


def test_importing_into_an_upgraded_workspace_makes_no_second_copy(old):
    with closing(Workspace(old)) as workspace:
        ids = workspace.document_ids()
        assert workspace.add_documents([workspace.document(id_) for id_ in ids]).ids == ids


GAINS_A_FIELD = """
import dataclasses, sys
from corefcore.core import document
document.Link = dataclasses.make_dataclass(
    "Link", [("author", str, "")], bases=(document.Link,), frozen=True, order=True
)
from corefcore.workspace import Workspace, edits
link = document.Link("member", "blast", "wounded", author="ann")
Workspace(sys.argv[1]).apply("story", "ann", edits.AddLink(link))
print([link.author for link in Workspace(sys.argv[1]).corrected("story", "ann").links])
"""


def test_a_record_can_gain_a_field(old):
    printed = subprocess.check_output([sys.executable, "-c", GAINS_A_FIELD, old], text=True)
    assert printed == "['ann', '']\n"


def die_while_upgrading(path, statements):
    connect, left = sqlite3.connect, iter(range(statements, -1, -1))

    def doomed(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA cache_size = 1")  # so that changes reach the file early
        connection.set_trace_callback(lambda _: next(left) or os._exit(9))
        return connection

    sqlite3.connect = doomed
    Workspace(path)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a fork server")
def test_a_kill_at_any_statement_of_an_upgrade_loses_nothing(old):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    for statements in range(1000):
        upgrading = context.Process(target=die_while_upgrading, args=(old, statements))
        upgrading.start()
        upgrading.join()
        if upgrading.exitcode != 9:
            break
        assert dump(old) == dump(FIXTURE)
    assert upgrading.exitcode == 0 and statements > 10
    with closing(Workspace(old)) as workspace:
        check_whole(workspace)


def test_an_old_workspace_that_cannot_be_written_can_be_read(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write whatever the mode says
    with closing(Workspace(old)) as workspace:
        check_whole(workspace)
        with pytest.raises(CorefcoreError, match="read-only"):
            workspace.apply("story", "ann", SetNote("raid", "new"))
    assert old.read_bytes() == FIXTURE.read_bytes()
