import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from corefcore.cli import main
from corefcore.core.document import Document
from corefcore.formats.loading import read
from corefcore.pipeline.sieves.config import load_sieves
from corefcore.support.errors import CorefcoreError
from corefcore.workspace import Workspace
from corefcore.workspace.edits import AddLink, Join, MarkDone, SetNote, Split, Start
from corefcore.workspace.importing import add_layer
from corefcore.workspace.layers import documents_in
from corefcore.workspace.live_scores import Scoreboard
from corefcore.workspace.log import StaleEdit
from tests.workspace.stories import GOLD, STORY, TEXT, annotation, groups, links, start

FIXTURES = Path(__file__).parents[1] / "fixtures" / "workspace"
JOIN = Join(("attack",), "raid")


def test_edits_and_their_undo_survive_a_restart(workspace):
    for edit in (start(), JOIN, Join(("strike",), "raid")):
        workspace.apply("story", "ann", edit)
    workspace.step("story", "ann", "undo")
    with closing(Workspace(workspace.path)) as again:
        assert groups(again.history("story", "ann")) == "raid attack"
        assert groups(again.step("story", "ann", "redo")) == "raid attack strike"
        assert [entry.summary for entry in again.history("story", "ann").entries[-2:]] == [
            "Undone: Moved “strike” to the hopper of “raid”",
            "Redone: Moved “strike” to the hopper of “raid”",
        ]
        assert again.document("story") == STORY


def test_status_follows_the_log_and_each_annotator_has_their_own(workspace):
    seen = [workspace.status("story", "ann")]
    for edit in (start(), MarkDone()):
        workspace.apply("story", "ann", edit)
        seen.append(workspace.status("story", "ann"))
    assert seen == ["new", "in progress", "done"]
    assert workspace.corrected("story", "bob") is None
    assert (workspace.annotators(), workspace.last_edited("ann")) == (["ann"], "story")
    for _ in range(3):
        workspace.step("story", "ann", "undo")
    assert (workspace.status("story", "ann"), workspace.progress("ann")) == ("new", {})


def test_an_edit_made_on_an_old_view_is_refused_even_from_another_process(workspace):
    seen = workspace.apply("story", "ann", start()).revision
    with closing(Workspace(workspace.path)) as other:
        other.apply("story", "ann", JOIN, seen)
    with pytest.raises(StaleEdit):
        workspace.apply("story", "ann", Join(("blast",), "bombing"), seen)
    assert groups(workspace.history("story", "ann")) == "raid attack"


def test_a_repeated_request_is_applied_once(workspace):
    workspace.apply("story", "ann", start())
    workspace.apply("story", "ann", JOIN)
    for _ in range(2):
        history = workspace.step("story", "ann", "undo", request="key-1")
    assert (history.revision, history.started) == (3, True)


def test_importing_again_keeps_work_and_never_replaces_text_or_gold(workspace):
    workspace.apply("story", "ann", start("raid attack"))
    other_gold, other_text = replace(STORY, annotation=annotation()), Document("story", "Rain.")
    for _ in range(2):
        report = workspace.add_documents([STORY, Document("story", TEXT), other_gold, other_text])
        assert report.ids == ["story", "story", "story-2", "story-3"]
    assert workspace.document("story").annotation == GOLD
    assert groups(workspace.history("story", "ann")) == "raid attack"


def test_gold_may_follow_its_text(workspace):
    workspace.add_documents([Document("later", TEXT)])
    assert workspace.document("later").annotation is None
    report = workspace.add_documents([replace(STORY, id="later")])
    assert workspace.document("later").annotation == GOLD and "now its gold" in report.warnings[0]


def test_an_imported_layer_replaces_work_only_until_undone(workspace):
    workspace.apply("story", "bob", start("blast bombing"))
    (warning,) = add_layer(workspace, [STORY], "bob", "news").warnings
    assert "Undo" in warning and workspace.corrected("story", "bob") == GOLD
    assert groups(workspace.step("story", "bob", "undo")) == "blast bombing"


def test_deleting_a_document_deletes_its_layers(workspace):
    workspace.apply("story", "ann", start())
    workspace.delete_documents(["story"])
    with pytest.raises(CorefcoreError, match="no document 'story'"):
        workspace.document("story")
    workspace.add_documents([STORY])
    assert workspace.status("story", "ann") == "new"


def test_names_and_searches_are_text_not_sql(workspace):
    name = "x'); DROP TABLE log; --"
    workspace.add_documents([Document(name, "100% Überfall")], name)
    assert workspace.document_ids(name) == workspace.search("ÜBERFALL %") == [name]
    assert workspace.search("PORT ship") == ["story"]


