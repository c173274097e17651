"""The Correct screen's server side, without a browser."""

import threading
from contextlib import closing
from dataclasses import replace
from itertools import count

import msgspec
import pytest

from corefcore.core.document import Annotation, Argument, Document, Entity, Mention, Span
from corefcore.providers.encoder.network import Network
from corefcore.ui.runtime import background, services
from corefcore.ui.screens.correct.exchange import Envelope, answer
from corefcore.workspace import Workspace
from corefcore.workspace.adjudication import begin
from corefcore.workspace.edits import Split
from corefcore.workspace.rerun import prepare_layer
from corefcore.workspace.review import advise
from corefcore.workspace.setup import Setup
from tests.workspace.stories import GOLD, STORY, groups, start

numbers = count()


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    with closing(Workspace(tmp_path / "work.sqlite")) as workspace:
        workspace.add_documents([STORY, replace(STORY, id="no-text", text="")], "news")
        monkeypatch.setattr(services, "workspace", lambda: workspace)
        yield workspace


class Tab:
    """What the browser keeps between requests."""

    def __init__(self, document, layer="ann", **more):
        self.where = {"document": document, "annotator": "ann", "layer": layer, **more}
        self.where["tab"] = f"tab-{next(numbers)}"
        self.send("open")

    def send(self, op, id_=None, **fields):
        envelope = self.where | {
            "id": id_ or str(next(numbers)),
            "request": fields | {"op": op},
        }
        answered = answer(msgspec.convert(envelope, Envelope))
        if view := answered.view:
            self.view = view
            self.where |= {"seen": view.revision, "have": view.versions}
        return answered.reply


def test_annotation_without_its_text_can_still_be_corrected(workspace):
    tab = Tab("no-text")
    assert [choice.origin for choice in tab.view.starts] == ["imported", "mentions"]
    tab.send("start", origin="mentions")
    assert len(tab.view.parts.text) == len(GOLD.mentions)
    tab.send("join", mentions=["attack"], target="raid")
    assert groups(workspace.history("no-text", "ann")) == "raid attack"


def test_a_request_resent_to_a_restarted_server_is_not_applied_again(workspace):
    Tab("no-text").send("start", origin="imported")
    for tab in (Tab("no-text"), Tab("no-text")):
        reply = tab.send("delete", "lost", mentions=["raid"])
        assert (reply.message, reply.problem, tab.view.revision) == ("Deleted “raid”", None, 2)


def test_only_changed_parts_are_sent_again(workspace):
    tab = Tab("no-text")
    tab.send("start", origin="imported")
    tab.send("split", mentions=["raid"])
    assert msgspec.to_builtins(tab.view.parts) == {}
    tab.send("realis", mentions=["raid"], realis="Other")
    assert msgspec.to_builtins(tab.view.parts).keys() == {"mentions"}


def test_a_blind_annotator_is_sent_nothing_of_gold(workspace):
    workspace.set_blind("ann", True)
    tab = Tab("no-text")
    assert [choice.origin for choice in tab.view.starts] == ["mentions"]
    tab.send("start", origin="mentions")
    assert tab.view.work.gold is None and tab.view.work.scores.document is None


@pytest.mark.parametrize(("lead", "given"), [("ann", True), ("bob", False)])
def test_gold_that_a_collection_hides_does_not_come_back_as_the_resolvers(workspace, lead, given):
    workspace.save_setup("news", Setup(gold=False, lead=lead))
    Tab("story", settings={"given": "mentions"}).send("start", origin="resolver")
    spans = {mention.span for mention in workspace.history("story", "ann").annotation.mentions}
    assert spans and (spans == {mention.span for mention in GOLD.mentions}) == given


@pytest.mark.parametrize(
    ("hidden", "other"), [({"other_layers": False}, "bob"), ({"gold": False}, "")]
)
def test_what_is_hidden_is_not_offered_for_adjudication(workspace, hidden, other):
    for layer in ("ann", "bob"):
        workspace.apply("no-text", layer, start())
    tab = Tab("no-text", settle=["ann", other])
    assert tab.view.starts[0].origin == "agreement"
    workspace.save_setup("news", Setup(**hidden, lead="cy"))
    assert tab.send("start", origin="agreement").problem
    assert "agreement" not in [choice.origin for choice in tab.view.starts]


def test_an_open_tab_leaves_anothers_layer_once_that_is_hidden(workspace):
    workspace.apply("no-text", "bob", start("raid attack"))
    tab = Tab("no-text", "bob")
    workspace.save_setup("news", Setup(other_layers=False, lead="cy"))
    assert "hides" in tab.send("split", mentions=["raid"]).message
    assert groups(workspace.history("no-text", "bob")) == "raid attack"


def test_a_lead_cannot_start_anothers_layer_from_what_is_hidden_from_them(workspace):
    workspace.save_setup("news", Setup(suggestions=False, gold=False, lead="ann"))
    assert [choice.origin for choice in Tab("story", "bob").view.starts] == ["scratch"]


