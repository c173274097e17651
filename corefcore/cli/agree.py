"""`corefcore agree PATH PATH... [--json]`."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from corefcore.cli import flags
from corefcore.cli.inputs import load_reporting, say
from corefcore.core.document import Document
from corefcore.formats.common.offsets import counts_tokens
from corefcore.formats.comparing import gold_ids, is_respaced, placed_on
from corefcore.scoring.agreement import Agreement, document_agreement
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import counted, some_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", type=Path, nargs="+", metavar="PATH", help="a file or folder for each annotator"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    flags.reading(parser)


def run(options: argparse.Namespace) -> int:
    if len(options.paths) < 2:
        raise CorefcoreError("agreement needs two or more annotators: give a PATH for each")
    reports = [load_reporting([path], options) for path in options.paths]
    teams = [[d for d in report.documents if d.annotation] for report in reports]
    for path, documents in zip(options.paths, teams, strict=True):
        if not documents:
            raise CorefcoreError(f"{path}: holds text but no annotation")
    total = _pooled(teams)
    if not total.documents:
        raise CorefcoreError("no two annotators have a document with the same id and text")
    names = [str(path) for path in options.paths]
    print(json.dumps(total.to_json(names), indent=2) if options.json else _report(total, names))
    return 1 if any(report.failures for report in reports) else 0


def _pooled(teams: Sequence[Sequence[Document]]) -> Agreement:
    by_id = _by_shared_id(teams)
    total, alone, unlike, textless = Agreement(), [], [], []
    for id_ in sorted({id_ for documents in by_id for id_ in documents}):
        copies = _on_one_text([documents.get(id_) for documents in by_id])
        texts = {copy.text for copy in copies if copy and copy.text}
        if len(copies) - copies.count(None) < 2:
            alone.append(id_)
        elif len(texts) > 1 or len({counts_tokens(copy) for copy in copies if copy}) > 1:
            unlike.append(id_)
        else:
            textless += [] if texts else [id_]
            total += document_agreement(
                "".join(texts), [c.annotation if c else None for c in copies]
            )
    for ids, problem in (
        (alone, "that only one annotator has, left out"),
        (unlike, "whose text, or unit of offsets, differs between annotators, left out"),
        (textless, "without text, left out of the agreement on mentions"),
    ):
        if ids:
            count = counted(len(ids), "document")
            say(f"warning: {count} {problem}: {some_of(ids)}")
    return total


def _by_shared_id(teams: Sequence[Sequence[Document]]) -> list[dict[str, Document]]:
    """Ids are matched as `score` matches them."""
    by_id: list[dict[str, Document]] = []
    for documents in teams:
        known = [id_ for earlier in by_id for id_ in earlier]
        shared = gold_ids(known, (document.id for document in documents))
        by_id.append({shared[document.id]: document for document in documents})
    return by_id


def _on_one_text(copies: Sequence[Document | None]) -> list[Document | None]:
    """Another tool or system may have changed a copy's line ends or spacing."""
    host = next((copy for copy in copies if copy and copy.text), None)
    return [
        placed_on(host, copy) or copy if host and copy and is_respaced(host, copy) else copy
        for copy in copies
    ]


def _report(total: Agreement, names: Sequence[str]) -> str:
    heading = f"{counted(len(names), 'annotator')}, {counted(total.documents, 'document')}"
    tables = total.corrected_table().to_text(), total.pairwise_table(names).to_text()
    return "\n\n".join([heading, *tables])
