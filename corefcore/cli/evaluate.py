"""`corefcore evaluate PATH...`."""

import argparse
import json
import sys

from corefcore.analysis.evaluation import Evaluation
from corefcore.analysis.study import Study, problem_with
from corefcore.cli import flags
from corefcore.cli.inputs import load_reporting
from corefcore.cli.workers import prepare_all, resolver_from
from corefcore.support.errors import CorefcoreError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.inputs(parser)
    flags.given(parser)
    flags.report(parser)
    flags.jobs(parser)
    flags.resolver(parser)


def run(options: argparse.Namespace) -> int:
    report = load_reporting(options.paths)
    problems = {document.id: problem_with(document, options.given) for document in report.documents}
    documents = [document for document in report.documents if not problems[document.id]]
    skipped = [f"{id_}: {problem}" for id_, problem in problems.items() if problem]
    if not documents:
        raise CorefcoreError(skipped[0])
    for reason in skipped:
        print(f"warning: {reason}; skipped", file=sys.stderr)
    resolver = resolver_from(options)
    prepared = prepare_all(resolver, documents, options.given, options.jobs)
    evaluation = Evaluation(
        Study(resolver, documents, options.given, options.ignore_types, prepared)
    )
    print(json.dumps(evaluation.to_json(), indent=2) if options.json else evaluation.to_text())
    return 1 if report.failures else 0
