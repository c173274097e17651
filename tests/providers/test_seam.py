"""One predictor can stand in for another, and what a person supplied reaches the sieves."""

from dataclasses import replace

import pytest

from corefcore import Argument, CorefcoreError, Entity, Resolver, Span
from corefcore.providers.manifest import Component, Manifest
from corefcore.providers.registry import PROVIDERS
from tests.inline import marked, resolver


class Rhymes:
    def __init__(self, source):
        self.thresholds = source.entry["thresholds"]

    def on(self, events):
        return lambda edges: [float(events[a].text[-3:] == events[b].text[-3:]) for a, b in edges]

    def evidence(self, first, second):
        return f"“{first.text}” rhymes with “{second.text}”"


def test_a_registered_provider_links_and_gives_its_evidence(tmp_path, monkeypatch):
    thresholds = dict.fromkeys(["likely", "plausible", "hoppers_agree"], 0.5)
    entry = {"provider": "rhymes", "thresholds": thresholds}
    Manifest(base="classic", components={Component.LINKS: entry}).write(tmp_path)
    with pytest.raises(CorefcoreError, match="no provider 'rhymes' of links"):
        Resolver(tmp_path)
    monkeypatch.setitem(PROVIDERS, "rhymes", {Component.LINKS: Rhymes})
    own = Resolver(tmp_path, cache=True)
    trace = own.run(own.prepare(marked("He {sang}. She {swam}. A bell {rang}."), "mentions"))
    assert trace.result.hoppers == (("m1", "m3"), ("m2",))
    assert any("“sang” rhymes with “rang”" in c.evidence for c in trace.decisions[0].checks)


def two_raids(chains):
    """The parse gives the raids different attackers; the annotation may chain them."""
    document = marked("Varde {raided} a mill. Kestrin {raided} an inn.")
    spans = Span.of(0, 5), Span.of(21, 28)
    mentions = tuple(
        replace(mention, arguments=(Argument("Raider", span, span.text(document.text)),))
        for mention, span in zip(document.annotation.mentions, spans, strict=True)
    )
    entities = tuple(Entity(span, "ORG", chain) for span, chain in zip(spans, chains, strict=True))
    annotation = replace(document.annotation, mentions=mentions, entities=entities)
    return replace(document, annotation=annotation)


def strict_verdict(engine, document, **options):
    prepared = engine.prepare(document, "mentions", **options)
    return engine.why_not(prepared, engine.run(prepared), "m1", "m2")[1]


def test_supplied_arguments_and_chains_change_a_verdict_only_when_asked():
    paper, asked = resolver("paper"), Resolver(sieves="paper", cache=True, given_arguments=True)
    assert strict_verdict(paper, two_raids("xx")).outcome == "failed"
    assert strict_verdict(asked, two_raids("xy")).outcome == "failed"
    for verdict in (
        strict_verdict(asked, two_raids("xx")),
        strict_verdict(paper, two_raids("xx"), corrected=True),
    ):
        assert verdict.outcome == "linked"
        assert "Raider: “Varde” is “Kestrin”" in [check.evidence for check in verdict.checks]