def test_an_adjudicator_is_offered_the_same_two_layers_on_the_next_document(workspace):
    for id_ in ("story", "no-text"):
        workspace.apply(id_, "ann", start("raid attack"))
        workspace.apply(id_, "bob", start())
    workspace.apply("story", "both", begin(workspace, "story", "ann", "bob"))
    tab = Tab("story", "both", settle=["ann", "bob"])
    tab.send("turn", step=1)
    assert (tab.view.document, tab.view.starts[0].label) == ("no-text", "What ann and bob agree on")
    tab.where["document"] = tab.view.document
    tab.send("start", origin="agreement")
    (dispute,) = tab.view.work.queue
    tab.send("settle", key=dispute.key, choice=0)
    assert groups(workspace.history("no-text", "both")) == "raid attack"


def test_another_tabs_edit_and_a_deleted_document_are_told_apart(workspace):
    tab = Tab("no-text")
    tab.send("start", origin="imported")
    workspace.apply("no-text", "ann", Split(("raid",)))
    assert tab.send("delete", mentions=["raid"]).problem == "stale"
    workspace.delete_documents(["no-text"])
    assert "was deleted or renamed" in tab.send("delete", mentions=["raid"]).message


def test_a_full_disk_is_named_and_the_same_request_works_afterwards(workspace):
    tab = Tab("no-text")
    tab.send("start", origin="imported")
    note = {"mention": "raid", "text": "long " * 2000, "was": ""}
    for pages, problem, revision in ((1, "failed", 1), (10**6, None, 2)):
        with workspace.transaction() as connection:
            connection.execute(f"PRAGMA max_page_count = {pages}")
        reply = tab.send("note", "once", **note)
        assert (reply.problem, tab.view.revision) == (problem, revision)
        assert ("disk is full, so nothing was changed" in reply.message) == bool(problem)


def test_a_collection_without_help_offers_only_the_text(workspace):
    workspace.save_setup("news", Setup(suggestions=False, gold=False, lead="lead"))
    tab = Tab("story")
    assert [choice.origin for choice in tab.view.starts] == ["scratch"]
    assert tab.send("start", origin="mentions").problem == "refused"
    tab.send("start", origin="scratch")
    assert (tab.view.work.gold, tab.view.work.scores.document) == (None, None)
    assert workspace.history("story", "ann").corrections.proposal is None


def test_no_edit_advice_or_rerun_encodes_the_text_again(workspace, monkeypatch):
    tab = Tab("story")
    tab.send("start", origin="resolver")
    assert tab.view.work.model == "encoder"
    for name in ("_read", "_encode"):
        monkeypatch.setattr(Network, name, lambda *_: pytest.fail("the text was read again"))
    (added,) = tab.send("add", words=[2], subtype="Conflict.Attack", realis="Actual").added
    tab.send("rerun", find_mentions=True)
    document, annotation = workspace.document("story"), workspace.corrected("story", "ann")
    resolver = services.resolver()
    assert advise(document, annotation, resolver, resolver.sieves).likeliest[added]
    prepared = prepare_layer(document, annotation, resolver)
    assert resolver.why_not(prepared, resolver.run(prepared), annotation.mentions[0].id, added)


def test_a_pronoun_is_shown_with_the_name_of_its_chain(workspace):
    text, man, he = "A man fled. He was arrested.", Span.of(0, 5), Span.of(12, 14)
    arrest = Mention("e", Span.of(19, 27), "arrested", arguments=(Argument("Person", he, "He"),))
    entities = Entity(man, "PER", "c"), Entity(he, "PER", "c")
    workspace.add_documents([Document("fled", text, Annotation((arrest,), entities=entities))])
    tab = Tab("fled")
    tab.send("start", origin="imported")
    assert [argument.text for argument in tab.view.parts.mentions[0].arguments] == ["He (A man)"]


def test_slow_advice_for_one_person_holds_up_nobody_else(workspace, monkeypatch):
    begun, may_end = threading.Event(), threading.Event()

    def advise_slowly(document, *_):
        if document.id == "long":
            begun.set()
            may_end.wait()
        return document.id

    monkeypatch.setattr(background, "advise", advise_slowly)
    setup = GOLD, services.default_settings(), services.launch().sieves
    slow = background.advice(replace(STORY, id="long"), *setup)
    try:
        assert begun.wait(60)
        assert background.advice(replace(STORY, id="short"), *setup).result(60) == "short"
        assert not slow.done()
    finally:
        may_end.set()


def test_the_resolvers_arguments_become_the_layers_own_at_the_first_change(workspace):
    workspace.apply("story", "ann", start())
    tab = Tab("story")
    assert "arguments" not in tab.view.work.layers
    tab.send("attach", mention="bombing", role="Place", words=[2])
    own = workspace.corrected("story", "ann")
    assert ("Place", "port") in [(a.role, a.text) for a in own.by_id["bombing"].arguments]
    assert "Victim" in [argument.role for argument in own.by_id["wounded"].arguments]
