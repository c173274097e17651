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
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from benchmarks.checkouts import COREFCORE
from benchmarks.markdown import table
from corefcore import Annotation, Document, Mention, Resolver, read
from corefcore.analysis import table4
from corefcore.analysis.participants import argument_scores, entity_scores
from corefcore.analysis.significance import bootstrap_interval, differences
from corefcore.analysis.study import Study
from corefcore.analysis.tally import MEASURES, Measure
from corefcore.core.document import UNTYPED
from corefcore.language.chains import Chains
from corefcore.pipeline.resolver import Given
from corefcore.pipeline.sieves.config import load_sieves
from corefcore.providers.manifest import CLASSIC, ENCODER
from corefcore.scoring import Scores, score_document

CHECK_SETS = Path(__file__).parent / "data"
PRESETS = ("same-lemma", "baseline", "paper", "tuned")
RATIO_HEAD = ("P", "R", "F1")
OWN = "own"  # the model that `corefcore train` makes of CASIE
AVG = MEASURES["AVG"]
STARTS: Sequence[tuple[Given, str]] = ((None, "raw text"), ("mentions", "mentions given"))


@dataclass
class Bench:
    corpora: Path
    split: str
    casie_model: Path
    _studies: dict[tuple[str, Given, str], Study] = field(default_factory=dict)

    def documents(self, corpus: str) -> list[Document]:
        if (CHECK_SETS / f"{corpus}-{self.split}.json").exists():
            return read(CHECK_SETS / f"{corpus}-{self.split}.json")
        return read(self.corpora / corpus / f"{self.split}.zip")

    def study(self, corpus: str, given: Given = None, model: str = ENCODER) -> Study:
        if (corpus, given, model) not in self._studies:
            resolver = Resolver(self._casie() if model == OWN else model, cache=True)
            self._studies[corpus, given, model] = Study(resolver, self.documents(corpus), given)
            gc.freeze()
        return self._studies[corpus, given, model]

    def _casie(self) -> Path:
        if not self.casie_model.exists():
            train, dev = (self.corpora / "casie" / f"{name}.zip" for name in ("train", "dev"))
            command = ["train", str(train), "--dev", str(dev), "-o", str(self.casie_model)]
            subprocess.run([*COREFCORE, *command], check=True, stdout=sys.stderr)
        return self.casie_model


class Row(NamedTuple):
    """With `typed`, only the triggers of Rich ERE's subtypes are scored."""

    label: str
    corpus: str
    measure: Measure
    given: Given = None
    typed: bool = False
    with_broad: bool = False


def with_interval(documents: Sequence[Scores], measure: Measure = AVG) -> str:
    low, high = bootstrap_interval(documents, measure) or (0, 0)
    return f"{measure(Scores.total(documents)):.1f} ({low:.1f}–{high:.1f})"


def model_labelled(bench: Bench) -> str:
    rows = [
        Row("Triggers with their subtype", "labelled", lambda s: s.span_type.f),
        Row("And with their realis", "labelled", lambda s: s.span_type_realis.f),
        Row("Those of Rich ERE's subtypes alone", "labelled", lambda s: s.span_type.f, typed=True),
        Row("AVG from raw text", "labelled", AVG),
        Row("AVG, mentions given", "labelled", AVG, "mentions"),
        Row("Subevent MUCp from raw text", "labelled", lambda s: s.subevent.mucp.f),
        Row("Its precision", "labelled", lambda s: s.subevent.mucp.p),
        Row("Subevent MUCp, hoppers given", "labelled", lambda s: s.subevent.mucp.f, "hoppers"),
        Row("Member MUCp from raw text", "labelled", lambda s: s.member.mucp.f),
        Row(
            "Check set of word senses, typed triggers",
            "senses",
            lambda s: s.span_type.f,
            typed=True,
        ),
        Row(
            "Check set of forum posts, typed triggers", "forum", lambda s: s.span_type.f, typed=True
        ),
        Row("Check set of members, MUCp from raw text", "members", lambda s: s.member.mucp.f),
    ]
    return _side_by_side(bench, "Model-labelled", rows, (CLASSIC, ENCODER))


