"""The analysis on the real resolver."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from corefcore import CorefcoreError, score
from corefcore.analysis import editing, table4
from corefcore.analysis.changes import changes, unequal_terms
from corefcore.analysis.mistakes import Cause
from corefcore.analysis.participants import argument_scores, entity_scores
from corefcore.analysis.repair import scores_without
from corefcore.analysis.scorer import Parses
from corefcore.analysis.standings import Entry, compared
from corefcore.analysis.study import Study, imported_run
from corefcore.core.document import UNTYPED, Argument, Entity, Span
from corefcore.core.scheme import EventType, Scheme
from corefcore.pipeline.sieves.config import Sieve, SieveSet, load_sieves
from corefcore.pipeline.sieves.pairs import candidates
from corefcore.scoring import Rules
from tests.analysis.toy import assert_perfect, labels, run_of


def theirs(gold, system):
    return imported_run(gold, system, Rules(), Parses(cache=True))


def keeping(document, wanted):
    gold = document.annotation
    return replace(document, annotation=gold.keeping(m.id for m in gold.mentions if wanted(m)))


@pytest.mark.parametrize("given", [None, "mentions", "hoppers"])
def test_fixing_every_listed_error_gives_a_perfect_score(resolver, samples, given):
    run = Study(resolver, samples, given).run()
    assert run.errors
    assert_perfect(scores_without(run, run.errors))


@pytest.mark.parametrize("given", [None, "mentions"])
def test_a_type_that_a_scheme_renamed_is_no_error(resolver, samples, given):
    scheme = Scheme(types=(EventType("Violence", aliases=("Conflict.Attack",)),))
    renamed = [replace(d, annotation=scheme.adapt(d.annotation)) for d in samples[:3]]
    assert renamed != list(samples[:3])
    run, usual = (
        Study(resolver, renamed, given, scheme=scheme).run(),
        Study(resolver, samples[:3], given).run(),
    )
    assert run.scores.span_type == usual.scores.span_type
    assert_perfect(scores_without(run, run.errors))


def test_intervals_do_not_depend_on_the_order_of_the_documents(resolver, samples, study):
    backwards = Study(resolver, samples[::-1])
    assert table4.over_baseline(backwards) == table4.over_baseline(study)


def test_a_study_scores_as_resolving_and_then_scoring_does(resolver, samples, study):
    assert study.run().scores == score(samples, map(resolver.resolve, samples))


@pytest.mark.parametrize("preset", ["tuned", "paper"])
def test_each_row_of_table_4_is_a_run_of_the_sieves_so_far(study, preset):
    sieves = load_sieves(preset)
    baseline, *rows = table4.table4(study, sieves)
    assert baseline.scores.average == study.run(load_sieves("baseline")).scores.average
    assert [row.name for row in rows] == [sieve.name for sieve in sieves.sieves]
    for count, row in enumerate(rows, 1):
        so_far = study.coreference_run(sieves, sieves.sieves[:count]).scores
        assert row.values == pytest.approx(table4.Row("", "", so_far).values)


def test_the_sieves_links_are_those_that_muc_counts(study):
    run = study.run()
    made = table4.sieve_links(run)
    assert sum(sieve.links for sieve in made) == run.scores.muc.p_den
    wrong = [error for error in run.errors if error.kind == "wrong link"]
    assert 0 < len(wrong) <= sum(sieve.links - sieve.right for sieve in made)


def test_leaving_out_the_only_sieve_loses_all_it_gained(study):
    sieves = load_sieves("same-lemma")
    run, none = study.run(sieves), study.coreference_run(sieves, ())
    assert (
        table4.loss_without(run, sieves.sieves[0]) == run.scores.average - none.scores.average > 0
    )
    assert {e.kind for e in changes(run, none).broken if not e.link_kind} == {"missed link"}


def test_a_missed_link_names_the_closest_sieve_and_what_blocked_it(resolver, samples):
    far = Sieve("far", ("same_lemma", "same_trigger", "same_sentence_text"), "Far")
    near = Sieve("near", ("same_lemma", "both_nouns"), "Near")
    run = Study(resolver, samples, "mentions").run(SieveSet("two", (near, far)))
    verbs = [
        e for e in run.errors if e.cause is Cause.SPLIT_LEMMA and e.why.condition == "both nouns"
    ]
    assert verbs
    assert all(error.why.sieve == "Near" and "is not a noun" in error.why.detail for error in verbs)


def test_an_imported_run_has_the_same_errors_but_names_no_sieve(resolver, samples, study):
    own, imported = study.run(), theirs(samples, map(resolver.resolve, samples))
    assert imported.scores == own.scores
    # Two wrong decisions can make one wrong link, by joining a right pair through a stranger.
    kinds = [[e.kind for e in run.errors if e.kind != "wrong link"] for run in (own, imported)]
    assert kinds[0] == kinds[1]
    assert not any(error.why.sieve for error in imported.errors)
    assert "lacks 2 of the documents" in theirs(samples, samples[:1]).notes[0]


def test_gold_without_other_events_is_not_scored_on_them(resolver, samples, study):
    assert any(
        m.subtype == UNTYPED for o in study.run().outputs.values() for m in o.system.mentions
    )
    typed = [keeping(document, lambda m: m.subtype != UNTYPED) for document in samples]
    run = Study(resolver, typed).run()
    assert all(m.subtype != UNTYPED for o in run.outputs.values() for m in o.system.mentions)
    assert any("Other.Event" in note and "not scored" in note for note in run.notes)
    scored = score(typed, map(resolver.resolve, typed))
    assert (scored, scored.notes) == (run.scores, run.notes)


def test_score_maps_golds_labels_as_a_study_does(resolver, samples):
    def kairos(mention):
        name = mention.subtype if mention.subtype.startswith("Conflict") else "Medical.Intervention"
        return replace(mention, subtype=f"{name}.Unspecified")

    gold = samples[0].annotation
    gold = [replace(samples[0], annotation=replace(gold, mentions=(*map(kairos, gold.mentions),)))]
    scored = score(gold, map(resolver.resolve, gold))
    assert scored == Study(resolver, gold).run().scores
    assert scored.span_type.f > 0
    assert any("mapped" in note for note in scored.notes)


def test_the_baseline_scores_a_bounded_number_of_pairs_for_each_mention():
    event = SimpleNamespace(subtype_key="a", head=SimpleNamespace(lemma="raid"))
    events = [SimpleNamespace(**vars(event), index=index) for index in range(1000)]
    assert max(map(len, candidates(events, table4.baseline_sieves().window))) <= 100


def test_runs_on_unequal_terms_are_not_tested(resolver, samples, study):
    from_text = theirs(samples, map(resolver.resolve, samples))
    on_gold = Study(resolver, samples, "mentions").run()
    assert unequal_terms(study.run(), from_text) is None
    assert unequal_terms(on_gold, theirs(samples, samples)) is None
    assert "given gold's mentions" in unequal_terms(from_text, on_gold)
    assert "given gold's mentions" in unequal_terms(study.run(), theirs(samples, samples))
    assert "lacks 2" in unequal_terms(from_text, theirs(samples, samples[:1]))
    typed = Study(resolver, samples, rules=Rules(typed_only=True)).run()
    assert "different gold" in unequal_terms(typed, from_text)
    (found,) = compared(Entry("a", [from_text]), Entry("b", [on_gold]), ["AVG"])
    assert (found.change > 0, found.interval, found.p) == (True, None, None)


def test_subtypes_that_gold_never_uses_are_stated(resolver, samples):
    gold = [keeping(samples[0], lambda m: m.subtype == "Life.Die")]
    assert any("count as errors: Conflict.Attack (" in note for note in theirs(gold, samples).notes)


def test_ordering_by_precision_does_not_depend_on_the_present_order(study):
    loose = Sieve("loose", ("same_subtype",))
    strict = Sieve("strict", ("same_trigger", "both_nouns"))
    idle = Sieve("idle", ("same_sentence_text", "headline_and_lead"))
    for order in ((idle, loose, strict), (loose, strict, idle)):
        assert editing.by_precision(SieveSet("s", order), study).sieves == (strict, loose, idle)


def test_edits_to_a_sieve_set():
    sieves = editing.added(load_sieves("paper"), " Strict ", ("same_lemma",))
    assert (sieves.sieves[-1].name, sieves.sieves[-1].title) == ("strict-2", "Strict 2")
    assert editing.moved(sieves, "strict-2", -99).sieves[0].name == "strict-2"
    assert editing.removed(sieves, "strict-2") == load_sieves("paper")
    assert SieveSet.from_toml(sieves.to_toml()) == sieves
    with pytest.raises(CorefcoreError, match="at least one condition"):
        editing.changed(sieves, "strict", conditions=())


def test_latex_shows_a_title_as_text(study):
    sieves = SieveSet("s", (Sieve("s", ("same_lemma",), r"50% \input{x} & a_b"),))
    latex = table4.to_table(table4.table4(study, sieves)).to_latex()
    assert r"1 50\% \textbackslash{}input\{x\} \& a\_b & " in latex


def test_participants_are_scored_by_overlap_and_by_exact_span():
    def side(span, role):
        annotation = labels("police raid", "raid", entities=(Entity(span, role),))
        (mention,) = annotation.mentions
        return replace(annotation, mentions=(replace(mention, arguments=(Argument(role, span),)),))

    outputs = run_of(side(Span.of(0, 6), "Agent"), side(Span.of(0, 3), "agent")).outputs.values()
    for scores in (entity_scores(outputs), argument_scores(outputs)):
        expected = {"overlap": 100, "overlap_label": 100, "span": 0, "span_label": 0}
        assert {name: ratio.f for name, ratio in scores.items()} == expected


def test_a_changed_set_runs_as_it_would_on_documents_prepared_afresh(resolver, samples, study):
    own = resolver.sieves
    last = own.sieves[-1].name
    sets = [editing.moved(own, last, -3), editing.changed(own, last, threshold=0.05)]
    sets += [editing.removed(own, own.sieves[1].name), replace(own, window=1)]
    study.run()
    for sieves in sets:
        fresh = Study(resolver, samples[:1]).run(sieves).outputs[samples[0].id]
        again = study.run(sieves).outputs[samples[0].id]
        assert (again.trace, again.scores) == (fresh.trace, fresh.scores)


def test_a_missed_link_opens_at_its_closest_sieve_though_others_have_that_title(study):
    sieves = study.resolver.sieves
    alike = replace(sieves, sieves=tuple(replace(s, title="Mine") for s in sieves.sieves))
    steps, alike_steps = ([e.why.step for e in study.run(each).errors] for each in (sieves, alike))
    assert steps == alike_steps
