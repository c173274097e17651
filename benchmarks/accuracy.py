"""Accuracy on the public corpora and the model-labelled check sets.

    python -m benchmarks.accuracy CORPORA [SECTION...] [--split dev|test] [--casie-model DIR]

Tune with `--split dev`. The test split is for reporting.
"""

import argparse
import gc
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.markdown import table
from corefcore import Annotation, Document, Mention, Resolver, read
from corefcore.analysis import table4
from corefcore.analysis.participants import argument_scores, entity_scores
from corefcore.analysis.significance import bootstrap_interval, differences
from corefcore.analysis.study import Study
from corefcore.analysis.tally import MEASURES, Measure
from corefcore.language.chains import Chains
from corefcore.pipeline.resolver import Given
from corefcore.pipeline.sieves.config import load_sieves
from corefcore.scoring import Ratio, Scores, score_document
from recipes.train_bundled import ENTITY_TYPES

CHECK_SETS = Path(__file__).parent / "data"
PRESETS = ("same-lemma", "baseline", "paper", "tuned")
RATIO_HEAD = ("P", "R", "F1")


@dataclass
class Bench:
    corpora: Path
    split: str
    casie_model: Path

    def documents(self, corpus: str) -> list[Document]:
        if (CHECK_SETS / f"{corpus}-{self.split}.json").exists():
            return read(CHECK_SETS / f"{corpus}-{self.split}.json")
        return read(self.corpora / corpus / f"{self.split}.zip")

    def study(self, corpus: str, given: Given = None, typed_only: bool = False) -> Study:
        model = self._casie() if corpus == "casie" else None
        resolver = Resolver(model, typed_only=typed_only, cache=True)
        study = Study(resolver, self.documents(corpus), given)
        gc.freeze()
        return study

    def _casie(self) -> Path:
        if not self.casie_model.exists():
            train, dev = (self.corpora / "casie" / f"{name}.zip" for name in ("train", "dev"))
            command = ["train", str(train), "--dev", str(dev), "-o", str(self.casie_model)]
            subprocess.run(
                [sys.executable, "-m", "corefcore", *command], check=True, stdout=sys.stderr
            )
        return self.casie_model


def with_interval(documents: Sequence[Scores], measure: Measure = MEASURES["AVG"]) -> str:
    low, high = bootstrap_interval(documents, measure) or (0, 0)
    return f"{measure(Scores.total(documents)):.1f} ({low:.1f}–{high:.1f})"


def ratio_cells(documents: Sequence[Scores], pick: Callable[[Scores], Ratio]) -> list[str]:
    total = pick(Scores.total(documents))
    return [f"{total.p:.1f}", f"{total.r:.1f}", with_interval(documents, lambda s: pick(s).f)]


def triggers(bench: Bench) -> str:
    rows = []
    for corpus, label, typed in (
        ("wikievents", "WikiEvents, subtypes that map to Rich ERE", True),
        ("ecbplus", "ECB+, listed sentences, any type", False),
        ("hieve", "HiEve, any type", False),
        ("casie", "CASIE, own model, typed", True),
        ("senses", "Word senses (model-labelled), typed", True),
        ("forum", "Informal forum posts (model-labelled), typed", True),
    ):
        study = bench.study(corpus, typed_only=typed)
        marked = set(study.resolver.model.subtypes)
        if corpus == "wikievents":  # the only subtypes that KAIROS has a label for
            marked = _kairos_subtypes(study)
        scores = []
        for case in study.cases:
            gold, system = case.gold, case.prepared.annotation
            if typed:
                gold, system = (
                    side.keeping(
                        m.id for m in side.mentions if m.subtype in marked - {"Other.Event"}
                    )
                    for side in (gold, system)
                )
            scores.append(score_document(gold, system))
        rows.append([label, *ratio_cells(scores, lambda s: s.span_type)])
    return table(["Triggers", *RATIO_HEAD], rows)


def _kairos_subtypes(study: Study) -> set[str]:
    same_name = ("Conflict.Attack", "Conflict.Demonstrate", "Contact.Contact", "Justice.Acquit",
                 "Justice.Charge-Indict", "Justice.Convict", "Justice.Release-Parole",
                 "Justice.Sentence", "Justice.Trial-Hearing", "Life.Die", "Life.Injure",
                 "Personnel.End-Position", "Personnel.Start-Position")  # fmt: skip
    return {*same_name, *study.resolver.model.ontology.aliases.values()}


def _coreference(bench: Bench, given: Given, corpora: dict[str, str]) -> str:
    rows = []
    for corpus, label in corpora.items():
        study = bench.study(corpus, given, typed_only=corpus == "forum")
        runs = (study.coreference_run(load_sieves(preset)) for preset in PRESETS)
        rows.append([label, *(with_interval(run.by_document) for run in runs)])
    return table(["AVG", *(f"`{preset}`" for preset in PRESETS)], rows)


CORPORA = {
    "ecbplus": "ECB+",
    "hieve": "HiEve",
    "casie": "CASIE, own model",
    "forum": "Forum posts (model-labelled)",
}


def given_mentions(bench: Bench) -> str:
    return _coreference(bench, "mentions", CORPORA)


