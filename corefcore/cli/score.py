"""`corefcore score GOLD SYSTEM`."""

import argparse
import gc
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from corefcore.analysis.scorer import Parses
from corefcore.cli import flags
from corefcore.cli.inputs import load_reporting
from corefcore.core.document import Document
from corefcore.formats import in_same_units
from corefcore.scoring import Rules, score
from corefcore.scoring.across import score_across
from corefcore.scoring.report import score_report
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import counted, some_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", type=Path, metavar="GOLD", help="the reference annotation")
    parser.add_argument("system", type=Path, metavar="SYSTEM", help="the annotation to score")
    flags.reading(parser)
    flags.report(parser)
    flags.across(parser, "score cross-document events, with all the documents pooled")
    parser.add_argument("--typed-only", action="store_true", help="leave Other.Event out")


def run(options: argparse.Namespace) -> int:
    gc.disable()  # all that is read is kept to the end: collecting would add a tenth, for nothing
    try:
        return _score(options)
    finally:
        gc.freeze()
        gc.enable()


def _score(options: argparse.Namespace) -> int:
    gold, system = (
        load_reporting([options.gold], options),
        load_reporting([options.system], options, may_be_empty=True),
    )
    if all(document.annotation is None for document in gold.documents):
        raise CorefcoreError(f"{options.gold}: holds text but no annotation to score against")
    sides = gold.documents, system.documents, rules_from(options)
    parses = Parses(cache=True)
    scores = (score_across if options.across_documents else score)(*sides, parses.same_head)
    extra, tables = {}, {}
    if _has_participants(gold.documents) and _has_participants(system.documents):
        from corefcore.analysis import participants, study

        found = participants.participant_scores(study.imported_run(*sides, parses))
        extra, tables = participants.to_json(*found), participants.participant_tables(*found)
    warn_of_mismatches(gold.documents, system.documents)
    as_json = scores.to_json() | extra
    print(json.dumps(as_json, indent=2) if options.json else score_report(scores, tables))
    return 1 if gold.failures or system.failures else 0


def _has_participants(documents: Sequence[Document]) -> bool:
    annotations = (document.annotation for document in documents if document.annotation)
    return any(one.entities or any(m.arguments for m in one.mentions) for one in annotations)


def rules_from(options: argparse.Namespace) -> Rules:
    return Rules(**{name: getattr(options, name) for name in Rules.__match_args__})


def warn_of_mismatches(gold: Sequence[Document], system: Sequence[Document], of: str = "") -> None:
    """Whatever suggests that a low score is an accident."""
    gold, system = in_same_units(
        gold, system, lambda line: print(f"warning: {of}{line}", file=sys.stderr)
    )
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
            count = counted(len(ids), "document")
            print(f"warning: {of}{count} {problem}: {some_of(ids)}", file=sys.stderr)