def test_sieve_sets_and_runs_are_kept_by_name(workspace):
    sieves = replace(load_sieves("paper"), name="mine")
    workspace.save_sieves(sieves)
    workspace.save_run("theirs", [Document("old", "")])
    workspace.save_run("theirs", [STORY])
    assert workspace.sieve_sets() == {"mine": sieves}
    assert (workspace.runs(), workspace.run("theirs")) == (["theirs"], [STORY])


def test_a_backup_is_a_whole_workspace(workspace, tmp_path):
    history = workspace.apply("story", "ann", start("raid attack"))
    (tmp_path / "copy.sqlite").write_bytes(workspace.backup())
    with closing(Workspace(tmp_path / "copy.sqlite")) as copy:
        assert copy.history("story", "ann") == history
        assert groups(copy.apply("story", "ann", Split(("raid",)))) == ""


def test_a_version_1_workspace_still_opens(tmp_path):
    with closing(Workspace(shutil.copy(FIXTURES / "version-1.sqlite", tmp_path))) as old:
        history = old.history("story", "ann")
        assert old.document("story") == STORY
        assert (groups(history), links(history)) == ("raid attack strike", "raid>killed")
        assert history.annotation.by_id["raid"].note == "the first one"
        assert old.history("story", "ann").corrections.constraints.cannot_link
        assert old.step("story", "ann", "redo").corrections.done
        assert old.history("story", "adjudicated").corrections.sources[1] == ("", GOLD)
        for _ in history.entries:
            history = old.step("story", "ann", "undo")
        assert not history.started


def export(workspace, output, *options):
    return main(["export", "-o", str(output), "--workspace", str(workspace.path), *options])


def test_export_gives_back_the_corrected_annotation(workspace, tmp_path, capsys):
    for edit in (start(), JOIN, SetNote("raid", "sure")):
        workspace.apply("story", "ann", edit)
    assert export(workspace, tmp_path / "out.json", "--to", "json") == 0
    assert "1 not marked done" in capsys.readouterr().err
    assert read(tmp_path / "out.json")[0].annotation == workspace.corrected("story", "ann")
    assert export(workspace, tmp_path / "gold.json", "--to", "json", "--imported") == 0
    assert read(tmp_path / "gold.json") == [STORY]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "ann, bob; name one"),
        (["--annotator", "cat"], "'cat' is not among them"),
        (["--annotator", "ann", "--done"], "no finished documents"),
        (["--annotator", "ann", "--collection", "blogs"], "it has news"),
        (["--workspace", "missing.sqlite"], "no workspace here"),
    ],
)
def test_export_says_what_is_wrong(workspace, tmp_path, capsys, options, cause):
    for annotator in ("ann", "bob"):
        workspace.apply("story", annotator, start())
    assert export(workspace, tmp_path / "out", "--to", "brat", *options) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_large_collection_is_scored_a_little_at_a_time(workspace):
    for id_ in workspace.add_documents(replace(STORY, id=str(n)) for n in range(4)).ids:
        workspace.apply(id_, "ann", start("raid attack"))
    board, started = Scoreboard(workspace, "ann", lambda gold: gold), workspace.progress("ann")
    pooled = [board.collection("0", started, seconds=-1) for _ in range(3)]
    assert [(p.waiting, p.documents) for p in pooled] == [(2, 1), (1, 1), (0, 4)]


def test_a_link_loses_the_models_confidence_once_a_person_confirms_it(workspace):
    links = tuple(replace(link, confidence=0.6) for link in GOLD.links)
    workspace.apply("story", "ann", Start("resolver", replace(GOLD, links=links)))
    for edit, expected in ((AddLink(GOLD.links[0]), [None, 0.6]), (MarkDone(), [None, None])):
        workspace.apply("story", "ann", edit)
        (document,) = documents_in(workspace, "ann", ["story"])
        assert [link.confidence for link in document.annotation.links] == expected


def test_a_link_that_changes_only_in_confidence_is_logged_and_undone(workspace):
    def confidences(history):
        return {link.confidence for link in history.annotation.links}

    for confidence in (0.6, 0.9):
        found = replace(GOLD, links=tuple(replace(k, confidence=confidence) for k in GOLD.links))
        workspace.apply("story", "ann", Start("resolver", found, found))
    with closing(Workspace(workspace.path)) as reopened:
        assert confidences(reopened.history("story", "ann")) == {0.9}
        assert confidences(reopened.step("story", "ann", "undo")) == {0.6}
