import csv
from dataclasses import replace

import pytest

import corefcore
from corefcore import CorefcoreError, Document
from corefcore.analysis.across import Cause, Diagnosis
from corefcore.cli import main
from corefcore.core.across import CrossEvent, Place, annotations_of, cross_events, with_events
from corefcore.pipeline.across import profiles, stories
from corefcore.pipeline.across.engine import Linking
from corefcore.pipeline.across.field import Field
from corefcore.pipeline.across.linker import Linker
from corefcore.pipeline.across.scorer import MODEL_FILE
from corefcore.scoring.across import Pool
from corefcore.scoring.collection import paired
from corefcore.support.locations import SAMPLE_COLLECTION_FOLDER
from corefcore.views.across import quote
from corefcore.workspace.samples import two_fires
from tests.across.told import told

GOLD = two_fires()
VARROW = {"varrow-gazette", "inland-press", "valley-news"}


@pytest.fixture(scope="module")
def linker():
    return Linker(corefcore.Resolver(cache=True))


@pytest.fixture(scope="module")
def linking(linker):
    return linker.link(GOLD, "hoppers")[1]


def hopper(document_id, word):
    annotation = annotations_of(GOLD)[document_id]
    ids = next(h for h in annotation.hoppers if word in [annotation.by_id[i].text for i in h])
    return Place(document_id, ids[0])


def event_of(found, place):
    return next(event for event in found if place in event.hoppers)


@pytest.mark.parametrize("given", [None, "mentions", "hoppers"])
@pytest.mark.parametrize("dated", [True, False])
def test_two_like_incidents_are_each_joined_and_kept_apart(linker, given, dated):
    documents, _ = linker.link([d if dated else replace(d, metadata={}) for d in GOLD], given)
    found = cross_events(annotations_of(documents))
    assert all(len({id_ in VARROW for id_ in event.documents}) == 1 for event in found)
    assert sum(len(event.documents) >= 3 for event in found) >= 4


def test_hoppers_are_as_without_linking_and_gold_events_play_no_part(linker):
    documents, _ = linker.link(GOLD, "mentions")
    alone = [linker.resolver.resolve(document, "mentions") for document in GOLD]
    assert [replace(d.annotation, across=None) for d in documents] == [d.annotation for d in alone]
    assert linker.resolver.resolve(GOLD[0], "hoppers").annotation.across is None


def test_the_order_of_the_documents_does_not_matter(linker):
    assert linker.link(GOLD[::-1], None)[0][::-1] == linker.link(GOLD, None)[0]


def test_every_link_has_evidence_that_why_not_repeats(linking):
    assert {join.pass_index for join in linking.joins} >= {0, len(linking.sieves) - 1}
    for join in linking.joins:
        assert all(check.passed and check.evidence for check in join.checks)
        verdicts = linking.why_not(join.second, join.first)
        assert [v.outcome == "linked" for v in verdicts].index(True) == join.pass_index
        assert verdicts[join.pass_index].checks == join.checks


def test_why_not_names_the_dates_and_places_that_differ(linking):
    verdicts = linking.why_not(
        hopper("brenmouth-courier", "destroyed"), hopper("varrow-gazette", "destroyed")
    )
    failed = {check.condition: check.evidence for check in verdicts[0].checks if not check.passed}
    assert "linked" not in [verdict.outcome for verdict in verdicts]
    assert failed["compatible times"] == "2031-03-03 against 2031-09-12"
    assert failed["compatible places"].startswith("Brenmouth against")


@pytest.mark.parametrize("given", [None, "mentions"])
def test_subtypes_keep_one_word_apart_only_if_they_were_given(linker, given):
    documents = [d for d in GOLD if d.id in ("coast-radio", "northern-wire")]
    one, other = linker.described(documents, given)[1]

    def fires_are_joined(*subtypes):
        retyped = [
            replace(own, tellings=tuple(replace(t, subtype=subtype) for t in own.tellings))
            for own, subtype in zip((one, other), subtypes, strict=True)
        ]
        found = Linking(Field(retyped, linker.scorer))
        return any("fire" in found.telling(join.first).lemmas for join in found.joins)

    assert fires_are_joined("Blaze", "Blaze")
    assert fires_are_joined("Blaze", "Arson") == (given is None)


def test_given_hoppers_of_one_document_stay_apart(linking):
    assert all(len(event.documents) == len(event.hoppers) for event in linking.events())


def test_a_run_keeps_corrected_events_whole_and_apart(linking):
    fire, other, odd = (
        hopper("coast-radio", "fire"),
        hopper("northern-wire", "fire"),
        hopper("valley-news", "said"),
    )
    assert other in event_of(linking.events(), fire).hoppers
    again = Linking(linking.field, [[fire, odd], [other]])
    assert odd in event_of(again.events(), fire).hoppers
    assert other not in event_of(again.events(), fire).hoppers
    assert again.why_not(fire, other)[-1].reason == "a correction keeps the two apart"


def test_another_document_is_compared_but_no_pair_again(linker, monkeypatch):
    own, prepared = Linker(linker.resolver), []
    own.link(GOLD[:-1], "hoppers")
    before, prepare = own.scorer.comparisons, linker.resolver.prepare
    monkeypatch.setattr(
        linker.resolver, "prepare", lambda d, g: prepared.append(d.id) or prepare(d, g)
    )
    own.link(GOLD, "hoppers")
    assert prepared == [GOLD[-1].id]
    assert 0 < own.scorer.comparisons - before < len(GOLD)


