from dataclasses import replace
from xml.etree.ElementTree import fromstring

from hypothesis import given
from hypothesis import strategies as st

from corefcore.core.document import Annotation, Document, Link, Mention, Span
from corefcore.pipeline.trace import Decision, Pass, Trace
from corefcore.views.page import marked_html
from corefcore.views.pictures import LINE_WIDTH, hierarchy_svg, hoppers_svg, text_svg

TEXT = "The raid <b>& blast ended. " + "It was calm for a while. " * 9 + "The attack killed two."
WORDS = ("raid", "blast", "attack", "killed")
MENTIONS = tuple(Mention(w, Span.of(TEXT.index(w), TEXT.index(w) + len(w)), w) for w in WORDS)


def texts(svg):
    found = fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return [(each.text, float(each.get("x")), float(each.get("y"))) for each in found if each.text]


def test_the_text_is_wrapped_whole_and_its_hoppers_are_numbered():
    document = Document("d", TEXT, Annotation(MENTIONS, (("raid", "attack"),)))
    drawn = texts(svg := text_svg(document))
    assert " ".join(text for text, *_ in drawn if text != "1").split() == TEXT.split()
    assert [text for text, *_ in drawn].count("1") == 2
    assert int(fromstring(svg).get("width")) < LINE_WIDTH + 50
    assert "&lt;b&gt;&amp; " in marked_html(document)
    assert marked_html(document).count("<sup><b>1</b></sup>") == 2


@given(st.text(st.characters(codec=None), max_size=60))
def test_any_text_makes_a_well_formed_picture(text):
    assert fromstring(text_svg(Document(text, text)).encode()).get("viewBox")


def test_the_graph_holds_the_links_up_to_its_step_with_their_sieves():
    passes = (Pass("a", "Headline", ""), Pass("b", "Learned", ""))
    links = [(0, "attack", "raid"), (1, "killed", "attack")]
    decisions = tuple(Decision(n, "coreference", *ends, ()) for n, *ends in links)
    trace = Trace(Annotation(MENTIONS), passes, decisions)
    first, whole = ({text for text, *_ in texts(hoppers_svg(trace, step))} for step in (1, None))
    assert first == {"raid", "attack", "1", "Sieves: 1 Headline"}
    assert whole - first == {"killed", "2", "Sieves: 1 Headline, 2 Learned"}


def test_a_part_stands_below_and_right_of_its_whole_even_in_a_cycle():
    links = (Link("subevent", "attack", "blast"), Link("member", "blast", "raid"))
    annotation = Annotation(MENTIONS, links=links)
    nodes = [node for node in texts(hierarchy_svg(annotation)) if node[0] in WORDS]
    names, xs, ys = zip(*nodes, strict=True)
    assert names == ("attack", "blast", "raid")
    assert xs[0] < xs[1] < xs[2] and ys[0] < ys[1] < ys[2]
    cycle = replace(annotation, links=(*links, Link("subevent", "raid", "attack")))
    assert sum(text in WORDS for text, *_ in texts(hierarchy_svg(cycle))) == 4
