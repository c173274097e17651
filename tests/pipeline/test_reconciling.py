from types import SimpleNamespace

from corefcore import Document
from corefcore.pipeline.reconciling import reconcile
from tests.inline import marked, prepared, resolver

DEAL = "The {takeover|Buy} went ahead. The {purchase|Buy} was dear. The {merger|Merge} is done."


def reconciled(chances, **thresholds):
    document = marked(DEAL)
    labeller = SimpleNamespace(
        subtype_odds=lambda _, mentions: [{mention.subtype: 0.9} for mention in mentions],
    )
    scorer = SimpleNamespace(
        thresholds=thresholds, on=lambda _: lambda edges: [chances[edge] for edge in edges]
    )
    found, changes = reconcile(resolver().parse(document), document.annotation, labeller, scorer)
    return [mention.subtype for mention in found.mentions], changes


def test_a_sure_group_takes_its_favourite_subtype_and_names_a_witness():
    subtypes, (change,) = reconciled({(0, 1): 0.9, (0, 2): 0.7, (1, 2): 0.8}, reconcile=0.5)
    assert subtypes == ["Buy"] * 3
    assert (change.mention, change.before, change.witness) == ("m3", "Merge", "m2")


def test_one_unlikely_pair_keeps_a_mention_out():
    chances = {(0, 1): 0.9, (0, 2): 0.2, (1, 2): 0.99}
    assert reconciled(chances, reconcile=0.5) == (["Buy", "Buy", "Merge"], ())


def test_a_scorer_that_never_saw_pairs_of_two_subtypes_changes_none():
    assert reconciled({(0, 1): 1, (0, 2): 1, (1, 2): 1}) == (["Buy", "Buy", "Merge"], ())


def test_the_trace_shows_each_change_as_it_stands_in_the_result():
    text = (
        "Orlam Foods agreed to buy Varde Mills on Monday. The takeover is worth $2 billion. "
        "The deal will close in May, and the merger needs approval."
    )
    trace = resolver().run(resolver().prepare(Document("deal", text)))
    result = trace.result
    assert trace.relabellings
    for change in trace.relabellings:
        assert change.before != change.after
        assert {result.by_id[n].subtype for n in (change.mention, change.witness)} == {change.after}


def test_given_mentions_are_never_relabelled():
    trace = resolver().run(prepared(DEAL))
    assert [mention.subtype for mention in trace.result.mentions] == ["Buy", "Buy", "Merge"]
    assert not trace.relabellings
