"""Any sequence of edits leaves a valid annotation, can be undone, and is scored as if afresh."""

import tempfile
from contextlib import closing
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import networkx
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from corefcore.core.document import LINK_KINDS, REALIS_VALUES, Link
from corefcore.scoring import score
from corefcore.views.correct.parts import span_of, words_of
from corefcore.workspace import Workspace, edits
from corefcore.workspace.corrections import hopper_edge, mention_key
from corefcore.workspace.layers import documents_in
from corefcore.workspace.live_scores import Scoreboard
from corefcore.workspace.review import Advice, Review
from tests.workspace.stories import ATTACK, STORY, TEXT, start

IDS = ("one", "two")
WORDS = words_of(TEXT)
spans = st.sets(st.integers(0, 9), min_size=1, max_size=2).map(lambda s: span_of(WORDS, s))
subtypes = st.sampled_from([ATTACK, "Life.Die"])


def edits_of(annotation):
    adding = st.builds(edits.AddMention, spans, subtypes)
    if not annotation.mentions:
        return adding
    one = st.sampled_from(sorted(annotation.by_id))
    some = st.lists(one, min_size=1, max_size=3, unique=True).map(tuple)
    any_link = st.builds(Link, st.sampled_from(LINK_KINDS), one, one)
    link = st.sampled_from(annotation.links) if annotation.links else any_link
    entity = (
        st.sampled_from([e.span for e in annotation.entities]) if annotation.entities else spans
    )
    return st.one_of(
        st.builds(edits.Join, some, one, st.booleans()),
        st.builds(edits.Split, some),
        st.builds(edits.AcceptLink, one, one),
        st.builds(edits.RejectLink, one, one, some),
        st.builds(edits.AddLink, any_link),
        st.builds(edits.RemoveLink, link),
        st.builds(edits.ReverseLink, link),
        adding,
        st.builds(edits.DeleteMentions, some),
        st.builds(edits.SetSpan, one, spans),
        st.builds(edits.SetSubtype, some, subtypes),
        st.builds(edits.SetRealis, some, st.sampled_from(REALIS_VALUES)),
        st.builds(edits.SetNote, one, st.text(max_size=3)),
        st.builds(edits.NameHopper, one, st.text(max_size=3)),
        st.builds(edits.MarkDone, st.booleans()),
        st.builds(edits.AddArgument, one, spans, st.sampled_from(["Victim", "Place"])),
        st.builds(edits.SetEntity, spans, st.sampled_from(["PER", "LOC"])),
        st.builds(edits.ResizeEntity, entity, spans),
        st.builds(edits.ChainEntities, st.tuples(entity, entity)),
        st.builds(edits.UnchainEntities, st.tuples(entity)),
        st.builds(edits.DeleteEntities, st.tuples(entity)),
    )


class Annotator(RuleBasedStateMachine):
    @initialize()
    def begin(self):
        self.folder = tempfile.TemporaryDirectory()
        self.workspace = Workspace(Path(self.folder.name, "work.sqlite"))
        self.workspace._database._connection.execute("PRAGMA synchronous = OFF")
        self.workspace.add_documents(replace(STORY, id=id_) for id_ in IDS)
        begun = start("raid attack blast | strike bombing", "raid>killed")
        self.past = {id_: [self.workspace.apply(id_, "ann", begun).corrections] for id_ in IDS}
        self.future = {id_: [] for id_ in IDS}
        self.boards = [Scoreboard(self.workspace, "ann", lambda a: a, blind) for blind in (0, 1)]

    @rule(id_=st.sampled_from(IDS), data=st.data())
    def edit(self, id_, data):
        for _ in range(3):
            self.try_edit(id_, data.draw(edits_of(self.past[id_][-1].annotation)), data)

    def try_edit(self, id_, edit, data):
        try:
            expected, _ = edit.apply(self.past[id_][-1], TEXT)
        except edits.Refusal as refusal:
            if refusal.remedies:
                self.try_edit(id_, data.draw(st.sampled_from(refusal.remedies)).edit, data)
            return
        assert self.workspace.apply(id_, "ann", edit).corrections == expected
        check_valid(expected)
        if expected != self.past[id_][-1]:
            self.past[id_].append(expected)
            self.future[id_].clear()

    @rule(id_=st.sampled_from(IDS))
    def undo(self, id_):
        if len(self.past[id_]) > 1:
            self.future[id_].append(self.past[id_].pop())
            assert self.workspace.step(id_, "ann", "undo").corrections == self.past[id_][-1]

    @rule(id_=st.sampled_from(IDS))
    def redo(self, id_):
        self.past[id_] += self.future[id_][-1:]
        del self.future[id_][-1:]
        assert self.workspace.step(id_, "ann", "redo").corrections == self.past[id_][-1]

    @invariant()
    def incremental_scores_equal_scores_from_scratch(self):
        corrected = documents_in(self.workspace, "ann", IDS)
        proposed = [replace(d, annotation=self.past[d.id][0].proposal) for d in corrected]
        afresh = score(map(self.workspace.document, IDS), corrected), score(corrected, proposed)
        for board, expected in zip(self.boards, afresh, strict=True):
            pooled = board.collection(IDS[0], self.workspace.progress("ann")).scores
            assert pooled.average == pytest.approx(expected.average)
            assert (pooled.subevent, pooled.member) == (expected.subevent, expected.member)

    def teardown(self):
        self.workspace.close()
        with self.folder, closing(Workspace(self.workspace.path)) as restarted:
            restarted._database._connection.execute("PRAGMA synchronous = OFF")
            for id_, past in self.past.items():
                for state in reversed(past):
                    assert restarted.history(id_, "ann").corrections == state
                    restarted.step(id_, "ann", "undo")
                assert restarted.status(id_, "ann") == "new"
                assert restarted.document(id_).annotation == STORY.annotation


def check_valid(corrections):
    annotation, facts = corrections.annotation, corrections.constraints
    assert len(set(map(mention_key, annotation.mentions))) == len(annotation.mentions)
    assert all(mention.text == mention.span.text(TEXT) for mention in annotation.mentions)
    types = {entity.span: entity.type for entity in annotation.entities}
    for argument in (a for mention in annotation.mentions for a in mention.arguments):
        assert (argument.text, argument.entity_type) == (
            argument.span.text(TEXT),
            types[argument.span],
        )
    for hopper in annotation.hoppers:
        assert all(a.span != b.span for a, b in combinations(map(annotation.by_id.get, hopper), 2))
        assert sum(id_ in hopper for id_, _ in annotation.hopper_names) <= 1
    edges = {hopper_edge(annotation, link) for link in annotation.links}
    assert networkx.is_directed_acyclic_graph(networkx.DiGraph(edge[1:] for edge in edges))
    assert all(annotation.corefer(*pair) for pair in facts.must_link)
    assert not any(annotation.corefer(*pair) for pair in facts.cannot_link)
    assert all(hopper_edge(annotation, link) in edges for link in facts.required_links)
    assert all(hopper_edge(annotation, link) not in edges for link in facts.forbidden_links)
    ties = Review(corrections, Advice()).links
    assert len(ties) == len(annotation.mentions) - len(annotation.hoppers)


TestAnnotator = Annotator.TestCase
TestAnnotator.settings = settings(max_examples=25, stateful_step_count=20)
