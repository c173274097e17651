"""`corefcore score GOLD SYSTEM`."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from corefcore.cli import flags
from corefcore.cli.inputs import load_reporting
from corefcore.core.document import UNTYPED, Document
from corefcore.formats import in_same_units
from corefcore.scoring import score
from corefcore.scoring.report import score_report
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import counted, some_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", type=Path, metavar="GOLD", help="the reference annotation")
    parser.add_argument("system", type=Path, metavar="SYSTEM", help="the annotation to score")
    flags.report(parser)


def run(options: argparse.Namespace) -> int:
    gold, system = (
        load_reporting([options.gold]),
        load_reporting([options.system], may_be_empty=True),
    )
    if all(document.annotation is None for document in gold.documents):
        raise CorefcoreError(f"{options.gold}: holds text but no annotation to score against")
    scores = score(*in_same_units(gold.documents, system.documents), options.ignore_types)
    for warning in mismatches(gold.documents, system.documents, "types" in scores.layers):
        print(f"warning: {warning}", file=sys.stderr)
    print(json.dumps(scores.to_json(), indent=2) if options.json else score_report(scores))
    return 1 if gold.failures or system.failures else 0


def mismatches(gold: Sequence[Document], system: Sequence[Document], typed: bool) -> Iterator[str]:
    """Whatever suggests that a low score is an accident."""
    keys = {document.id: document for document in gold if document.annotation}
    answers = {document.id: document for document in system if document.annotation}
    differ = [
        id_
        for id_, answer in answers.items()
        if id_ in keys and answer.text and keys[id_].text not in ("", answer.text)
    ]
    for ids, problem in (
        ([d.id for d in gold if not d.annotation], "in gold without annotation, skipped"),
        ([i for i in keys if i not in answers], "missing from the system, scored as empty"),
        ([i for i in answers if i not in keys], "not in gold, ignored"),
        (differ, "with different text on the two sides, so offsets may not agree"),
    ):
        if ids:
            yield f"{counted(len(ids), 'document')} {problem}: {some_of(ids)}"
    if typed and _has_untyped(system) and not _has_untyped(gold):
        yield (
            f"the system has {UNTYPED} mentions and gold has none, so they all count as spurious; "
            "resolve with --typed-only, or score with --ignore-types"
        )


def _has_untyped(documents: Sequence[Document]) -> bool:
    annotations = (document.annotation for document in documents if document.annotation)
    return any(m.subtype == UNTYPED for annotation in annotations for m in annotation.mentions)
