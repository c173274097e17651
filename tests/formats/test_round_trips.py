"""Each format gives back what it claims to hold, and damage raises nothing but our own error."""

import io
import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch

import cassis
import pytest
import udapi
from hypothesis import given, settings
from hypothesis import strategies as st

from corefcore.core.document import (
    ALL_LAYERS,
    UNTYPED,
    Annotation,
    Argument,
    Document,
    Entity,
    Link,
    Mention,
    Span,
)
from corefcore.formats import WRITABLE, in_same_units, load_files, losses, render, to_download
from corefcore.formats.loading import read
from corefcore.support.errors import CorefcoreError
from tests.formats.helpers import only, triggers, zipped

FIXTURES = Path(__file__).parents[1] / "fixtures"
READABLE = [name for name in WRITABLE if not name.startswith(("csv", "maven", "conll-mentions"))]
WORDS = [
    "raid",
    "café",
    "🚢",
    "&amp;",
    "<b>",
    "#1",
    '"so"',
    "=1+1",
    "(2)",
    "-",
    "a\x0bb",
    "\ufeffx",
    "a|b_[1]\\",
    "Stop.",
]
SUBTYPES = ["Justice.Arrest-Jail", "Attack.Databreach", "Life.Die.Other", "Process_end", UNTYPED]
SUBTYPES += ["Protest march", "Gene_Expression", "a|b (c), d-e", "Person"]


@st.composite
def documents(draw):
    text, ranges = "", []
    for word in draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=12)):
        ranges.append((len(text), len(text) + len(word)))
        text += word + draw(st.sampled_from([" ", "\n", "\r\n", "\t", "\u00a0", ". ", "\u2028"]))
    word_spans = st.sampled_from(ranges).map(lambda piece: Span((piece,)))
    pairs = st.lists(st.sampled_from(ranges), min_size=1, max_size=2).map(tuple).map(Span)
    spans = word_spans | pairs | pairs.map(lambda span: Span.of(span.start, span.end))
    spans |= word_spans.map(lambda span: Span.of(span.start, span.start + 1))
    entities = [
        Entity(
            span, draw(st.sampled_from(["PER", "TIME", "WEA"])), draw(st.sampled_from(["", "a"]))
        )
        for span in draw(st.lists(word_spans, max_size=3, unique=True))
    ]
    mentions, hoppers = [], defaultdict(list)
    for number, span in enumerate(draw(st.lists(spans, max_size=6))):
        arguments = tuple(
            Argument(role, entity.span, entity.span.text(text), entity.type)
            for entity in entities
            for role in draw(st.lists(st.sampled_from(["Victim", "Arg1"]), max_size=1))
        )
        mention = Mention(
            draw(st.sampled_from(["E", "a, b"])) + str(number),
            span,
            span.text(text),
            draw(st.sampled_from(SUBTYPES)),
            draw(st.sampled_from(["Actual", "Other", ""])),
            arguments,
            draw(st.sampled_from(["", "sure? <b>", "a;\nb"])),
        )
        mentions.append(mention)
        hoppers[draw(st.integers(0, 3))].append(mention.id)
    ids = st.sampled_from([mention.id for mention in mentions] or [None])
    links = st.builds(Link, st.sampled_from(["subevent", "member"]), ids, ids)
    annotation = Annotation(
        tuple(mentions),
        tuple(map(tuple, hoppers.values())),
        tuple(draw(st.lists(links, max_size=3))) if mentions else (),
        tuple(entities),
        draw(st.frozensets(st.sampled_from(sorted(ALL_LAYERS)))),
        draw(st.sampled_from([None, (), (ranges[0],)])),
        ((mentions[0].id, "the raid"),) if mentions and draw(st.booleans()) else (),
    )
    return Document(
        draw(st.sampled_from(["d", "APW_1.0002", "two words", "../up", "README", "a.txt", "é"])),
        text,
        annotation,
        draw(st.sampled_from([None, "forum"])),
        draw(st.sampled_from([None, (0, 0), ranges[0]])),
        draw(st.sampled_from([(), (tuple(ranges),)])),
        draw(st.sampled_from([{}, {"source": "x"}])),
    )


