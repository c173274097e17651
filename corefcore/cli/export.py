"""`corefcore export -o OUT [--to FORMAT] [--workspace FILE] [--annotator NAME]`."""

import argparse
from contextlib import closing

from corefcore.cli import flags
from corefcore.cli.inputs import say
from corefcore.cli.outputs import Output
from corefcore.support.errors import CorefcoreError
from corefcore.workspace import Workspace, default_path
from corefcore.workspace.layers import IMPORTED, documents_in, ids_in, layer_title


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.output(parser)
    flags.output_format(parser)
    flags.across(parser, "make conll and csv-events hold the cross-document events")
    flags.workspace(parser)
    whose = parser.add_mutually_exclusive_group()
    whose.add_argument("--annotator", metavar="NAME", help="whose corrections to write")
    whose.add_argument("--imported", action="store_true", help="write the imported annotation")
    parser.add_argument("--collection", metavar="NAME", help="only this collection")
    parser.add_argument("--done", action="store_true", help="only documents marked as done")


def run(options: argparse.Namespace) -> int:
    path = options.workspace or default_path()
    if not path.is_file():
        raise CorefcoreError(f"{path}: there is no workspace here; name one with --workspace")
    output = Output(options, inputs=[path])
    with closing(Workspace(path)) as workspace:
        layer = IMPORTED if options.imported else _annotator(workspace, options.annotator)
        if options.collection not in (None, *workspace.collections()):
            known = ", ".join(workspace.collections())
            raise CorefcoreError(f"{path}: no collection {options.collection!r}; it has {known}")
        finished = ids_in(workspace, layer, options.collection, done_only=True)
        ids = finished if options.done else ids_in(workspace, layer, options.collection)
        if not ids:
            which = "finished documents" if options.done else "documents"
            raise CorefcoreError(f"{path}: no {which} in the layer “{layer_title(layer)}”")
        if unfinished := len(ids) - len(finished):
            say(f"warning: {unfinished} not marked done; --done leaves them out")
        return 0 if output.write(documents_in(workspace, layer, ids)) else 1


def _annotator(workspace: Workspace, wanted: str | None) -> str:
    names = workspace.annotators()
    if not names:
        raise CorefcoreError(
            f"{workspace.path}: nobody has corrected anything yet; "
            "--imported writes the annotation that came with the documents"
        )
    if wanted in names or (wanted is None and len(names) == 1):
        return wanted or names[0]
    problem = "name one with --annotator" if wanted is None else f"{wanted!r} is not among them"
    raise CorefcoreError(f"{workspace.path}: its annotators are {', '.join(names)}; {problem}")
