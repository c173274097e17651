"""Other tools' files, and the right reading of each."""

import json

import pytest

from corefcore.cli import main
from corefcore.formats import Choices, in_same_units, load, load_files
from corefcore.formats.loading import read
from corefcore.scoring import score
from corefcore.support.errors import CorefcoreError
from tests.formats.helpers import links, only, refusal, triggers, upload

USUAL = [["blocked", "blockade"], ["talks"], ["took"]]
APART = [["blocked"], ["blockade"], ["talks"], ["took"]]
SUBTYPES = ["Conflict.Demonstrate"] * 2 + ["Contact.Meet", "Justice.Arrest-Jail"]
TEXT = "Dockers blocked the harbour on Monday . The blockade ended after talks . Police took"
UNTYPED = [
    "00-reference-conll",
    "02-conll-repeated-mention/system.conll",
    "03-conll-word-column/gvc-gold.conll",
    "03-conll-word-column/gvc-verbose.conll",
    "03-conll-word-column/semeval2010.conll",
    "03-conll-word-column/semeval2010-system.conll",
    "04-corefud",
    "05-json-annotation-dropped/text-and-clusters.jsonl",
    "12-conll-bracket-dialects/tabs-and-spaces.conll",
    "20-jsonlines-clusters/harbour.jsonlines",
    "22-webanno-tsv3/chain-layer.tsv",
    "23-uima-cas/harbour.json",
    "23-uima-cas/harbour.xmi",
    "15-brat-dkpro-next",
    "28-ecb-mention-json",
    "28-ecb-mention-json/mentions.json",
]
TYPED = [
    "00-reference",
    "05-json-annotation-dropped/doccano.jsonl",
    "05-json-annotation-dropped/pubannotation.json",
    "13-bionlp",
    "20-jsonlines-clusters/dygie.json",
    "22-webanno-tsv3/span-and-relation.tsv",
    "24-label-studio",
    "27-kbp-json",
]


def quoted(document):
    return [[document.annotation.by_id[i].text for i in h] for h in document.annotation.hoppers]


@pytest.mark.parametrize("name", UNTYPED + TYPED)
def test_the_usual_reading(interchange, name):
    report = load([interchange / name])
    document = only(report)
    assert triggers(document) == USUAL
    assert " ".join(document.text.split()).startswith(TEXT)
    assert "hoppers" in document.annotation.layers
    subtypes = [mention.subtype for mention in document.annotation.in_text_order]
    assert subtypes == (SUBTYPES if name in TYPED else ["Other.Event"] * 4)
    assert len(report.warnings) == ("repeated" in name)


@pytest.mark.parametrize(
    ("name", "hoppers"),
    [
        ("09-tbf-token-table-overlap", USUAL),
        ("10-tbf-bare-token-numbers", USUAL),
        ("11-brat-fragments-out-of-order", [*USUAL[:2], ["took in"]]),
        ("12-conll-bracket-dialects/discontinuous.conll", [*USUAL[:2], ["took in"]]),
        ("12-conll-bracket-dialects/inner-ids.conll", [*USUAL[:2], ["took two men in"]]),
        ("12-conll-bracket-dialects/typed-ids.conll", [*USUAL[:2], ["took two men in"]]),
        ("14-conll-hashtag", [["blocked", "#blockade"], *USUAL[1:]]),
    ],
)
def test_other_triggers(interchange, name, hoppers):
    document = only(load([interchange / name]))
    assert quoted(document) == hoppers
    assert document.annotation.mentions[0].span.pieces == ((8, 15),)


@pytest.mark.parametrize(
    ("name", "hoppers", "arguments"),
    [
        ("05-json-annotation-dropped/label-studio-min.json", APART, []),
        ("06-token-tsv/plain", APART, []),
        ("06-token-tsv/with-word-story", APART, []),
        ("06-token-tsv/with-word-story/harbour.tsv", APART, []),
        ("07-eventstoryline", APART, []),
        ("25-textee-oneie", APART, [("Entity", "Dockers")]),
        ("26-rams", [["blocked"]], [("Demonstrator", "Dockers")]),
    ],
)
def test_files_without_coreference_have_no_hopper_layer(interchange, name, hoppers, arguments):
    document = only(load([interchange / name]))
    assert triggers(document) == hoppers
    assert "hoppers" not in document.annotation.layers
    assert [
        (a.role, a.text) for m in document.annotation.mentions for a in m.arguments
    ] == arguments