def aspects(document):
    """Each part of a document, without ids or order, by the words that announce its loss.

    Spans count characters that are no white space, so that respacing excuses nothing else.
    """
    annotation, text = document.annotation, document.text

    def ink(offset):
        return len(re.sub(r"[\s_]", "", text[:offset]))

    def place(span):
        return ink(span.start), ink(span.end)

    spot = {mention.id: place(mention.span) for mention in annotation.mentions}
    chains = defaultdict(set)
    for entity in annotation.entities:
        chains[entity.chain or entity].add((place(entity.span), entity.type))

    def each(value):
        return Counter((spot[m.id], value(m)) for m in annotation.mentions)

    spans = "exact span|same words|first word|outside the annotated"
    return {
        "ids of 1 document": document.id,
        "the text|spacing and markup|control characters": text,
        "genre": document.genre,
        "headline": document.headline,
        "metadata": document.metadata.get("source"),
        spans: each(lambda m: None),
        f"spacing and markup|{spans}": Counter(
            (m.span.start, m.span.end) for m in annotation.mentions
        ),
        f"gaps|{spans}": each(lambda m: re.sub(r"[\s_]", "", m.text)),
        f"subtypes|spelling|{spans}": each(lambda m: m.subtype),
        f"realis|spelling|{spans}": each(lambda m: m.realis),
        f"argument|spelling|{spans}": each(
            lambda m: tuple((a.role, place(a.span), a.entity_type) for a in m.arguments)
        ),
        f"note|{spans}": each(lambda m: m.note),
        "entity|participant|spelling": Counter(map(frozenset, chains.values())),
        f"the coreference|{spans}": sorted(sorted(map(spot.get, h)) for h in annotation.hoppers),
        f"(subevent|member) link|{spans}": sorted(
            (k.kind, spot[k.parent], spot[k.child]) for k in annotation.links
        ),
        "hopper name": [name for _, name in annotation.hopper_names],
        "which sentences": annotation.coverage,
    }


def reread(document, format_name):
    name, content = to_download([document], format_name)
    return only(load_files({name: content}))


@given(documents())
def test_whatever_changes_was_announced_as_lost(document):
    for format_name in READABLE:  # in one test, as drawing a document takes longer than writing it
        check_losses(document, format_name)


def check_losses(document, format_name):
    announced = "; ".join(losses([document], format_name))
    again = reread(document, format_name)
    before, after = (
        aspects(document),
        aspects(again if again.text else replace(again, text=document.text)),
    )
    for words in before:
        assert before[words] == after[words] or re.search(words, announced), (format_name, words)


@given(documents(), st.booleans())
def test_native_json_loses_nothing(document, annotated):
    document = document if annotated else replace(document, annotation=None)
    assert reread(document, "json") == document
    assert losses([document], "json") == []


@given(documents())
def test_tbf_keeps_layers_and_the_order_of_mentions(document):
    before, after = document.annotation, reread(document, "tbf").annotation
    assert after.layers == before.layers - {"arguments", "entities"}
    assert [m.span for m in after.mentions] == [m.span for m in before.mentions]


@given(documents())
def test_a_maven_prediction_gives_its_gold_the_same_hoppers_and_subevents(document):
    def structure(annotation):
        ends = ((k.parent, k.child) for k in annotation.links if k.kind == "subevent")
        pairs = {tuple(map(annotation.hopper_of.get, pair)) for pair in ends}
        return annotation.hoppers, {(first, second) for first, second in pairs if first != second}

    _, (again,) = in_same_units([document], [reread(document, "maven-ere")])
    assert structure(again.annotation) == structure(document.annotation)


@pytest.mark.parametrize("format_name", ["conll", "tbf-tokens", "corefud", "jsonlines"])
@settings(max_examples=20)
@given(document=documents())
def test_tokens_do_not_depend_on_the_annotation(format_name, document):
    def tokens(document):
        if format_name == "tbf-tokens":
            return [c for name, c in render([document], format_name).items() if ".tab" in name]
        again = reread(document, format_name)
        return [again.text[start:end] for sentence in again.tokens for start, end in sentence]

    bare = Annotation((Mention("E1", Span.of(0, 1)),))
    assert tokens(document) == tokens(replace(document, annotation=bare))