def test_a_story_of_many_documents_is_joined_by_a_bounded_number_of_comparisons(linker):
    (profile,) = linker.described(GOLD[:1], "hoppers")[1]
    copies = [
        replace(
            profile,
            document=str(n),
            tellings=tuple(
                replace(t, place=Place(str(n), t.place.mention)) for t in profile.tellings
            ),
        )
        for n in range(90)
    ]
    field = Field(copies, linker.scorer)
    assert len(field.stories.compared) <= 90 * stories.NEIGHBOURS
    assert [len(event.hoppers) for event in Linking(field).events()] == [90] * len(profile.tellings)


def test_a_long_document_is_compared_in_sections(linker, monkeypatch):
    monkeypatch.setattr(profiles, "SECTION", 4)
    _, linking = Linker(linker.resolver).link(GOLD, "hoppers")
    assert len(linking.field.profiles) > len(GOLD)
    assert all(len(event.documents) == len(event.hoppers) for event in linking.events())
    assert len(event_of(linking.events(), hopper("coast-radio", "fire")).hoppers) > 1


def test_a_collection_with_nothing_to_join(linker):
    texts = {"empty": "", "still": "The sky is blue.", "one": "Police arrested him."}
    documents, linking = linker.link([Document(*item) for item in texts.items()], None)
    assert ([d.annotation.across for d in documents], linking.joins) == ([()] * 3, ())
    assert linker.link([], None)[0] == []
    with pytest.raises(CorefcoreError, match="same id"):
        linker.link([GOLD[0], GOLD[0]], None)


def test_the_learned_sieve_is_small():
    assert MODEL_FILE.stat().st_size < 2**20


def test_the_command_writes_events_their_table_and_their_evidence(tmp_path):
    def rows(name):
        return list(csv.DictReader((tmp_path / name).read_text("utf-8-sig").splitlines()))

    def resolve(name, *flags):
        assert (
            main(["resolve", str(SAMPLE_COLLECTION_FOLDER), "-o", str(tmp_path / name), *flags])
            == 0
        )

    resolve("all.json", "--across-documents", "--decisions", str(tmp_path / "links.csv"))
    resolve("events.csv", "--across-documents", "--to", "csv-events")
    written = corefcore.read(tmp_path / "all.json")
    shared = [event for event in cross_events(annotations_of(written)) if event.hoppers[1:]]
    links = [row for row in rows("links.csv") if row["kind"] == "across"]
    assert len(links) == sum(len(event.hoppers) - 1 for event in shared) > 0
    table = [row["documents"] for row in rows("events.csv") if ";" in row["hoppers"]]
    assert sorted(table) == sorted("; ".join(event.documents) for event in shared)


def test_the_table_pools_what_the_documents_say():
    def arrest(id_, person, **others):
        document = told(id_, f"held:a {person} {' '.join(others.values())}")
        arguments = tuple(
            corefcore.Argument(
                role, corefcore.Span.of(at := document.text.index(words), at + len(words)), words
            )
            for role, words in {"Person": person, **others}.items()
        )
        mentions = (replace(document.annotation.mentions[0], arguments=arguments),)
        return replace(document, annotation=replace(document.annotation, mentions=mentions))

    documents = [
        arrest("a", "Sand", Place="Brenmouth"),
        arrest("b", "Viktor Sand", Time="5 March 2031"),
    ]
    (row,) = corefcore.events(documents, across_documents=True).to_dict("records")
    assert (row["documents"], row["Person"], row["Place"]) == ("a; b", "Viktor Sand", "Brenmouth")
    assert str(row["date_from"].date()) == "2031-03-05"
    assert len(corefcore.events(documents)) == 2


def test_errors_have_causes_whose_repair_gives_gold():
    gold = [told("a", "raid:a fine:b swoop:a"), told("b", "bust:a paid:b")]
    for system, cause in (
        (["raid:a fine:b swoop:a", "bust:x paid:b"], Cause.MISSED),
        (["raid:a fine:b swoop:x", "bust:a paid:b"], Cause.MISSED),
        (["raid:a fine:b swoop:a", "bust paid:b"], Cause.UNFOUND),
        (["raid:a fine:a2 swoop:a", "bust:a paid:a2"], Cause.WRONG),
        (["raid:a fine:a swoop:a", "bust:a paid:a"], Cause.HOPPER),
    ):
        documents = [told(id_, text) for id_, text in zip("ab", system, strict=True)]
        own = annotations_of(documents)
        diagnosis = Diagnosis(Pool(paired(gold, documents)), own, cross_events(own))
        ((found, mistakes, gain),) = diagnosis.causes
        assert (found, len(mistakes)) == (cause, 1)
        assert diagnosis.scores.conll + gain == pytest.approx(100)


def test_errors_name_what_stopped_the_sieves(linking):
    own = annotations_of(GOLD)
    arrests = hopper("coast-radio", "arrested"), hopper("inland-press", "arrested")
    gold = with_events(GOLD, [CrossEvent(arrests)])
    diagnosis = Diagnosis(Pool(paired(gold, GOLD)), own, linking.events(), linking)
    causes = {cause for cause, _, _ in diagnosis.causes}
    assert causes & {Cause.TIMES, Cause.NOT_COMPARED}
    assert {Cause.RULE, Cause.LEARNED} <= causes
    assert next(iter(diagnosis.by_pass().values())).conll > diagnosis.scores.conll


def test_a_quote_marks_the_right_one_of_two_equal_words():
    document = told("a", "Intro. The raid followed a raid:a at dawn. More.")
    found = quote(document, document.annotation.mentions[0].span)
    assert (found.before, found.trigger, found.after) == (
        "The raid followed a ",
        "raid",
        " at dawn.",
    )
