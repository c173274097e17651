"""Fine-tune the encoder and its heads together, and export them. Needs the `training` extra.

    python -m recipes.encoder.fine_tune CORPORA -o FOLDER

CORPORA has a folder for each corpus, with its train.zip. The defaults are the bundled model's.
"""

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

import numpy as np
import torch
from torch import nn
from tqdm import tqdm
from transformers import AutoTokenizer

from corefcore.formats.loading import read
from corefcore.providers.encoder.network import NETWORK, TOKENIZER
from recipes.encoder.bundle import HEADS, LABELS
from recipes.encoder.corpora import CORPORA, label_of
from recipes.encoder.lessons import Lesson, lesson_of
from recipes.encoder.network import Encoder, loss_of, new_heads

BASE = "sentence-transformers/all-MiniLM-L12-v2"
DEFAULTS = {"epochs": 4.4, "batch": 4, "rate": 1.5e-4, "noise": 0.05, "dropout": 0.0, "seed": 0}
HEAD_RATE, WARM_UP_SHARE = 1e-3, 0.05


def drawn(lessons: Sequence[Lesson]) -> Iterator[Lesson]:
    """Epoch after epoch, each corpus by its share."""
    for _ in count():
        epoch = [one for one in lessons for _ in range(int(one.corpus.share + random.random()))]
        yield from random.sample(epoch, len(epoch))


def fit(
    encoder: Encoder, heads: nn.ModuleDict, lessons: Sequence[Lesson], options: argparse.Namespace
) -> None:
    on_gpu = encoder.bert.device.type == "cuda"
    free = [parameter for parameter in encoder.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(free, options.rate, weight_decay=0.05, fused=True)
    optimiser.add_param_group({"params": list(heads.parameters()), "lr": HEAD_RATE})
    steps = max(1, round(options.epochs * sum(one.corpus.share for one in lessons) / options.batch))
    rates = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP_SHARE * steps), 1 - step / steps)
    )

    def learn(part: Sequence[Lesson]) -> float:
        vectors = zip(encoder.read(part, options.noise), part, strict=True)
        loss = torch.stack([loss_of(heads, *each) for each in vectors]).sum() / options.batch
        torch.autograd.backward(loss)
        return float(loss.detach())

    # On a CPU, one unpadded document for each core is far quicker than a batch on all of them.
    cores, stream = torch.get_num_threads(), drawn(lessons)
    with ThreadPoolExecutor(cores, initializer=torch.set_num_threads, initargs=(1,)) as pool:
        for _ in (progress := tqdm(range(steps), unit="batch")):
            batch = sorted(islice(stream, options.batch), key=lambda one: -len(one.pieces))
            loss = sum(pool.map(learn, [batch] if on_gpu else [[one] for one in batch]))
            nn.utils.clip_grad_norm_([*free, *heads.parameters()], 2.0)
            optimiser.step()
            optimiser.zero_grad()
            rates.step()
            progress.set_postfix(loss=loss)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("-o", "--output", type=Path, required=True)
    arguments.add_argument("--base", default=BASE, help="a model to download, or a folder")
    arguments.add_argument("--device", default="cpu", help="or cuda")
    for name, default in DEFAULTS.items():
        arguments.add_argument(f"--{name}", type=type(default), default=default)
    options = arguments.parse_args()
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(options.seed)
    tokenizer = AutoTokenizer.from_pretrained(options.base).backend_tokenizer
    tokenizer.no_truncation()
    tokenizer.no_padding()
    documents = [(d, c) for c in CORPORA for d in read(options.corpora / c.name / "train.zip")]
    golds = [d.annotation for d, corpus in documents if corpus.has_labels and d.annotation]
    labels = sorted({label_of(mention) for gold in golds for mention in gold.mentions})
    lessons = [one for each in documents if (one := lesson_of(*each, tokenizer, labels))]
    encoder = Encoder(options.base, options.dropout).to(options.device).train()
    heads = new_heads(len(labels)).to(options.device)
    fit(encoder, heads, lessons, options)
    options.output.mkdir(parents=True, exist_ok=True)
    encoder.export(options.output / NETWORK)
    arrays = {name: value.cpu().numpy() for name, value in heads.state_dict().items()}
    np.savez(options.output / HEADS, **arrays)
    tokenizer.save(str(options.output / TOKENIZER), pretty=False)
    (options.output / LABELS).write_text(json.dumps({"subtypes": labels}), encoding="utf-8")


if __name__ == "__main__":
    main()
