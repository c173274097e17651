"""Train the default model's role network, on the frozen encoder. Needs the `training` extra.

    python -m recipes.roles.train CORPORA [-o FOLDER]

CORPORA has labelled/train.zip, into which `labels/train.jsonl` points.
"""

import argparse
import json
import random
from pathlib import Path

import torch
from torch.nn.functional import cross_entropy
from tqdm import tqdm

from corefcore.providers.encoder.network import identity_of
from corefcore.providers.encoder.role_network import ROLE_NAMES, ROLE_NETWORK
from corefcore.providers.manifest import BUNDLED, ENCODER, MANIFEST, Component, Manifest
from corefcore.providers.model import Model
from recipes.roles.labelled import corpus_documents, written_sentences
from recipes.roles.lessons import Course, batches, stacked
from recipes.roles.network import Network, export

EPOCHS, RATE, DECAY = 12, 3e-3, 0.1
OPTIONS_IN_A_BATCH = 500  # about; a fixed divisor lets every option count alike
WRITTEN_TIMES = 2  # in each epoch; they alone show the rare subtypes well
THRESHOLD = 0.6
LEAST_FOR_A_ROLE = 2  # of one subtype


def fit(course: Course, epochs: int) -> Network:
    network = Network(len(course.features), len(course.labels))
    steps = [batch for _ in range(epochs) for batch in batches(course.lessons)]
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY, fused=True)
    rates = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 100, 1 - step / len(steps))
    )
    for batch in tqdm(steps, unit="batch", mininterval=10):
        inputs, sentences, answers = stacked(batch)
        scores, _ = network(inputs, sentences)
        loss = cross_entropy(scores.flatten(0, 1), answers.flatten(), reduction="sum")
        torch.autograd.backward(loss / OPTIONS_IN_A_BATCH)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        rates.step()
    return network


def save(network: Network, course: Course, folder: Path) -> None:
    export(network, course.lessons[0].inputs, folder / ROLE_NETWORK)
    roles = {
        subtype: sorted(role for role, count in own.items() if count >= LEAST_FOR_A_ROLE)
        for subtype, own in sorted(course.roles.items())
    }
    names = {"labels": course.labels, "roles": roles, "features": list(course.features)}
    (folder / ROLE_NAMES).write_text(json.dumps(names), encoding="utf-8")
    manifest = Manifest.read(folder) if (folder / MANIFEST).exists() else Manifest(base=ENCODER)
    manifest.components[Component.ARGUMENTS] = {
        "provider": ENCODER,
        "network": identity_of(BUNDLED[ENCODER]),
        "role_network": identity_of(folder, ROLE_NETWORK, ROLE_NAMES),
        "threshold": THRESHOLD,
    }
    manifest.write(folder)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("-o", "--output", type=Path, default=BUNDLED[ENCODER])
    arguments.add_argument("--epochs", type=int, default=EPOCHS)
    options = arguments.parse_args()
    random.seed(0)
    torch.set_flush_denormal(True)  # weights that decay to nearly nothing are slow
    torch.manual_seed(0)
    written = list(written_sentences()) * WRITTEN_TIMES
    documents = [*corpus_documents(options.corpora, "train"), *written]
    course = Course(Model(BUNDLED[ENCODER], cache=True), tqdm(documents, unit="document"))
    options.output.mkdir(parents=True, exist_ok=True)
    save(fit(course, options.epochs), course, options.output)


if __name__ == "__main__":
    main()
