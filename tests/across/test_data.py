import json
from dataclasses import replace

import pytest

import corefcore
from corefcore.cli import main
from corefcore.core.across import annotations_of, cross_events
from corefcore.core.document import Membership
from corefcore.formats import WRITABLE, losses, render
from corefcore.scoring.across import Pool
from corefcore.scoring.collection import paired
from tests.across.told import events, told
from tests.formats.helpers import refusal, upload

GOLD = [
    told("#1 a.xml", "Police raided:a the bar and the raid:a ended in arrests:b"),
    told("b", "A swoop:a led to a fine:c"),
    told("c", "Two were held:b and they paid:d"),
    told("empty", ""),
]


def cat(name, markables, relations):
    words = "".join(
        f'<token t_id="{n}" sentence="0" number="{n}">{word}</token>'
        for n, word in enumerate(["raid", "fine"])
    )
    return (
        f'<Document doc_name="{name}">{words}<Markables>{markables}</Markables>'
        f"<Relations>{relations}</Relations></Document>"
    )


@pytest.mark.parametrize(
    ("mention", "instance", "relation", "note"),
    [
        ("ACTION_OCCURRENCE", 'ACTION_OCCURRENCE instance_id="ACT7"', "CROSS_DOC_COREF", ""),
        ("ACTION_GOLD", "ACTION_GOLD", "CROSS_DOC_COREF", "ACT7"),
        ("EVENT_MENTION", 'EVENT instance_id="EVE7"', "REFERS_TO", ""),
    ],
)
def test_cat_instances_join_documents(mention, instance, relation, note):
    markables = "".join(
        f'<{mention} m_id="{n}"><token_anchor t_id="{n}"/></{mention}>' for n in (0, 1)
    )
    markables += f'<{instance} m_id="9" TAG_DESCRIPTOR="the_raid"/>'
    link = f'<{relation} note="{note}"><source m_id="0"/><target m_id="9"/></{relation}>'
    documents = upload({f"{n}.xml": cat(n, markables, link) for n in "ab"}).documents
    assert events(documents) == [["a:fine"], ["a:raid", "b:raid"], ["b:fine"]]
    assert cross_events(annotations_of(documents))[0].name == "the_raid"


def test_a_list_of_mentions_joins_documents():
    rows = [("a", "raid", 7), ("b", "swoop", 7), ("c", "raid", 8)]
    listed = [
        {"doc_id": d, "tokens_ids": [1], "tokens": word, "cluster_id": n} for d, word, n in rows
    ]
    documents = upload({"mentions.json": json.dumps(listed)}).documents
    assert events(documents) == [["a:raid", "b:swoop"], ["c:raid"]]


@pytest.mark.parametrize(
    "row", ["9\t9_0\t{}.xml\t0\t{}\t{}\tTrue\t{}", "{}\t0\t{}\t{}\t{}", "{} 0 {} {} {}"]
)
def test_a_key_of_one_part_is_cut_into_its_documents(row):
    tokens = [("a", 1, "The", "-"), ("a", 2, "raid", "(4)"), ("a", 3, "ended", "(5)")]
    tokens += [("b", 1, "A", "-"), ("b", 2, "swoop", "(4)"), ("b", 3, "there", "-")]
    lines = ["#begin document test_events", *(row.format(*t) for t in tokens), "#end document"]
    documents = upload({"key.conll": "\n".join(lines)}).documents
    assert [d.text for d in documents] == ["The raid ended", "A swoop there"]
    assert events(documents) == [["a:ended"], ["a:raid", "b:swoop"]]


def test_chains_run_through_the_gun_violence_corpus_but_not_through_plain_conll():
    part = "#begin document ({0});\n{0}.DCT\t2031-04-07\tDCT\t-\n{0}.b1.1\tshot\tBODY\t(7)\n"
    part += "{0}.b1.2\tdied\tBODY\t(0)\n#end document\n"
    documents = upload({"gvc.conll": part.format("a") + part.format("b")}).documents
    assert events(documents) == [["a:died"], ["a:shot", "b:shot"], ["b:died"]]
    plain = upload(render(GOLD, "conll")).documents
    assert [d.annotation.across for d in plain] == [None] * 4


@pytest.mark.parametrize("format_name", list(WRITABLE))
def test_a_format_keeps_the_events_or_says_that_it_cannot(format_name):
    is_lost = any("cross-document" in loss for loss in losses(GOLD, format_name))
    assert is_lost != (format_name == "json" or "cross-document" in WRITABLE[format_name])
    if format_name in ("json", "conll-across"):
        assert events(upload(render(GOLD, format_name)).documents) == events(GOLD)


def test_the_key_of_mentions_is_in_the_published_order():
    documents = [told(id_, "x:a y:b") for id_ in ("36_1ecbplus", "37_1ecb")]
    documents += [told("36_10ecb", "z:b")]
    lines = render(documents, "conll-mentions")["events.conll"].decode().splitlines()
    assert lines[1:-1] == [f"ECB+/ecbplus_all\t({n})" for n in (1, 2, 1, 2, 1)]


def test_a_membership_of_no_mention_is_refused():
    (content,) = render(GOLD[1:2], "json").values()
    assert "E9" in refusal({"b.json": content.replace(b'"mention": "E1"', b'"mention": "E9"')})


def test_a_hopper_keeps_its_event_while_it_has_a_mention():
    assert GOLD[0].annotation.keeping(["E2"]).across == (Membership("E2", "a"),)


@pytest.mark.parametrize("singletons", [True, False])
def test_scores_are_those_of_the_documents_joined_into_one(singletons):
    gold = ["x:a y:a z:b", "x:a y:c w", "z:b v:d"]
    system = ["x:a y:a2 z:c", "x:a y:c w:c", "z:b v"]
    sides = [[told(str(n), text) for n, text in enumerate(side)] for side in (gold, system)]
    joined = [[told("all", " ".join(side).replace("a2", "a"))] for side in (gold, system)]
    pooled = corefcore.score(*sides, singletons=singletons, across_documents=True)
    expected = corefcore.score(*joined, singletons=singletons)
    for metric in ("muc", "bcub", "ceafe", "ceafm", "blanc", "lea"):
        assert getattr(pooled, metric).f == pytest.approx(getattr(expected, metric).f)
    assert 0 < pooled.conll < 100


def test_the_command_scores_across_documents_only_with_the_flag(tmp_path, capsys):
    apart = [replace(d, annotation=replace(d.annotation, across=None)) for d in GOLD]
    gold, system = str(tmp_path / "gold.json"), str(tmp_path / "system.json")
    corefcore.write(GOLD, gold)
    corefcore.write(apart, system)
    recalls = []
    for flags in ([], ["--across-documents"]):
        assert main(["score", gold, system, "--json", *flags]) == 0
        recalls.append(json.loads(capsys.readouterr().out)["muc"]["r"])
    assert recalls == pytest.approx([100, 100 / 3])
    assert main(["score", system, gold, "--across-documents"]) != 0
    assert "gold has no cross-document events" in capsys.readouterr().err


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_ecb_plus_has_the_mentions_and_events_of_the_published_key(shared):
    documents = corefcore.read(shared / "corpora/ecbplus/test.zip")
    gold = Pool(paired(documents, documents)).gold
    assert (sum(map(len, gold)), len(gold)) == (1780, 805)
