"""Runs over texts whose parse is one word per token, so that no model is needed."""

import re

import pytest

from corefcore.analysis.output import Case, Output
from corefcore.analysis.scorer import Parses
from corefcore.analysis.study import Run
from corefcore.core.document import LINK_KINDS, Annotation, Document, Link, Mention, Span
from corefcore.language.layout import Layout
from corefcore.language.parse import Parse, Sentence, Word
from corefcore.pipeline.trace import Check, Decision, Pass, Trace
from corefcore.scoring import Key, Rules
from corefcore.scoring.counts import FULL_METRICS, MENTION_METRICS, PARTIAL_METRICS

PASSES = (Pass("first", "First", ""), Pass("second", "Second", ""))


def parse_of(text):
    """A sentence a line. A word's lemma is itself without digits: `raid2` is a form of `raid`."""
    sentences = []
    for number, line in enumerate(re.finditer(r".+", text)):
        tokens = enumerate(re.compile(r"\S+").finditer(text, *line.span()))
        words = (
            Word(number, i, *t.span(), t[0], t[0].rstrip("0123456789"), "NOUN", "NN", -1, "root")
            for i, t in tokens
        )
        sentences.append(Sentence(tuple(words)))
    return Parse(text, Layout("newswire", None, ((0, len(text)),)), tuple(sentences))


def labels(text, hoppers, subevents="", **fields):
    """`"raid1 raid2 | fire/Life.Die | big_blast"`: words of the text, with a subtype if wanted."""
    mentions, groups = [], []
    for hopper in hoppers.split("|"):
        groups.append(tuple(hopper.split()))
        for name in groups[-1]:
            words, _, subtype = name.replace("_", " ").partition("/")
            span = Span.of(*re.search(rf"\b{words}\b", text).span())
            mentions.append(Mention(name, span, words, subtype or "Conflict.Attack"))
    links = tuple(Link("subevent", *link.split(">")) for link in subevents.split())
    return Annotation(tuple(mentions), tuple(groups), links, **fields)


def decided(start, *links):
    """A trace from (pass, antecedent, mention) triples."""
    checks = (Check("same subtype", True, "yes"), Check("toy", True, "looks alike"))
    decisions = tuple(Decision(index, "coreference", m, a, checks) for index, a, m in links)
    return Trace(start, PASSES, decisions)


def run_of(gold, system, text="", typed=True):
    """`system` is a trace, or an annotation as an imported run has it."""
    trace = system if isinstance(system, Trace) else Trace(system, (), ())
    key = Key(Document("doc", text, gold), gold, Rules(ignore_types=not typed))
    return Run({"doc": Output(Case(key, Parses(lambda _: parse_of(text))), trace)})


def assert_perfect(scores):
    metrics = [getattr(scores, name) for name in (*MENTION_METRICS, *FULL_METRICS)]
    metrics += [getattr(getattr(scores, kind), n) for kind in LINK_KINDS for n in PARTIAL_METRICS]
    assert all(metric.undefined or metric.f == pytest.approx(100) for metric in metrics), scores
