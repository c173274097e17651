"""The role network in torch, and its export."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn
from torch.nn import functional

from corefcore.providers.encoder.network import WIDTH
from corefcore.providers.encoder.role_network import Inputs

WORD, PAIR, FEATURE, MESSAGE = 128, 128, 64, 32  # widths
DROPOUT, FEATURE_DROPOUT = 0.2, 0.35


class Network(nn.Module):
    """Reads the sentence, pairs each trigger with its options, and reads those in turn.

    Between the last two steps, events tell each other what they make of a phrase: an attack and
    its deaths share a place.
    """

    def __init__(self, features: int, labels: int) -> None:
        super().__init__()
        self.features = nn.Embedding(features + 1, FEATURE, padding_idx=0)
        nn.init.normal_(self.features.weight[1:], std=0.05)
        self.shorten = nn.Linear(WIDTH, WORD)
        self.word_features = nn.Linear(FEATURE, WORD, bias=False)
        self.sentence = nn.LSTM(WORD, WORD // 2, batch_first=True, bidirectional=True)
        self.as_trigger = nn.Linear(2 * WORD, 2 * PAIR + 2 * MESSAGE)
        self.as_head = nn.Linear(2 * WORD, 2 * PAIR)
        self.pair_features = nn.Linear(FEATURE, PAIR, bias=False)
        self.tell = nn.Linear(PAIR, MESSAGE, bias=False)
        self.hear = nn.Linear(MESSAGE, PAIR, bias=False)
        self.forwards = nn.LSTM(PAIR, PAIR // 2, batch_first=True)
        self.backwards = nn.LSTM(PAIR, PAIR // 2, batch_first=True)
        self.last, self.output = nn.Linear(2 * PAIR, PAIR), nn.Linear(PAIR, labels)
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, batch: Inputs[Tensor], sentences: Tensor) -> tuple[Tensor, Tensor]:
        """Scores and vectors. The words are by sentence; `sentences` has each question's."""
        words = self.shorten(self.dropout(batch.vectors.float()))
        words = torch.relu(words + self.word_features(self._summed(batch.word_features)))
        words = self.dropout(words)
        words = torch.cat([words, self.dropout(self.sentence(words)[0])], 2)
        places, is_option = batch.heads.clamp(min=0), batch.heads >= 0
        trigger, trigger_factor, asks, answers = self.as_trigger(
            words[sentences, batch.triggers]
        ).split([PAIR, PAIR, MESSAGE, MESSAGE], 1)
        head, head_factor = self.as_head(words)[sentences[:, None], places].split([PAIR, PAIR], 2)
        pairs = trigger[:, None] + head + trigger_factor[:, None] * head_factor
        pairs = torch.relu(pairs + self.pair_features(self._summed(batch.option_features)))
        pairs = self.dropout(pairs)

        order = torch.arange(sentences.shape[0])
        is_other = (sentences[:, None] == sentences) & (order[:, None] != order)
        heed = torch.exp((asks @ answers.T).clamp(max=8)) * is_other
        heed = heed / (1 + heed.sum(1, keepdim=True))
        pairs = pairs + self._heard(pairs * is_option[..., None], places, heed, words.shape[1])

        read = self.dropout(self._both_ways(pairs, is_option))
        vectors = torch.relu(self.last(torch.cat([pairs, read], 2)))
        return self.output(vectors), vectors

    def _summed(self, numbers: Tensor) -> Tensor:
        if not self.training:  # the quicker call below has no plain form in ONNX
            return functional.embedding(numbers, self.features.weight).sum(2)
        rows = (numbers * (torch.rand(numbers.shape) > FEATURE_DROPOUT)).flatten(0, 1)
        sums = functional.embedding_bag(rows, self.features.weight, mode="sum", padding_idx=0)
        return sums.view(*numbers.shape[:2], -1) / (1 - FEATURE_DROPOUT)

    def _heard(self, pairs: Tensor, places: Tensor, heed: Tensor, words: int) -> Tensor:
        cells = places[..., None].expand(-1, -1, MESSAGE)
        by_word = torch.zeros(pairs.shape[0], words, MESSAGE).scatter_add(
            1, cells, self.tell(pairs)
        )
        mixed = (heed @ by_word.flatten(1)).reshape(by_word.shape)
        return self.hear.forward(mixed.gather(1, cells))

    def _both_ways(self, pairs: Tensor, is_option: Tensor) -> Tensor:
        """Each row is reversed short of its padding, which so has no effect."""
        turned = (is_option.sum(1, keepdim=True) - 1 - torch.arange(pairs.shape[1])).clamp(min=0)
        cells = turned[..., None].expand(-1, -1, PAIR)
        back = self.backwards(pairs.gather(1, cells))[0].gather(1, cells[..., : PAIR // 2])
        return torch.cat([self.forwards(pairs)[0], back], 2)


class _OneSentence(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, vectors: Tensor, features: Tensor, *rest: Tensor) -> tuple[Tensor, Tensor]:
        batch = Inputs(vectors[None], features[None], *rest)
        scores, hidden = self.network(batch, torch.zeros_like(batch.triggers))
        return scores.softmax(2), hidden


def export(network: Network, example: Inputs[Any], path: Path) -> None:
    sizes = [
        {0: "words"},
        {0: "words", 1: "word features"},
        {0: "questions"},
        {0: "questions", 1: "options"},
        {0: "questions", 1: "options", 2: "option features"},
    ]
    torch.onnx.export(
        _OneSentence(network).eval(),
        tuple(map(torch.from_numpy, example)),
        path,
        dynamo=False,
        input_names=list(Inputs._fields),
        output_names=["probabilities", "hidden"],
        dynamic_axes=dict(zip(Inputs._fields, sizes, strict=True)),
    )
    _halve(path)


def _halve(path: Path) -> None:
    """Stores the weights in half precision; they are widened on loading."""
    model = onnx.load(path)
    for weights in model.graph.initializer:
        if weights.data_type == TensorProto.FLOAT:
            name, half = weights.name, numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(numpy_helper.from_array(half, f"{name} halved"))
            widen = helper.make_node("Cast", [weights.name], [name], to=TensorProto.FLOAT)
            model.graph.node.insert(0, widen)
    onnx.save(model, path)
