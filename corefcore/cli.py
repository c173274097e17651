"""The command line. Each command lives in `corefcore.commands`, imported only when it runs."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from corefcore import __version__
from corefcore.document import GENRES
from corefcore.errors import CorefcoreError

COMMANDS = {
    "app": "open the workbench in a browser (the default)",
    "resolve": "find events, hoppers and hierarchies",
    "convert": "write documents in another format",
    "score": "score a system's annotation against gold",
    "evaluate": "run the resolver on gold documents and score each pass",
    "train": "fit a model to annotated documents",
    "export": "write annotation from a workspace",
}
FORMAT_HELP = "json, tbf, brat, ere, conll, csv and others; a wrong name lists them all"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="corefcore", description="A workbench for event coreference.")
    parser.add_argument("--version", action="version", version=f"corefcore {__version__}")
    group = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    commands = {n: group.add_parser(n, help=t, description=t) for n, t in COMMANDS.items()}

    def add(names: str, *flags: str, **options: object) -> None:
        for name in names.split():
            commands[name].add_argument(*flags, **options)  # type: ignore[arg-type]

    source = {"type": Path, "metavar": "PATH", "help": "a file, folder or zip in any known format"}
    add("app", "paths", nargs="*", **source)
    add("resolve convert evaluate train", "paths", nargs="+", **source)
    add("score", "gold", type=Path, metavar="GOLD", help="the reference annotation")
    add("score", "system", type=Path, metavar="SYSTEM", help="the annotation to score")
    add("resolve convert export train", "-o", "--output", type=Path, required=True,
        metavar="OUT", help="the file or folder to write")  # fmt: skip
    add("resolve", "--to", metavar="FORMAT", help=f"{FORMAT_HELP} (default: by OUT, else json)")
    add("resolve", "--decisions", type=Path, metavar="FILE",
        help="also write every link and its evidence, as CSV")  # fmt: skip
    add("convert export", "--to", metavar="FORMAT", required=True, help=FORMAT_HELP)
    for name in ("resolve", "evaluate"):
        given = commands[name].add_mutually_exclusive_group()
        for layer in ("mentions", "hoppers"):
            given.add_argument(f"--given-{layer}", dest="given", action="store_const",
                               const=layer, help=f"start from the input's {layer}")  # fmt: skip
    add("resolve evaluate train", "--jobs", type=_positive, default=1, metavar="N",
        help="worker processes (default: 1)")  # fmt: skip
    add("score evaluate", "--ignore-types", action="store_true", help="match on spans alone")
    add("score evaluate", "--json", action="store_true", help="print JSON, not a table")
    add("train", "--dev", type=Path, metavar="PATH", help="tuning data (default: a fifth of PATH)")
    add("train", "--seed", type=int, default=0, metavar="N", help="random seed (default: 0)")
    add("app export", "--workspace", type=Path, metavar="FILE",
        help="the SQLite workspace (default: in your data folder)")  # fmt: skip
    whose = commands["export"].add_mutually_exclusive_group()
    whose.add_argument("--annotator", metavar="NAME", help="whose corrections to write")
    whose.add_argument("--imported", action="store_true", help="write the imported annotation")
    add("export", "--collection", metavar="NAME", help="only this collection")
    add("export", "--done", action="store_true", help="only documents marked as done")
    add("app", "--port", type=_positive, metavar="N", help="default: the first free from 8501")
    add("app", "--no-browser", action="store_true", help="do not open a browser")
    add("app resolve evaluate train", "--model", type=Path, metavar="DIR",
        help="a folder written by `corefcore train` (default: the bundled model)")  # fmt: skip
    add("app resolve evaluate", "--sieves", default="tuned", metavar="PRESET|FILE",
        help="tuned (default), paper, baseline, same-lemma, or a TOML file")  # fmt: skip
    add("app resolve evaluate train", "--syntax", default="compact", metavar="compact|official|DIR",
        help="Stanza models: bundled (default), Stanza's own download, or a folder")  # fmt: skip
    add("app resolve evaluate train", "--genre", choices=GENRES, help="override detection")
    add("app resolve evaluate", "--typed-only", action="store_true",
        help="find only events in the model's ontology (Rich ERE), no Other.Event")  # fmt: skip
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or words[0] not in (*COMMANDS, "-h", "--help", "--version"):
        words.insert(0, "app")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # the console may not be UTF-8
    options = build_parser().parse_args(words)
    try:
        status: int = importlib.import_module(f"corefcore.commands.{options.command}").run(options)
    except CorefcoreError as error:
        print(f"corefcore: {error}", file=sys.stderr)
    except BrokenPipeError:
        pass
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"corefcore: {place}{error.strerror or error}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    else:
        return status
    return 1
