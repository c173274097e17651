"""Flags that several commands share."""

from argparse import Action, ArgumentParser, ArgumentTypeError
from pathlib import Path

from corefcore.core.document import GENRES

# fmt: off


def inputs(parser: ArgumentParser, required: bool = True) -> None:
    parser.add_argument("paths", nargs="+" if required else "*", type=Path, metavar="PATH",
                        help="a file, folder or zip in any known format")
    reading(parser)


def reading(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", metavar="NAME",
                        help="of the files that are read (default: UTF-8; any other is named)")
    for flag, what in (("--events", "event spans"), ("--coreference", "coreference links")):
        parser.add_argument(flag, type=_names, action="extend", metavar="TYPE,...",
                            help=f"where a file leaves it open: the types or layers of {what}")


def output(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=_output, required=True, metavar="OUT",
                        help="the file or folder to write")
    force(parser)


def force(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true",
                        help="replace even an input, a read-only file or someone else's file")


def output_format(parser: ArgumentParser) -> None:
    parser.add_argument("--to", metavar="FORMAT", help="json, tbf, brat, ere, conll, csv and "
                        "others; a wrong name lists them all (default: by OUT, else json)")


def workspace(parser: ArgumentParser) -> None:
    parser.add_argument("--workspace", type=Path, metavar="FILE",
                        help="the SQLite workspace (default: in your data folder)")


def report(parser: ArgumentParser) -> None:
    parser.add_argument("--ignore-types", action="store_true", help="match on spans alone")
    parser.add_argument("--no-singletons", dest="singletons", action="store_false",
                        help="leave hoppers of one mention out of the coreference scores")
    parser.add_argument("--match", choices=("exact", "head"), default="exact",
                        help="match mentions by their exact span (default) or their head word")
    parser.add_argument("--direct-links", action="store_true",
                        help="drop subevent and member links that follow from others")
    parser.add_argument("--json", action="store_true", help="print JSON, not a table")


def given(parser: ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    for layer in ("mentions", "hoppers"):
        group.add_argument(f"--given-{layer}", dest="given", action="store_const", const=layer,
                           help=f"start from the input's {layer}")
    given_arguments(parser)


def across(parser: ArgumentParser, what: str) -> None:
    parser.add_argument("--across-documents", action="store_true", help=what)


def link_threshold(parser: ArgumentParser) -> None:
    parser.add_argument("--link-threshold", type=float, metavar="P", help="the least probability "
                        "of a subevent or member link (default: the model's)")


def given_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--given-arguments", action="store_true",
                        help="use the input's arguments and entity chains, not the model's")


def training(parser: ArgumentParser) -> None:
    parser.add_argument("--dev", type=Path, metavar="PATH", help="tuning data (default: a fifth)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="random seed (default: 0)")
    parser.add_argument("--seeds", type=positive, default=1, metavar="N",
                        help="train N times, with --seed and those after it, and show the spread")
    parser.add_argument("--folds", type=positive, metavar="K",
                        help="train K times, each time holding out one part of the documents")


def jobs(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=positive, default=1, metavar="N",
                        help="worker processes (default: 1)")


def model(parser: ArgumentParser, action: str | type[Action] = "store") -> None:
    parser.add_argument("--model", type=Path, metavar="NAME|DIR", action=action,
                        help="encoder (default); broad, for more triggers; classic, the paper's; "
                        "or a folder written by `corefcore train`")
    parser.add_argument("--syntax", default="compact", metavar="compact|official|DIR",
                        help="Stanza models: bundled (default), Stanza's own download, or a folder")
    parser.add_argument("--genre", choices=GENRES, help="override detection")


def resolver(parser: ArgumentParser, action: str | type[Action] = "store") -> None:
    """`action` is for the flags that `evaluate` takes several times."""
    model(parser, action)
    parser.add_argument("--sieves", default="tuned", metavar="PRESET|FILE", action=action,
                        help="tuned (default), paper, baseline, same-lemma, or a TOML file")
    parser.add_argument("--typed-only", action="store_true",
                        help="find only events in the model's ontology (Rich ERE), no Other.Event")


def _output(text: str) -> str:
    """Not yet a `Path`, which would drop the slash that ends a new folder's name."""
    if text in ("", "-"):
        raise ArgumentTypeError(f"name a file or folder, not {text!r}")
    return text


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)