def people_labelled(bench: Bench) -> str:
    rows = [
        Row("ECB+ triggers", "ecbplus", lambda s: s.span.f, with_broad=True),
        Row("ECB+ AVG from raw text", "ecbplus", AVG, with_broad=True),
        Row("ECB+ AVG, mentions given", "ecbplus", AVG, "mentions"),
        Row("HiEve triggers", "hieve", lambda s: s.span.f),
        Row("HiEve AVG from raw text", "hieve", AVG),
        Row("HiEve AVG, mentions given", "hieve", AVG, "mentions"),
        Row("HiEve subevent MUCp from raw text", "hieve", lambda s: s.subevent.mucp.f),
        Row("Its precision", "hieve", lambda s: s.subevent.mucp.p),
        Row("HiEve subevent MUCp, hoppers given", "hieve", lambda s: s.subevent.mucp.f, "hoppers"),
        Row("WikiEvents typed triggers", "wikievents", lambda s: s.span_type.f, typed=True),
        Row("Their recall", "wikievents", lambda s: s.span_type.r, typed=True),
    ]
    return _side_by_side(bench, "Labelled by people", rows, (CLASSIC, ENCODER, "broad"))


def _side_by_side(bench: Bench, title: str, rows: Sequence[Row], models: Sequence[str]) -> str:
    def cell(row: Row, model: str) -> str:
        if model == "broad" and not row.with_broad:
            return ""
        study = bench.study(row.corpus, row.given, model)
        scores = _typed_scores(study, row.corpus) if row.typed else study.run().by_document
        return with_interval(scores, row.measure)

    cells = [[row.label, *(cell(row, model) for model in models)] for row in rows]
    return table([title, *(f"`{model}`" for model in models)], cells)


def _typed_scores(study: Study, corpus: str) -> list[Scores]:
    marked = set(study.resolver.model.subtypes) - {UNTYPED}
    if corpus == "wikievents":  # the only subtypes that KAIROS has a label for
        marked = _kairos_subtypes(study)

    def typed(annotation: Annotation) -> Annotation:
        return annotation.keeping(m.id for m in annotation.mentions if m.subtype in marked)

    return [score_document(typed(c.gold), typed(c.prepared.annotation)) for c in study.cases]


def _kairos_subtypes(study: Study) -> set[str]:
    same_name = ("Conflict.Attack", "Conflict.Demonstrate", "Contact.Contact", "Justice.Acquit",
                 "Justice.Charge-Indict", "Justice.Convict", "Justice.Release-Parole",
                 "Justice.Sentence", "Justice.Trial-Hearing", "Life.Die", "Life.Injure",
                 "Personnel.End-Position", "Personnel.Start-Position")  # fmt: skip
    return {*same_name, *study.resolver.model.ontology.aliases.values()}


def presets(bench: Bench) -> str:
    rows = []
    for corpus, label, model in (
        ("labelled", "Model-labelled", ENCODER),
        ("ecbplus", "ECB+", ENCODER),
        ("hieve", "HiEve", ENCODER),
        ("casie", "CASIE, own model", OWN),
    ):
        for given, start in STARTS:
            study = bench.study(corpus, given, model)
            runs = (study.coreference_run(load_sieves(preset)) for preset in PRESETS)
            rows.append([f"{label}, {start}", *(with_interval(run.by_document) for run in runs)])
    return table(["AVG", *(f"`{preset}`" for preset in PRESETS)], rows)


def casie_table4(bench: Bench) -> str:
    study, paper = bench.study("casie", model=OWN), load_sieves("paper")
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
    starts: Sequence[tuple[Given, str]] = ((None, "raw text"), ("hoppers", "hoppers given"))
    rows = []
    for corpus, label in (("labelled", "Model-labelled"), ("hieve", "HiEve")):
        for given, start in starts:
            total = bench.study(corpus, given).run().scores.subevent
            figures = (total.mucp.p, total.mucp.r, total.blancp.f, total.nstmp.f, total.sibling.f)
            rows.append([f"{label}, {start}", *(f"{figure:.1f}" for figure in figures)])
    return table(["Subevent links", "MUCp P", "R", "BLANCp", "NSTMp", "Sibling F1"], rows)


def casie_mentions(bench: Bench) -> str:
    run = bench.study("casie", model=OWN).run()
    ratios = {
        "Typed triggers": run.scores.span_type,
        "Entities": entity_scores(run.outputs.values())["overlap_label"],
        "Arguments": argument_scores(run.outputs.values())["overlap_label"],
    }
    rows = [[name, *(f"{x:.1f}" for x in (r.p, r.r, r.f))] for name, r in ratios.items()]
    return table(["CASIE, own model", *RATIO_HEAD], rows)


def entity_chains(bench: Bench) -> str:
    resolver = Resolver(cache=True)
    chains = [_entity_chain_scores(resolver, d) for d in bench.documents("wikievents")]
    return table(["Entity chains", "AVG"], [["WikiEvents, entities given", with_interval(chains)]])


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
    for section in (
        model_labelled,
        people_labelled,
        presets,
        casie_table4,
        casie_mentions,
        hierarchy,
        entity_chains,
    )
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
