"""`corefcore train PATH... [--dev PATH] -o MODEL`."""

import argparse
import sys
from pathlib import Path

from corefcore.cli import flags
from corefcore.cli.inputs import load_reporting
from corefcore.cli.outputs import check_folder
from corefcore.cli.workers import for_each, resolver_from
from corefcore.pipeline.resolver import Resolver, given_annotation
from corefcore.providers.manifest import MANIFEST
from corefcore.support.errors import CorefcoreError
from corefcore.training.corpus import examples_of, split_off_dev
from corefcore.training.examples import Example
from corefcore.training.job import terms_of, train_model
from corefcore.training.stage import Stage


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.inputs(parser)
    flags.output(parser)
    parser.add_argument("--dev", type=Path, metavar="PATH", help="tuning data (default: a fifth)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="random seed (default: 0)")
    flags.given_arguments(parser)
    flags.jobs(parser)
    flags.model(parser)


def run(options: argparse.Namespace) -> int:
    output: Path = options.output.resolve()
    _check(options)
    resolver = resolver_from(options)
    train, failed = _examples(resolver, options.paths, options)
    if options.dev:
        dev, dev_failed = _examples(resolver, [options.dev], options)
        failed |= dev_failed
    else:
        train, dev = split_off_dev(train, options.seed)
    stage = Stage(train, dev, output, options.seed, _say, options.given_arguments)
    outcomes = train_model(stage, resolver.model)
    for name, outcome in outcomes.items():
        print(f"{name:12} {outcome}")
    _say(terms_of(output))
    _say(f"wrote {options.output / MANIFEST}; use it with --model {options.output}")
    return 1 if failed else 0


def _check(options: argparse.Namespace) -> None:
    """`--force` replaces an earlier model, and never a folder of anything else."""
    output: Path = options.output.resolve()
    check_folder(output.parent)
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        inputs = [path.resolve() for path in (*options.paths, options.dev) if path]
        is_model = (output / MANIFEST).is_file() and not any(
            p.is_relative_to(output) for p in inputs
        )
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


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
