"""`corefcore train PATH... [--dev PATH] -o MODEL`."""

import argparse
from functools import partial
from pathlib import Path
from typing import NamedTuple

from corefcore.analysis.standings import Entry, Standings
from corefcore.analysis.study import Study
from corefcore.cli import flags
from corefcore.cli.guard import check_folder
from corefcore.cli.inputs import load_reporting, say
from corefcore.cli.workers import for_each, resolver_from
from corefcore.core.document import Document
from corefcore.pipeline.resolver import Resolver, given_annotation
from corefcore.providers.manifest import MANIFEST, text_digest
from corefcore.support.errors import CorefcoreError
from corefcore.support.files import real_path
from corefcore.training.corpus import examples_of
from corefcore.training.examples import Example
from corefcore.training.job import terms_of, train_model
from corefcore.training.repeats import Repeat, repeats
from corefcore.training.stage import Stage
from corefcore.training.trainer import Outcomes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.inputs(parser)
    flags.output(parser)
    flags.training(parser)
    flags.given_arguments(parser)
    flags.jobs(parser)
    flags.model(parser)


def run(options: argparse.Namespace) -> int:
    _check(options)
    fitted, failed = fit(options)
    for repeat, _, outcomes in fitted:
        for name, outcome in outcomes.items():
            print(f"{repeat.name} {name:12} {outcome}".lstrip())
    if fitted[1:]:
        print(f"\n{_spread(fitted, options)}")
    say(terms_of(fitted[0].folder))
    command = "evaluate " if fitted[1:] else ""
    say(f"wrote {options.output}; use it with {command}--model {options.output}")
    return 1 if failed else 0


class Fitted(NamedTuple):
    repeat: Repeat
    folder: Path
    outcomes: Outcomes


def fit(options: argparse.Namespace) -> tuple[list[Fitted], bool]:
    """A model for each seed and fold, and whether some file could not be read."""
    resolver, dev = resolver_from(options), None
    examples, failed = _examples(resolver, options.paths, options)
    if options.dev:
        dev, dev_failed = _examples(resolver, [options.dev], options)
        failed |= dev_failed
    fitted, seeds = [], range(options.seed, options.seed + options.seeds)
    for repeat in repeats(examples, dev, seeds, options.folds):
        folder = Path(options.output).resolve() / repeat.name
        tell = partial(_say_of, repeat)
        stage = Stage(repeat.train, repeat.dev, folder, repeat.seed, tell, options.given_arguments)
        fitted.append(Fitted(repeat, folder, train_model(stage, resolver.model)))
    return fitted, failed


def _spread(fitted: list[Fitted], options: argparse.Namespace) -> str:
    """On each model's fold or, without folds, on the documents that it was tuned on."""
    runs = []
    for repeat, folder, _ in fitted:
        resolver = resolver_from(argparse.Namespace(**vars(options) | {"model": folder}))
        examples = repeat.held_out or repeat.dev
        documents = [Document(text_digest(e.parse.text), e.parse.text, e.gold) for e in examples]
        parses = zip(documents, (example.parse for example in examples), strict=True)
        prepared = (resolver.prepare(document, parse=parse) for document, parse in parses)
        runs += [Study(resolver, documents, prepared=prepared).run()] if documents else []
    if not runs:
        return "No document was left to measure the spread on; use `corefcore evaluate`."
    name = "On the held-out folds" if options.folds else "On the tuning documents"
    return Standings([Entry(name, runs)]).to_table().to_text()


def _check(options: argparse.Namespace) -> None:
    """`--force` replaces an earlier model, and never a folder of anything else."""
    output = real_path(Path(options.output))
    check_folder(output.parent)
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        inputs = [real_path(path) for path in (*options.paths, options.dev) if path]
        is_model = (output / MANIFEST).is_file() and not any(
            p.is_relative_to(output) for p in inputs
        )
        is_model &= options.seeds == 1 and not options.folds
        if not (is_model and options.force):
            advice = "name a new folder for the model" + (", or add --force" if is_model else "")
            raise CorefcoreError(f"{options.output}: already exists; {advice}")


def _examples(
    resolver: Resolver, paths: list[Path], options: argparse.Namespace
) -> tuple[list[Example], bool]:
    report = load_reporting(paths, options)
    documents = [d for d in report.documents if d.annotation is not None]
    for document in documents:
        given_annotation(document, None)
    name = ", ".join(map(str, paths))
    parses = for_each(resolver, Resolver.parse, documents, options.jobs, "Parsing")
    return examples_of(name, zip(documents, parses, strict=True)), bool(report.failures)


def _say_of(repeat: Repeat, line: str) -> None:
    say(f"{repeat.name}: {line}" if repeat.name else line)
