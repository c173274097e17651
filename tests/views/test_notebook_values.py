from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest

import corefcore
from corefcore import CorefcoreError, Document
from tests.analysis.toy import labels
from tests.inline import marked, resolver

TEXT = "The raid <b>failed</b>. The raid cost $5 and $6. A fire spread."
GOLD = Document("d", TEXT, labels(TEXT, "raid failed | fire"))


def test_a_trace_has_its_annotation_links_picture_and_reasons():
    document = marked("The {raid} began at dawn. The {raid} ended. A {fire} spread.")
    paper = resolver("paper")
    trace = paper.trace(document, given="mentions")
    assert trace.annotation == paper.resolve(document, "mentions").annotation
    (row,) = trace.to_frame().query("kind == 'coreference'").to_dict("records")
    assert (row["earlier_or_parent"], row["later_or_child"]) == ("m1", "m2")
    assert row["pass"] in "".join(fromstring(trace.to_svg()).itertext())
    verdicts = trace.why_not("m2", "m1")
    assert [v.title for v in verdicts] == [sieve.title for sieve in paper.sieves.sieves]
    assert [v.title for v in verdicts if v.outcome == "linked"] == [row["pass"]]
    with pytest.raises(CorefcoreError, match="no mention has the id 'raid'; they are m1"):
        trace.why_not("m1", "raid")


def test_a_text_without_events_has_an_empty_trace():
    trace = resolver("paper").trace("")
    assert (len(trace.to_frame()), "evidence" in trace.to_frame()) == (0, True)
    assert fromstring(trace.to_svg()) is not None
    assert trace._repr_html_().startswith("<iframe")


def test_a_report_scores_as_score_does_and_lists_the_errors(tmp_path):
    system = replace(GOLD, annotation=labels(TEXT, "raid | failed | fire"))
    corefcore.write([system], tmp_path / "run.tbf")
    report = corefcore.evaluate([GOLD], tmp_path / "run.tbf", cache=True)
    assert report.scores == corefcore.score([GOLD], [system])
    (error,) = report.errors.to_dict("records")
    assert (error["kind"], error["second_trigger"]) == ("missed link", "failed")
    assert list(report.causes["cause"]) == [error["cause"]]
    assert report.causes["gain"][0] == pytest.approx(100 - report.scores.average)
    assert "<b>" not in report._repr_html_() + system._repr_html_().replace("<sup><b>", "")

    perfect = corefcore.evaluate(GOLD, GOLD, cache=True)
    assert (len(perfect.errors), "cause" in perfect.errors) == (0, True)
    assert "equals gold" in perfect._repr_html_()
    assert perfect.compare(report)["change"]["AVG"] == 100 - report.scores.average