@given(documents())
def test_udapi_finds_the_same_chains_in_corefud(document):
    content = render([document, replace(document, id="second")], "corefud")["events.conllu"]
    theirs = udapi.Document()
    with patch("gc.collect"):  # udapi collects after each file, which takes long in a full run
        theirs.from_conllu_string(content.decode())
    chains = [["".join(w.form for w in m.words) for m in e.mentions] for e in theirs.coref_entities]
    again = reread(document, "corefud")
    ours = [[re.sub(r"[\s_]", "", words) for words in hopper] for hopper in triggers(again)] * 2
    assert sorted(sorted(w.replace("_", "") for w in c) for c in chains) == sorted(
        map(sorted, ours)
    )


@pytest.mark.parametrize("format_name", ["cas-xmi", "cas-json"])
@settings(max_examples=20)
@given(document=documents())
def test_cassis_finds_the_same_chains(format_name, document):
    content, *types = map(io.BytesIO, render([document], format_name).values())
    cas = (
        cassis.load_cas_from_xmi(content, cassis.load_typesystem(*types))
        if types
        else cassis.load_cas_from_json(content)
    )
    chains = []
    for chain in cas.select("de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceChain"):
        chains.append([])
        link = chain.first
        while link:
            chains[-1].append((link.begin, link.end))
            link = link.next
    spans = {m.id: (m.span.start, m.span.end) for m in document.annotation.mentions}
    assert sorted(chains) == sorted([spans[i] for i in h] for h in document.annotation.hoppers)


@pytest.mark.parametrize("format_name", READABLE)
@pytest.mark.parametrize("text", ["", "Nothing to see."])
def test_a_document_without_mentions_survives(format_name, text):
    document = reread(Document("quiet", text, Annotation()), format_name)
    assert (document.id, document.annotation.mentions) == ("quiet", ())


@cache
def undamaged():
    """Sets of files that load together."""
    sets = [{path.name: path.read_bytes()} for path in sorted((FIXTURES / "formats").iterdir())]
    sets.append({n: c for files in sets for n, c in files.items() if re.match("wiki|coref", n)})
    rich = read(FIXTURES / "formats/version-1.json", FIXTURES / "inputs/forum.rich_ere.xml")
    sets += [render([d], name) for d in rich for name in READABLE]
    for folder in sorted(FIXTURES.glob("interchange/*/")):
        sets.append({path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()})
    sets += [{path.name: path.read_bytes()} for path in sorted(FIXTURES.glob("hazards/*.*"))]
    return [*sets, {"all.zip": zipped(sets[-1])}]


JUNK = [b"", b"-1", b"0", b"7", b"9" * 5000, b"null", b"[]", b"{}", b'""', b"\t", b"\n", b"\xff"]
JUNK += [b" ", b"\0", b"T1", b"E1", b"t0", b"1e999", b"<a/>", b"\\ud800", "²".encode(), b"true"]


def test_damaged_input_is_reported_and_what_loads_can_be_written():
    for seed in range(1000):
        damage_and_load(Random(seed))


def damage_and_load(random):
    files = dict(random.choice(undamaged()))
    for _ in range(random.randint(1, 2)):
        name = random.choice(sorted(files))
        content = files[name]
        unit = random.choice([rb"\w+", rb"\d+", rb'"[^"]*"', rb"\[[^\[\]]*\]", rb".*\n", rb"(?s)."])
        start, end = random.choice([m.span() for m in re.finditer(unit, content)] or [(0, 0)])
        junk = random.choice([*JUNK, b"", content[start:end] * 2])
        files[name] = content[:start] + junk + (b"" if random.random() < 0.1 else content[end:])
    report = load_files(files)
    assert all(failure.startswith(tuple(files)) for failure in report.failures)
    format_name = random.choice(list(WRITABLE))
    try:
        render(report.documents, format_name)
    except CorefcoreError as error:
        assert str(error).startswith("document ")
