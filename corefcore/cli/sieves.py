"""`corefcore sieves [PRESET|FILE]`."""

import argparse

from corefcore.pipeline.resolver import check_conditions
from corefcore.pipeline.sieves.config import DEFAULT_PRESET, PRESETS, load_sieves
from corefcore.pipeline.sieves.reference import reference


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = f"{', '.join(PRESETS)}, or a file to check and print in full (default: %(default)s)"
    parser.add_argument(
        "name", nargs="?", default=DEFAULT_PRESET, metavar="PRESET|FILE", help=about
    )
    parser.add_argument("--reference", action="store_true", help="list every key and condition")


def run(options: argparse.Namespace) -> int:
    sieves = load_sieves(options.name)
    check_conditions(sieves, options.name)
    print(reference() if options.reference else sieves.to_toml(), end="")
    return 0
