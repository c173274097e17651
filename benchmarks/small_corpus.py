"""What `corefcore train` makes of a few documents, against fitting everything afresh on them."""

import random
import tempfile
from pathlib import Path

from corefcore import Resolver, read
from corefcore.analysis.study import Study
from corefcore.providers.manifest import CLASSIC, Manifest
from corefcore.training.components import FITTERS, fit_component
from corefcore.training.corpus import examples_of, split_off_dev
from corefcore.training.stage import Stage
from corefcore.training.trainer import Outcomes, fit_model

SIZES = (5, 20)
DRAWS = 3
HELD_OUT = 100


def measure(corpora: Path) -> dict[str, float]:
    documents = read(corpora / "ecbplus" / "dev.zip")
    random.Random(0).shuffle(documents)
    held_out, pool = documents[:HELD_OUT], documents[HELD_OUT:]
    bundled = Resolver(cache=True)
    parses = [bundled.parse(document) for document in held_out]

    def average(folder: Path | None) -> float:
        resolver = Resolver(folder)
        prepared = (resolver.prepare(d, parse=p) for d, p in zip(held_out, parses, strict=True))
        return Study(resolver, held_out, prepared=prepared).run().scores.average

    figures = {"The bundled model": average(None)}
    for size in SIZES:
        for label, fit in (("`corefcore train`", fit_model), ("Fitted afresh", _fit_afresh)):
            total = 0.0
            for seed in range(DRAWS):
                drawn = random.Random(seed).sample(pool, size)
                examples = examples_of("ecbplus", ((d, bundled.parse(d)) for d in drawn))
                with tempfile.TemporaryDirectory() as folder:
                    Manifest(base=CLASSIC).write(Path(folder))
                    fit(Stage(*split_off_dev(examples, seed), Path(folder), seed, lambda _: None))
                    total += average(Path(folder))
            figures[f"{label} on {size} documents"] = total / DRAWS
    return figures


def _fit_afresh(stage: Stage) -> Outcomes:
    return {name: fit_component(name, stage) for name in FITTERS[CLASSIC]}
