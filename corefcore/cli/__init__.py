"""The command line. A command is a module with `add_arguments(parser)` and `run(options)`."""

import argparse
import gc
import importlib
import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from corefcore import __version__
from corefcore.support.errors import CorefcoreError

COMMANDS = {
    "app": "open the workbench in a browser (the default)",
    "resolve": "find events, hoppers and hierarchies",
    "convert": "write documents in another format",
    "score": "score a system's annotation against gold",
    "evaluate": "score and explain the errors of the resolver, or of any system",
    "agree": "measure how far two or more annotators agree",
    "sieves": "print a sieve set as TOML, or every key and condition",
    "train": "fit a model to annotated documents",
    "export": "write annotation from a workspace",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def build_parser(command: str) -> argparse.ArgumentParser:
    """With the flags of one command, so that no other is imported."""
    parser = _Parser(prog="corefcore", description="A workbench for event coreference.")
    parser.add_argument("--version", action="version", version=f"corefcore {__version__}")
    group = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        own = group.add_parser(name, help=summary, description=summary)
        if name == command:
            module = importlib.import_module(f"corefcore.cli.{name}")
            module.add_arguments(own)
            own.set_defaults(run=module.run)
    return parser


def _command_meant(word: str) -> str:
    """For a first word that is neither a flag nor a file for the app to open."""
    from difflib import get_close_matches

    meant = "".join(get_close_matches(word.lower(), COMMANDS, 1))
    return meant if meant and word.isalpha() and not Path(word).exists() else ""


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(50_000)  # at the default, collecting slows imports and pauses edits
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or words[0] not in (*COMMANDS, "-h", "--help", "--version"):
        if words and (meant := _command_meant(words[0])):
            print(f"corefcore: no command {words[0]!r}; did you mean {meant}?", file=sys.stderr)
            return 2
        words.insert(0, "app")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # the console may not be UTF-8
    options = build_parser(words[0]).parse_args(words)
    try:
        status: int = options.run(options)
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
