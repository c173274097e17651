"""`corefcore evaluate PATH...`: one run in depth, or several in one table."""

import argparse
import json
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from corefcore.analysis.evaluation import Evaluation
from corefcore.analysis.groups import errors_csv
from corefcore.analysis.scorer import Parses
from corefcore.analysis.standings import Entry, Standings
from corefcore.analysis.study import Study, imported_run, problem_with
from corefcore.analysis.tally import MEASURES
from corefcore.cli import flags, train
from corefcore.cli.guard import Guard
from corefcore.cli.inputs import load_reporting, say
from corefcore.cli.score import rules_from, warn_of_mismatches
from corefcore.cli.workers import for_each, prepare_all, resolver_from
from corefcore.core.document import Document
from corefcore.formats import in_same_units
from corefcore.pipeline.resolver import Resolver, check_conditions
from corefcore.pipeline.sieves.config import load_sieves
from corefcore.providers.manifest import seen_warning
from corefcore.support.errors import CorefcoreError
from corefcore.support.files import real_path, write_atomically
from corefcore.support.wording import free_name
from corefcore.training.repeats import models_in, unseen_by

SYSTEM, SIEVES = "system", "sieves"
_MEASURES = {name.lower().replace("³", "3").replace(" ", "-"): name for name in MEASURES}


class _Each(argparse.Action):
    """Also notes each use of the flag, in order, in `options.rows`."""

    def __call__(
        self, parser: Any, options: argparse.Namespace, value: Any, flag: Any = None
    ) -> None:
        setattr(options, self.dest, value)
        options.rows = {**options.rows, self.dest: [*options.rows.get(self.dest, ()), value]}


# fmt: off
def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = ("Give --system, --sieves or --model more than once for one table of them all. "
                     "Each row is tested against the first.")
    parser.set_defaults(rows={})
    flags.inputs(parser)
    parser.add_argument("--system", type=Path, action=_Each, metavar="PATH",
                        help="another system's output, to analyse in place of the resolver's")
    parser.add_argument("--table", choices=("text", "csv", "latex"),
                        help="print only the table of results, in this form")
    parser.add_argument("--measure", choices=_MEASURES, type=str.lower, metavar="NAME",
                        help=f"what to rank causes by and to test: {', '.join(_MEASURES)}")
    parser.add_argument("--errors", type=Path, metavar="FILE", help="write every error, as CSV")
    flags.force(parser)
    parser.add_argument("--train", type=Path, action="append", metavar="PATH",
                        help="train on this first, and keep no model; for --seeds")
    flags.training(parser)
    flags.given(parser)
    flags.report(parser)
    flags.link_threshold(parser)
    flags.jobs(parser)
    flags.resolver(parser, _Each)
# fmt: on


def run(options: argparse.Namespace) -> int:
    if not (options.train or options.folds) and (options.seeds > 1 or options.dev):
        raise CorefcoreError("--seeds and --dev are for training; add --train PATH or --folds K")
    with tempfile.TemporaryDirectory() as scratch:
        return _evaluate(options, Path(scratch))


def _evaluate(options: argparse.Namespace, scratch: Path) -> int:
    """Models that are trained on the way live in `scratch`."""
    systems: list[Path] = options.rows.get(SYSTEM, [])
    resolves = options.rows.keys() != {SYSTEM} or bool(options.train or options.folds)
    if options.given and not resolves:
        raise CorefcoreError(f"--given-{options.given} is for the resolver; add --sieves to run it")
    gold = load_reporting(options.paths, options)
    outputs = [load_reporting([path], options, may_be_empty=True) for path in systems]
    if options.errors:
        files = [path for report in (gold, *outputs) for path in report.files]
        Guard(options, [*files, *map(Path, options.rows.get(SIEVES, ()))]).check(options.errors)
    documents = _usable(gold.documents, options, resolves)
    ours = list(_resolver_entries(documents, options, scratch)) if resolves else []
    parses, theirs = Parses(cache=True), []
    for path, name, output in zip(systems, _names(systems), outputs, strict=True):
        warn_of_mismatches(documents, output.documents, f"{path}: ")
        answered = {d.id for d in in_same_units(documents, output.documents)[1]}
        if answered and answered.isdisjoint(d.id for d in documents):
            raise CorefcoreError(f"{path}: none of its documents is in gold")
        imported = imported_run(documents, output.documents, rules_from(options), parses)
        theirs.append(Entry(name, [imported]))
    entries = theirs + ours if next(iter(options.rows), None) == SYSTEM else ours + theirs
    if theirs and (options.errors or (not options.table and len(entries) <= 2)):
        _parse_for_causes(theirs[0], parses, options)
    for entry in ours:
        if seen := max(entry.runs, key=lambda one: one.seen).seen:
            warning = seen_warning(seen, len(documents))
            say(f"warning: {entry.name}: {warning}")
    _print(entries, options)
    if options.errors:
        write_atomically(options.errors, errors_csv({e.name: e.whole for e in entries}))
    return 1 if any(report.failures for report in (gold, *outputs)) else 0


