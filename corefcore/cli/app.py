"""`corefcore app`: serve the workbench to this machine."""

import argparse
import errno
import socket
import sys
from collections.abc import Iterable
from pathlib import Path

from corefcore.cli import flags
from corefcore.pipeline.sieves.config import PRESETS, load_sieves
from corefcore.support.errors import CorefcoreError
from corefcore.support.files import real_path
from corefcore.ui.runtime import server, services
from corefcore.workspace.exercises.kept import all_kept

LOOPBACK = "127.0.0.1"
DEFAULT_PORTS = range(8501, 8601)
HIGHEST_PORT = 65535


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.inputs(parser, required=False)
    flags.workspace(parser)
    parser.add_argument(
        "--port", type=flags.positive, metavar="N", help="default: the first free from 8501"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    flags.resolver(parser)


def run(options: argparse.Namespace) -> int:
    with _listen([options.port] if options.port else DEFAULT_PORTS) as listener:
        _prepare(options)
        server.serve(listener, open_browser=not options.no_browser)
    return 0


def _prepare(options: argparse.Namespace) -> None:
    new = options.workspace and not options.workspace.exists()
    services.configure(
        services.Launch(
            workspace=options.workspace,
            model=options.model,
            sieves=load_sieves(options.sieves),
            syntax=options.syntax,
            genre=options.genre,
            typed_only=options.typed_only,
        )
    )
    if new:
        print(f"corefcore: {options.workspace} is a new, empty workspace", file=sys.stderr)
    # The user's own files are better refused here, in one line, than in the browser.
    if options.model or options.syntax != "compact" or options.sieves not in PRESETS:
        services.resolver()
    if options.paths:
        _import(options)
    for kept in all_kept(services.workspace()):
        if kept.is_open_for_grades and kept.teacher:  # no screen tells a teacher who forgets
            line = f"“{kept.exercise.title}” is open for grades; its teacher is “{kept.teacher}”"
            print(f"corefcore: {line}", file=sys.stderr)


def _import(options: argparse.Namespace) -> None:
    from corefcore.cli.inputs import load_reporting
    from corefcore.workspace.importing import collection_after, import_documents

    paths: list[Path] = options.paths
    corpora = [path for path in paths if path.is_dir() or path.suffix.lower() == ".zip"] or paths
    report, workspace = load_reporting(paths, options, distinct_ids=False), services.workspace()
    stem = real_path(corpora[0]).stem
    collection = collection_after(workspace, stem, report) if len(corpora) == 1 else ""
    imported = import_documents(workspace, report, collection)
    for line in (*imported.warnings, imported.summary):
        print(f"corefcore: {line}", file=sys.stderr)
    services.open_first(imported.ids[0])


def _listen(ports: Iterable[int]) -> socket.socket:
    """On the first of these that is free."""
    for port in ports:
        if port > HIGHEST_PORT:
            raise CorefcoreError(f"--port {port}: ports end at {HIGHEST_PORT}")
        try:
            return socket.create_server((LOOPBACK, port))
        except OSError as error:
            cause = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
    raise CorefcoreError(f"port {port} {cause}; choose another with --port")