def end_to_end(bench: Bench) -> str:
    return _coreference(bench, None, CORPORA)


def casie_table4(bench: Bench) -> str:
    study, paper = bench.study("casie"), load_sieves("paper")
    runs = {preset: study.coreference_run(load_sieves(preset)) for preset in PRESETS}
    rows = table4.table4(study, paper)
    rows.append(table4.Row("tuned", "`tuned`", runs["tuned"].scores))
    columns = ["System", *(c for c in table4.COLUMNS if c.endswith(("F1", "AVG")))]
    gains = []
    for preset in ("paper", "tuned"):
        (gain,) = differences(runs["baseline"].by_document, runs[preset].by_document)
        low, high = gain.interval or (0, 0)
        cells = [f"{gain.change:+.2f}", f"{low:+.2f} to {high:+.2f}", f"{gain.p:.2g}"]
        gains.append([f"`{preset}`", *cells])
    return "\n\n".join(
        [
            table(
                columns, [[record[c] for c in columns] for record in table4.to_table(rows).records]
            ),
            table(["Over `baseline`", "AVG", "95% interval", "Paired t-test, p"], gains),
        ]
    )


def hierarchy(bench: Bench) -> str:
    rows = []
    for label, scores, kind in _hierarchy_runs(bench):
        total = getattr(Scores.total(scores), kind)
        mucp = ratio_cells(scores, (lambda s: s.member.mucp) if kind == "member" else _subevents)
        rows.append(
            [label, *mucp, *(f"{m.f:.1f}" for m in (total.blancp, total.nstmp, total.sibling))]
        )
    return table(["Links", "MUCp P", "R", "F1", "BLANCp", "NSTMp", "Sibling F1"], rows)


def _subevents(scores: Scores) -> Ratio:
    return scores.subevent.mucp


def _hierarchy_runs(bench: Bench) -> Iterator[tuple[str, list[Scores], str]]:
    yield (
        "Subevents, HiEve, given hoppers",
        bench.study("hieve", "hoppers").run().by_document,
        "subevent",
    )
    yield "Subevents, HiEve, end to end", bench.study("hieve").run().by_document, "subevent"
    members = bench.study("members", "hoppers").run().by_document
    yield "Members (model-labelled), given hoppers", members, "member"
    yield "Members (model-labelled), end to end", bench.study("members").run().by_document, "member"


def participants(bench: Bench) -> str:
    rows = []
    for corpus, label in (("wikievents", "WikiEvents"), ("casie", "CASIE, own model")):
        study = bench.study(corpus)
        if corpus == "wikievents":
            documents = [_with_model_entity_types(case.document) for case in study.cases]
            study = Study(study.resolver, documents, prepared=[c.prepared for c in study.cases])
        outputs = study.coreference_run(study.resolver.sieves).outputs.values()
        for name, scores in (("Entities", entity_scores), ("Arguments", argument_scores)):
            ratio = scores(outputs)["overlap_label"]
            rows.append([f"{name}, {label}", *(f"{x:.1f}" for x in (ratio.p, ratio.r, ratio.f))])
    resolver = Resolver(cache=True)
    chains = [_entity_chain_scores(resolver, d) for d in bench.documents("wikievents")]
    rows.append(["Entity chains on gold mentions, WikiEvents (AVG)", "", "", with_interval(chains)])
    return table(["Participants", *RATIO_HEAD], rows)


def _with_model_entity_types(document: Document) -> Document:
    gold = document.annotation or Annotation()
    kept = tuple(entity for entity in gold.entities if entity.type in ENTITY_TYPES)
    return replace(document, annotation=replace(gold, entities=kept))


def _entity_chain_scores(resolver: Resolver, document: Document) -> Scores:
    """Entities stand in for event mentions, so that the same scorer applies."""
    parse, entities = resolver.parse(document), (document.annotation or Annotation()).entities
    heads = [parse.head_in(entity.span) for entity in entities]
    chains = Chains(
        parse, {h: replace(e, chain="") for h, e in zip(heads, entities, strict=True) if h}
    )
    mentions = tuple(Mention(str(n), entity.span) for n, entity in enumerate(entities))
    gold: dict[object, list[str]] = defaultdict(list)
    system: dict[object, list[str]] = defaultdict(list)
    for n, (head, entity) in enumerate(zip(heads, entities, strict=True)):
        gold[entity.chain or n].append(str(n))
        system[chains.chain(head) if head else n].append(str(n))
    sides = (Annotation(mentions, tuple(map(tuple, side.values()))) for side in (gold, system))
    return score_document(next(sides), next(sides))


SECTIONS: dict[str, Callable[[Bench], str]] = {
    section.__name__: section
    for section in (triggers, given_mentions, end_to_end, casie_table4, hierarchy, participants)
}


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("sections", nargs="*", help=", ".join(SECTIONS))
    arguments.add_argument("--split", choices=("dev", "test"), default="dev")
    arguments.add_argument("--casie-model", type=Path, help="trained there if it does not exist")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.corpora, options.split, options.casie_model or Path(scratch, "casie"))
        for name in options.sections or SECTIONS:
            print(SECTIONS[name](bench), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
