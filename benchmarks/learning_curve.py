"""Typed triggers on CASIE, whose types no bundled model knows, learned from a few documents."""

import random
import tempfile
from pathlib import Path
from statistics import fmean

from benchmarks.markdown import table
from corefcore import read
from corefcore.language.parser import Parser
from corefcore.providers.manifest import CLASSIC, ENCODER, Component, Manifest
from corefcore.training.components import fit_component
from corefcore.training.corpus import examples_of, split_off_dev
from corefcore.training.judging import judge_triggers
from corefcore.training.stage import LEAST_DEV_DOCUMENTS, Stage

DRAWS = {5: 3, 20: 3, 100: 1}  # of each size


def measure(corpora: Path) -> str:
    parser, pool = Parser(cache=True), read(corpora / "casie" / "train.zip")
    test = examples_of("test", ((d, parser.parse(d)) for d in read(corpora / "casie" / "test.zip")))

    def f1(model: str, size: int, seed: int) -> float:
        drawn = random.Random(seed).sample(pool, size)
        train, dev = split_off_dev(
            examples_of("casie", ((d, parser.parse(d)) for d in drawn)), seed
        )
        if len(dev) < LEAST_DEV_DOCUMENTS:  # as `corefcore train` does
            train, dev = train + dev, []
        with tempfile.TemporaryDirectory() as folder:
            Manifest(base=model, components={Component.OPEN_EVENTS: None}).write(Path(folder))
            stage = Stage(train, dev, Path(folder), seed, lambda _: None)
            fit_component(Component.TRIGGERS, stage)
            return judge_triggers(stage, test)

    def row(model: str) -> list[str]:
        means = (fmean(f1(model, size, seed) for seed in range(n)) for size, n in DRAWS.items())
        return [f"`{model}`", *(f"{mean:.1f}" for mean in means)]

    return table(
        ["Typed F1", *(f"{size} documents" for size in DRAWS)], map(row, (CLASSIC, ENCODER))
    )
