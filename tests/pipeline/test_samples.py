"""The bundled samples and evaluation sets keep to the conventions their READMEs state."""

import re
from collections import Counter
from pathlib import Path

import networkx as nx
import pytest

from corefcore import formats
from corefcore.core.document import ALL_LAYERS, LINK_KINDS, REALIS_VALUES, UNTYPED
from corefcore.formats.loading import read
from corefcore.language.layout import detect_layout
from corefcore.support.locations import SAMPLES

DATA = Path(__file__).parents[2] / "benchmarks" / "data"
SAMPLE_FILES = sorted(SAMPLES.glob("*.json"))
DATA_FILES = sorted(DATA.glob("*.json"))
ONTOLOGY = {
    "Business": "Start-Org End-Org Declare-Bankruptcy Merge-Org",
    "Conflict": "Attack Demonstrate",
    "Contact": "Meet Correspondence Broadcast Contact",
    "Justice": "Arrest-Jail Release-Parole Trial-Hearing Charge-Indict Sue Convict Sentence Fine "
    "Execute Extradite Acquit Appeal Pardon",
    "Life": "Be-Born Marry Divorce Injure Die",
    "Manufacture": "Artifact",
    "Movement": "Transport-Person Transport-Artifact",
    "Personnel": "Start-Position End-Position Nominate Elect",
    "Transaction": "Transfer-Ownership Transfer-Money Transaction",
}
RICH_ERE = {f"{type_}.{name}" for type_, names in ONTOLOGY.items() for name in names.split()}

each_sample = pytest.mark.parametrize("path", SAMPLE_FILES, ids=lambda path: path.stem)
each_file = pytest.mark.parametrize("path", SAMPLE_FILES + DATA_FILES, ids=lambda path: path.stem)
each_half = pytest.mark.parametrize("half", ["dev", "test"])


@pytest.fixture(scope="module")
def samples():
    return read(*SAMPLE_FILES)


def word_count(document):
    return len(re.sub(r"<[^>\n]+>", "", document.text).split())


def hierarchy(annotation, kinds=LINK_KINDS):
    hopper = annotation.hopper_of
    return nx.DiGraph(
        (hopper[link.parent], hopper[link.child]) for link in annotation.links if link.kind in kinds
    )


def subtypes(documents):
    return {mention.subtype for document in documents for mention in document.annotation.mentions}


@each_file
def test_triggers_are_whole_words_of_the_text(path):
    report = formats.load([path])
    assert report.documents and not report.warnings and not report.failures
    for document in report.documents:
        words = [word.span() for word in re.finditer(r"\w+", document.text)]
        starts, ends = map(set, zip(*words, strict=True))
        for mention in document.annotation.mentions:
            assert mention.span.text(document.text) == mention.text
            assert mention.span.start in starts and mention.span.end in ends


@each_file
def test_a_hopper_has_one_known_subtype_and_no_span_twice(path):
    for document in read(path):
        gold = document.annotation
        assert subtypes([document]) <= RICH_ERE | {UNTYPED}
        for hopper in gold.hoppers:
            assert len({gold.by_id[id_].subtype for id_ in hopper}) == 1
            assert len({gold.by_id[id_].span for id_ in hopper}) == len(hopper)


@each_file
def test_links_are_direct_and_acyclic_and_members_share_their_collections_subtype(path):
    for document in read(path):
        gold = document.annotation
        assert nx.is_directed_acyclic_graph(hierarchy(gold))
        for kind in LINK_KINDS:
            graph = hierarchy(gold, [kind])
            assert set(nx.transitive_reduction(graph).edges) == set(graph.edges)
        for link in gold.links:
            if link.kind == "member":
                assert gold.by_id[link.parent].subtype == gold.by_id[link.child].subtype


@each_file
def test_a_quoted_mention_corefers_with_its_original(path):
    for document in read(path):
        gold, layout = document.annotation, detect_layout(document)
        for mention in gold.mentions:
            if layout.in_quote(mention.span.start):
                first = gold.by_id[gold.hoppers[gold.hopper_of[mention.id]][0]]
                assert not layout.in_quote(first.span.start), (document.id, mention.id)


@each_sample
def test_a_sample_is_named_sized_and_fully_labelled(path):
    (document,) = read(path)
    gold = document.annotation
    assert document.id == path.stem
    assert document.metadata["title"]
    assert 150 <= word_count(document) <= 600
    assert gold.layers == ALL_LAYERS - {"arguments", "entities"}
    assert {mention.realis for mention in gold.mentions} <= set(REALIS_VALUES)
    assert len(gold.hoppers) < len(gold.mentions)
    assert gold.links


def test_six_samples_are_stories_with_headlines_and_three_are_threads_with_quotes(samples):
    layouts = [detect_layout(document) for document in samples]
    assert Counter((layout.genre, layout.is_markup) for layout in layouts) == {
        ("newswire", False): 6,
        ("forum", False): 2,
        ("forum", True): 1,
    }
    assert all(layout.quotes if layout.genre == "forum" else layout.headline for layout in layouts)


def test_a_word_in_the_samples_carries_two_subtypes(samples):
    spans = Counter((d.id, mention.span) for d in samples for mention in d.annotation.mentions)
    assert max(spans.values()) == 2


def test_the_deepest_subevent_tree_has_three_levels_below_its_root(samples):
    trees = [hierarchy(document.annotation, ["subevent"]) for document in samples]
    assert max(nx.dag_longest_path_length(tree) for tree in trees) == 3


def test_the_opening_sample_is_short_and_has_both_kinds_of_link():
    (document,) = read(SAMPLES / "harbour-blast.json")
    assert word_count(document) <= 180
    assert {link.kind for link in document.annotation.links} == set(LINK_KINDS)


@each_half
def test_members_mixes_collections_with_look_alikes(half):
    documents = read(DATA / f"members-{half}.json")
    assert Counter(bool(d.annotation.links) for d in documents) == {True: 17, False: 8}
    assert {link.kind for d in documents for link in d.annotation.links} == {"member"}


@each_half
def test_senses_covers_the_rare_subtypes_and_holds_decoys(half):
    documents = read(DATA / f"senses-{half}.json")
    common = ("Conflict.", "Contact.", "Movement.", "Life.Die", "Life.Injure")
    assert {name for name in RICH_ERE if not name.startswith(common)} <= subtypes(documents)
    assert UNTYPED not in subtypes(documents)
    assert len(documents) == 91
    assert 27 <= sum(not document.annotation.mentions for document in documents) <= 33


@each_half
def test_forum_holds_short_threads_with_rich_ere_events_only(half):
    documents = read(DATA / f"forum-{half}.json")
    assert [detect_layout(document).genre for document in documents] == ["forum"] * 8
    assert all(80 <= word_count(document) <= 150 for document in documents)
    assert UNTYPED not in subtypes(documents)


def test_no_text_is_used_twice():
    texts = [document.text for document in read(*SAMPLE_FILES, *DATA_FILES)]
    assert len(set(texts)) == len(texts)