def _usable(
    gold: Sequence[Document], options: argparse.Namespace, resolves: bool
) -> list[Document]:
    """Another system's output can be judged by gold that has no text."""
    problems = {
        document.id: problem
        for document in gold
        if (resolves or not document.annotation)
        and (problem := problem_with(document, options.given))
    }
    skipped = [f"{id_}: {problem}" for id_, problem in problems.items()]
    if len(skipped) == len(gold):
        raise CorefcoreError(skipped[0])
    for reason in skipped:
        say(f"warning: {reason}; skipped")
    return [document for document in gold if document.id not in problems]


def _resolver_entries(
    documents: Sequence[Document], options: argparse.Namespace, scratch: Path
) -> Iterator[Entry]:
    """One for each combination of the resolver's flags. The sieve sets share the slow work."""
    files = options.rows.get(SIEVES, [options.sieves])
    sets = [load_sieves(file) for file in files]
    for file, sieves in zip(files, sets, strict=True):
        check_conditions(sieves, str(file))
    varied = {flag: values for flag, values in options.rows.items() if flag not in (SYSTEM, SIEVES)}
    names: set[str] = set()
    for values in product(*varied.values()):
        own = argparse.Namespace(**vars(options) | dict(zip(varied, values, strict=True)))
        if options.train or options.folds:
            own.paths, own.output = (
                options.train or options.paths,
                Path(tempfile.mkdtemp(dir=scratch)),
            )
            train.fit(own)
            own.model = own.output
        studies = _studies(documents, own)
        for sieves in sets:
            labels = [str(v) for v, flag in zip(values, varied, strict=True) if varied[flag][1:]]
            name = free_name(", ".join([sieves.name, *labels]), names.__contains__, " ")
            names.add(name)
            yield Entry(name, [study.run(sieves) for study in studies])


def _studies(documents: Sequence[Document], options: argparse.Namespace) -> list[Study]:
    """For a folder of models, one each, on the documents that it did not learn from."""
    models = models_in(options.model) if options.model else []
    unseen = {model: own for model in models if (own := unseen_by(model, documents))}
    chosen: Mapping[Path, Sequence[Document]]
    chosen = unseen or dict.fromkeys(models or [options.model], documents)
    return [_study(own, model, options) for model, own in chosen.items()]


def _study(documents: Sequence[Document], model: Path | None, options: argparse.Namespace) -> Study:
    resolver = resolver_from(argparse.Namespace(**vars(options) | {"model": model}))
    prepared = prepare_all(resolver, documents, options.given, options.jobs)
    return Study(resolver, documents, options.given, rules_from(options), prepared)


def _names(paths: Sequence[Path]) -> list[str]:
    stems = [real_path(path).stem for path in paths]
    return stems if len(set(stems)) == len(stems) else [str(path) for path in paths]


def _parse_for_causes(entry: Entry, parses: Parses, options: argparse.Namespace) -> None:
    """Ahead of need, so that there is a progress bar and the work is shared out."""
    documents = [o.case.document for o in entry.whole.outputs.values() if o.case.document.text]
    if documents:
        made = for_each(resolver_from(options), Resolver.parse, documents, options.jobs, "Reading")
        for document, parse in zip(documents, made, strict=True):
            parses.add(document, parse)


def _print(entries: Sequence[Entry], options: argparse.Namespace) -> None:
    measure, (first, *others) = _MEASURES.get(options.measure), entries
    report: Evaluation | Standings
    if others or first.runs[1:] or options.table:
        report = Standings(entries, measure)
    else:
        report = Evaluation(first.whole, first.name, measure)
    if options.json:
        print(json.dumps(report.to_json(), indent=2))
    elif isinstance(report, Standings) and options.table:
        table = report.to_table()
        csv = table.to_csv().decode("utf-8-sig").replace("\r\n", "\n")
        forms = {"text": table.to_text(), "csv": csv, "latex": table.to_latex()}
        print(forms[options.table].rstrip("\n"))
        for note in report.notes:
            say(f"note: {note}")
    else:
        print(report.to_text())