@pytest.mark.parametrize("name", ["13-bionlp", "20-jsonlines-clusters/dygie.json"])
def test_entities_and_arguments(interchange, name):
    annotation = only(load([interchange / name])).annotation
    assert len(annotation.entities) == 2
    assert [a.text for m in annotation.mentions for a in m.arguments] == ["Dockers", "Police"]


def test_kbp_json_has_realis(interchange):
    mentions = only(load([interchange / "27-kbp-json"])).annotation.mentions
    assert {mention.realis for mention in mentions} == {"Actual"}


@pytest.mark.parametrize(
    ("gold", "system"),
    [
        ("01-conll-words-differ/gold.conll", "01-conll-words-differ/system-no-words.conll"),
        ("01-conll-words-differ/gold.conll", "01-conll-words-differ/system-escaped.conll"),
        ("01-conll-words-differ/brat-gold", "01-conll-words-differ/gold.conll"),
        ("01-conll-words-differ/brat-gold", "01-conll-words-differ/system-escaped.conll"),
        ("01-conll-words-differ/gold.conll", "01-conll-words-differ/brat-gold"),
        ("02-conll-repeated-mention/gold.conll", "02-conll-repeated-mention/system.conll"),
        ("03-conll-word-column/semeval2010.conll", "03-conll-word-column/semeval2010-system.conll"),
        ("21-maven-ere-prediction/valid.jsonl", "21-maven-ere-prediction/test_prediction.jsonl"),
    ],
)
def test_equal_answers_score_100_in_python_and_in_the_command(interchange, capsys, gold, system):
    paths = interchange / gold, interchange / system
    assert score(*(load([path]).documents for path in paths)).average == pytest.approx(100)
    assert main(["score", *map(str, paths), "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["average"] == pytest.approx(100)
    assert "different text" not in err


def test_a_maven_prediction_takes_its_mentions_from_gold(interchange):
    gold, system = (read(path) for path in sorted(interchange.glob("21-*/*"), reverse=True))
    (same,), (answer,) = in_same_units(gold, system)
    assert (same, triggers(answer), len(answer.annotation.links)) == (gold[0], USUAL, 1)
    assert score(gold, system).to_json()["subevent"]["mucp"]["f"] == 100


def test_tokens_that_do_not_spell_the_text_are_refused(interchange):
    folder = interchange / "01-conll-words-differ"
    with pytest.raises(CorefcoreError, match="do not spell the other's text"):
        score(read(folder / "brat-gold"), read(folder / "system-no-words.conll"))


def conll(chains, length, word, name="d"):
    cells = [[] for _ in range(length)]
    for number, chain in enumerate(chains):
        for first, last in (map(int, mention.split("-")) for mention in chain):
            cells[first].append(f"({number})" if first == last else f"({number}")
            cells[last] += [f"{number})"] * (first != last)
    rows = (f"d\t0\t{n}\t{word(n)}\t{'|'.join(cell) or '-'}" for n, cell in enumerate(cells))
    return upload({"a.conll": "\n".join([f"#begin document {name}", *rows, "#end document"])})


def test_the_reference_scorer_s_cases_with_other_words_in_the_response(shared):
    for line in (shared / "scoring" / "conll-cases.jsonl").read_text().splitlines():
        case = json.loads(line)
        key = conll(case["key"], 99, lambda n: "word" + "s" * n)
        response = conll(case.get("response_with_repeats", case["response"]), 99, lambda n: "-")
        scores = score(key.documents, response.documents)
        for name, expected in case["expected"].items():
            metric = getattr(scores, name)
            assert [metric.r, metric.p, metric.f] == pytest.approx(expected), (case["name"], name)


def test_unequal_numbers_of_tokens_are_compared_by_position_with_a_warning():
    key, response = (conll([["0-0", "2-3"]], n, lambda _, n=n: "w" * n).documents for n in (4, 6))
    warnings = []
    in_same_units(key, response, warnings.append)
    assert score(key, response).muc.f == 100
    assert warnings == ["document d: compared by position, but gold has 4 tokens and the system 6"]


def test_a_jsonlines_key_names_a_conll_part():
    key = conll([["0-0", "2-2"]], 3, "abc".__getitem__, "(nw/d); part 001").documents
    record = {"doc_key": "nw/d_1", "sentences": [list("abc")], "clusters": [[[0, 0], [2, 2]]]}
    assert score(key, upload({"a.jsonlines": json.dumps(record)}).documents).muc.f == 100


def test_own_span_types_are_named_and_can_be_chosen(interchange, tmp_path, capsys):
    folder = interchange / "08-brat-own-span-types"
    report = load([folder])
    assert "found no events" in report.warnings[0]
    assert "Detention, Meeting, Protest" in report.warnings[0]
    assert (report.ambiguous, report.link_types) == (True, {"Coreference": True})
    assert report.span_types == dict.fromkeys(["Protest", "Meeting", "Detention"], False)
    assert triggers(only(load([folder], choices=Choices(events=("*",))))) == USUAL
    flags = ["--to", "json", "--events", "protest,Meeting", "-o", str(tmp_path / "a.json")]
    assert main(["convert", str(folder), *flags]) == 0
    assert "warning" not in capsys.readouterr().err
    assert triggers(*read(tmp_path / "a.json")) == USUAL[:2]


def test_own_link_types_are_named_and_can_be_chosen():
    lines = "T1\tEvent 0 1\ta\nT2\tEvent 2 3\tb\nR1\tRetells Arg1:T2 Arg2:T1"
    files = {"x.ann": lines, "x.txt": "a b"}
    assert upload(files).warnings == ["x.ann: left out attributes or relations of type Retells"]
    assert triggers(only(upload(files, coreference=("retells",)))) == [["a", "b"]]


def test_python_warns_of_what_was_left_out(interchange):
    with pytest.warns(UserWarning, match="left out relations of type PLOT_LINK, TLINK"):
        read(interchange / "07-eventstoryline")


def test_webanno_with_slots_stacks_parts_of_tokens_and_wide_characters():
    content = """#FORMAT=WebAnno TSV 3.2
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue
#T_SP=webanno.custom.Thing|
#T_SP=webanno.custom.Event|kind|ROLE_webanno.custom.Event:who_webanno.custom.L|webanno.custom.Thing
#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink|referenceType|referenceRelation
#T_RL=webanno.custom.Rel|label|BT_webanno.custom.Event


#Text=🚢 crew shut
#Text=down anti-riot
1-1¦0-2¦🚢¦X¦*[1]¦_¦_¦_¦*[2]¦*->2-1¦_¦_¦
1-2¦3-7¦crew¦N¦*[1]¦_¦_¦_¦*[2]¦*->2-1¦_¦_¦
1-3¦8-12¦shut¦V¦_¦End[2]|Harm[3]¦Agent[2]|*[3]¦1-1[1]|*¦*[1]¦*->1-1¦_¦_¦
1-4¦13-17¦down¦V¦_¦End[2]¦Agent[2]¦1-1[1]¦*[1]¦*->1-1¦_¦_¦
1-5¦18-27¦anti-riot¦N¦_¦_¦_¦_¦_¦_¦_¦_¦
1-5.1¦23-27¦riot¦_¦_¦End¦*¦*¦*[1]¦*->1-2¦subevent¦1-3[3_0]¦
""".replace("¦", "\t")
    report = upload({"export/annotation/story.txt/ana.tsv": content})
    document = only(report)
    assert (document.id, document.text) == ("story", "🚢 crew shut\ndown anti-riot")
    assert triggers(document) == [["shut"], ["shut\ndown", "riot"]]
    assert links(document) == [("subevent", "shut", "riot")]
    (argument,) = (a for mention in document.annotation.mentions for a in mention.arguments)
    assert (argument.role, argument.text) == ("Agent", "🚢 crew")
    assert ["of type POS" in warning for warning in report.warnings] == [True]


def test_corefud_with_entities_split_words_gaps_and_empty_nodes():
    rows = [
        ("1-2", "We're", "_"),
        ("1", "We", "Entity=(e1-person-1)"),
        ("2", "'re", "_"),
        ("3", "shutting", "Entity=(e2[1/2]-event-1)"),
        ("3.1", "_", "Entity=(e1-person-1)"),
        ("4", "it", "Bridge=e1<e3|Entity=(e3-place-1)"),
        ("5", "down", "Entity=(e2[2/2]-event-1)|SpaceAfter=No"),
        ("6", ".", "_"),
    ]
    lines = ["\t".join((id_, form, *"_" * 7, misc)) for id_, form, misc in rows]
    report = upload({"a.txt": "\n".join(["# global.Entity = eid-etype-head-other", *lines])})
    document = only(report)
    assert (document.text, triggers(document)) == ("We're shutting it down.", [["shutting down"]])
    assert [entity.type for entity in document.annotation.entities] == ["person", "place"]
    assert ["empty nodes" in report.warnings[0], "Bridge" in report.warnings[1]] == [True, True]


def test_a_system_s_jsonlines_in_word_pieces():
    record = {
        "doc_key": "d",
        "sentences": [["[CLS]", "A", "block", "##ade", "[SEP]"], ["[CLS]", "It", "ended", "[SEP]"]],
        "subtoken_map": [0, 0, 1, 1, 1, 2, 2, 3, 3],
        "sentence_map": [0, 0, 0, 0, 0, 1, 1, 1, 1],
        "clusters": [[[7, 7]]],
        "predicted_clusters": [[[2, 3], [6, 6]]],
    }
    report = upload(files := {"a.jsonlines": json.dumps(record)})
    assert (only(report).text, triggers(only(report))) == (
        "A blockade\nIt ended",
        [["blockade", "It"]],
    )
    assert "read predicted_clusters" in report.warnings[0]
    assert triggers(only(upload(files, coreference=("clusters",)))) == [["ended"]]


def test_a_list_of_mentions_without_its_corpus_scores_against_another(interchange):
    content = (interchange / "28-ecb-mention-json" / "mentions.json").read_bytes()
    report = upload({"a.json": content})
    assert "read without text" in report.warnings[0]
    assert quoted(only(report)) == USUAL
    assert score(report.documents, report.documents).average == 100


def test_bio_tags_and_several_documents():
    rows = "-DOCSTART- O\n\nAna B-PER\nshut B-EVENT\ndown I-EVENT\nthe O\nold O\nmill O\n\n"
    documents = upload({"a.conll": rows * 2}).documents
    assert [(d.id, triggers(d)) for d in documents] == [
        (i, [["shut down"]]) for i in ("a-1", "a-2")
    ]


def test_a_table_of_single_words_is_no_collection_of_documents():
    rows = (f"1,{word},x" for word in TEXT.split())
    assert "one word in each row" in refusal({"a.csv": "\n".join(["sentence_id,text,tag", *rows])})


def test_fields_that_are_not_read_are_named():
    record = {"text": "A raid began.", "events": [{"trigger": "raid"}]}
    assert upload({"a.json": json.dumps(record)}).warnings == ["a.json: left out the fields events"]


@pytest.mark.parametrize("row", ["{},{}", "{};{}", '"{}"\t"{}"'])
def test_a_table_of_tokens_saved_from_a_spreadsheet(row):
    words = [
        ("word", "tag"),
        *((w, "O") for w in ["On", "Monday", "dockers"]),
        ("struck", "B-EVENT"),
    ]
    content = "".join(row.format(*cells) + "\r\n" for cells in words).encode()
    document = only(load_files({"tokens.csv": content}))
    assert document.text == "On Monday dockers struck"
    assert [mention.text for mention in document.annotation.mentions] == ["struck"]


@pytest.mark.parametrize(
    "name", ["05-json-annotation-dropped/doccano.jsonl", "23-uima-cas/harbour.json"]
)
def test_ids_may_be_written_as_data_frames_write_them(interchange, name):
    record = json.loads((interchange / name).read_text(encoding="utf-8"), parse_int=float)
    document = only(load_files({"harbour.json": json.dumps(record).encode()}))
    assert sorted(map(len, document.annotation.hoppers)) == [1, 1, 2]


@pytest.mark.parametrize("number", [int, float, str])
def test_offsets_may_be_written_as_data_frames_write_them(number):
    start, end = number(2), number(6)
    for fields in (
        {"spans": [{"start": start, "end": end, "label": "Event"}]},
        {"label": [[start, end, "Event"]]},
        {"clusters": [[[start, end]]]},
    ):
        record = json.dumps({"text": "A raid began.", **fields})
        assert triggers(only(upload({"a.json": record}))) == [["raid"]]


def test_a_span_without_words_that_is_past_the_text_is_named():
    record = json.dumps({"text": "A raid.", "label": [[20, 26, "Event"]]})
    assert "mention S1 lies at 20-26, but the text ends at 7" in refusal({"a.json": record})
