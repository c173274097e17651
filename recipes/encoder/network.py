"""The encoder and its heads in torch. `providers/encoder` runs the same layers without it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from transformers import BertModel

from corefcore.providers.encoder.network import WIDTH
from corefcore.providers.encoder.pair_features import FEATURES
from corefcore.providers.encoder.relations import Relation
from corefcore.providers.encoder.words import FIRST, LAST, windows
from recipes.encoder.corpora import REALIS
from recipes.encoder.lessons import Lesson

MASK = 103
HIDDEN = 256
LOSS_WEIGHTS = {"tags": 4, "subtype": 1.5, "realis": 0.6}  # beside 1 for the pairs


class Encoder(nn.Module):
    """Gives each piece its vector in context, and then its vector out of context."""

    def __init__(self, base: str, dropout: float) -> None:
        super().__init__()
        self.bert = BertModel.from_pretrained(
            base,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=dropout,
            attn_implementation="eager",
            dtype=torch.float32,
            use_kernels=False,  # which would be fetched from the hub
        )
        self.bert.embeddings.word_embeddings.requires_grad_(False)

    def forward(self, pieces: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        in_context = self.bert(pieces, mask).last_hidden_state
        halves = in_context, self.bert.embeddings.word_embeddings(pieces)
        return torch.cat([functional.layer_norm(h.float(), [WIDTH // 2]) for h in halves], -1)

    def read(self, lessons: Sequence[Lesson], noise: float) -> list[torch.Tensor]:
        """Each lesson's pieces as vectors, with a share `noise` of them masked."""
        device = self.bert.device
        cuts = [(n, *cut) for n, one in enumerate(lessons) for cut in windows(len(one.pieces))]
        longest = max(end - start + 2 for _, (start, end), _ in cuts)
        # Few distinct widths, so that compiled kernels are reused.
        rows = torch.zeros(len(cuts), -(-longest // 32) * 32, dtype=torch.long)
        for row, (n, (start, end), _) in zip(rows, cuts, strict=True):
            masked = np.random.rand(end - start) < noise
            pieces = np.where(masked, MASK, lessons[n].pieces[start:end])
            row[: end - start + 2] = torch.tensor([FIRST, *pieces, LAST])
        with torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda"):
            vectors = self(rows.to(device), (rows != 0).to(device))
        kept: list[list[torch.Tensor]] = [[] for _ in lessons]
        for found, (n, _, (start, end)) in zip(vectors, cuts, strict=True):
            kept[n].append(found[1 + start : 1 + end])
        return [torch.cat(parts) for parts in kept]

    def export(self, path: Path) -> None:
        from onnxruntime.quantization import quantize_dynamic

        exact = path.with_suffix(".float")
        torch.onnx.export(
            self.cpu().eval(),
            (torch.tensor([[FIRST, MASK, LAST]]),),
            exact,
            dynamo=False,
            input_names=["pieces"],
            output_names=["vectors"],
            dynamic_axes={"pieces": {1: "length"}, "vectors": {1: "length"}},
        )
        # Seven-bit weights cannot overflow on processors without VNNI.
        quantize_dynamic(exact, path, per_channel=True, reduce_range=True)
        exact.unlink()


def new_heads(subtypes: int) -> nn.ModuleDict:
    on_words = {"events": 3, "broad": 3, "subtype": subtypes, "realis": len(REALIS)}
    on_words |= {"mention": HIDDEN, "alike": HIDDEN}
    into_pair = dict.fromkeys(("earlier", "later", "product"), HIDDEN)
    into_pair |= {"features": FEATURES, "cosines": 2}
    return nn.ModuleDict(
        {name: nn.Linear(WIDTH, size) for name, size in on_words.items()}
        | {name: nn.Linear(size, HIDDEN) for name, size in into_pair.items()}
        | {"relation": nn.Linear(HIDDEN, len(Relation))}
    )


def loss_of(heads: nn.ModuleDict, pieces: torch.Tensor, lesson: Lesson) -> torch.Tensor:
    lesson = lesson.to(pieces.device)
    words, a, b = pieces[lesson.first_piece], lesson.earlier, lesson.later
    units = functional.normalize((lesson.pool @ words).view(-1, 2, WIDTH // 2), dim=-1)
    words = functional.dropout(words, 0.15)
    pooled = lesson.pool @ words
    alone, alike = heads["mention"](pooled).relu(), heads["alike"](pooled)
    hidden = (
        heads["earlier"](alone)[a]
        + heads["later"](alone)[b]
        + heads["product"](alike[a] * alike[b])
        + heads["features"](lesson.features)
        + heads["cosines"](4 * torch.einsum("ihd,jhd->ijh", units, units)[a, b])
    )
    scores = heads["relation"](hidden.relu()).log_softmax(-1)
    right = scores.masked_fill(~lesson.allowed, -1e4).logsumexp(-1)
    loss: torch.Tensor = -right.sum() / (len(pooled) + 10)
    taught = {}
    if lesson.corpus.tagger:
        taught["tags"] = heads[lesson.corpus.tagger](words), lesson.tags
    if lesson.corpus.has_labels:
        taught["subtype"] = heads["subtype"](pooled), lesson.subtypes
        taught["realis"] = heads["realis"](pooled), lesson.realis
    for name, (found, wanted) in taught.items():
        loss = loss + LOSS_WEIGHTS[name] * functional.cross_entropy(found, wanted)
    return loss
