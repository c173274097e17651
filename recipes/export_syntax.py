"""Export the compact Stanza models for ONNX Runtime.

    python -m recipes.export_syntax [STANZA_FOLDER [TARGET]]

The graphs are those of the architecture that `build_syntax` trains, less the morphological
features, which neither the parser nor corefcore reads. `benchmarks.parser_parity` checks them.
"""

import gzip
import sys
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from corefcore.language.syntax.compact import TABLES, VECTORS, Tables
from corefcore.support.locations import MODELS
from recipes.onnx_graph import FLOAT, INTEGER, LENGTH, Graph, Value

STANZA_MODELS = Path(__file__).with_name("syntax")
_SIGNS = 4  # the entries that open a Stanza vocabulary, such as <PAD>


def export(source: str | Path = STANZA_MODELS, target: str | Path = MODELS / "syntax") -> None:
    import stanza

    pipeline = stanza.Pipeline(
        "en", dir=str(source), download_method=None, verbose=False, use_gpu=False
    )
    split, tag, lemma, parse = (
        pipeline.processors[name].trainer for name in ("tokenize", "pos", "lemma", "depparse")
    )
    folder = Path(target)
    folder.mkdir(parents=True, exist_ok=True)
    for name, build, *models in (
        ("splitter", _splitter, split.model),
        ("speller", _speller, tag.model, parse.model),
        ("tagger", _tagger, tag.model),
        ("lemma-reader", _lemma_reader, lemma.model),
        ("lemma-writer", _lemma_writer, lemma.model),
        ("parser", _parser, parse.model),
    ):
        graph = Graph()
        graph.save(folder / f"{name}.onnx", *build(graph, *models))
    pretrain = pipeline.processors["pos"].pretrain
    np.save(folder / VECTORS, np.asarray(pretrain.emb, np.float16))
    named = {
        "char": "characters",
        "word": "words",
        "lemma": "lemmas",
        "upos": "upos",
        "xpos": "xpos",
    }
    vocabularies = {
        "splitter characters": split.vocab,
        "lemma characters": lemma.vocab["char"],
        "lemma upos": lemma.vocab["pos"],
        "vectors": pretrain.vocab,
        "relations": parse.vocab["deprel"],
        **{f"tagger {name}": tag.vocab[key] for key, name in named.items() if key != "lemma"},
        **{f"parser {name}": parse.vocab[key] for key, name in named.items()},
    }
    units = {name: own.unmap(range(len(own))) for name, own in vocabularies.items()}
    del units["relations"][:_SIGNS]
    tables = msgspec.json.encode(Tables(units, lemma.pos_dict))
    (folder / TABLES).write_bytes(gzip.compress(tables, mtime=0))


def _splitter(g: Graph, model: Any) -> list[Value]:
    """For each character: 0 inside a word, 1 at its end, 2 at a sentence's."""
    lengths = g.input("lengths", LENGTH, 1)
    inputs = g.embedded(model.embeddings, "characters"), g.input("shapes", FLOAT, 3)
    lower = g.lstm(model.rnn, g.Concat(*inputs, axis=2), lengths)[0]
    word = g.linear(model.tok_clf, lower)
    at_ends = g.Mul(lower, g.Sigmoid(g.Mul(word, model.args["hier_invtemp"])))
    upper = g.lstm(model.rnn2, at_ends, lengths)[0]
    word = g.Add(word, g.linear(model.tok_clf2, upper))
    sentence = g.Add(g.linear(model.sent_clf, lower), g.linear(model.sent_clf2, upper))
    ends = (g.Mul(g.Sigmoid(word), g.Sigmoid(score)) for score in (g.Neg(sentence), sentence))
    return [g.Transpose(_best(g, g.Concat(g.Sigmoid(g.Neg(word)), *ends, axis=2)))]


def _speller(g: Graph, tagger: Any, parser: Any) -> list[Value]:
    """A word's vector from its characters, for each of the two."""
    lengths, vectors = g.input("lengths", LENGTH, 1), []
    for name, model in (("tagger", tagger), ("parser", parser)):
        own = model.charmodel
        start = (_for_each(g, s, lengths) for s in (own.charlstm_h_init, own.charlstm_c_init))
        characters = g.embedded(own.char_emb, f"{name} characters")
        states = g.lstm(own.charlstm.lstm, characters, lengths, *start)[0]
        weighted = g.Mul(states, g.Sigmoid(g.linear(own.char_attn, states)))
        vectors.append(g.linear(model.trans_char, g.ReduceSum(weighted, [0], keepdims=0)))
    return vectors


def _tagger(g: Graph, model: Any) -> list[Value]:
    vectors = g.linear(model.trans_pretrained, g.input("vectors", FLOAT, 3))
    inputs = g.embedded(model.word_emb, "words"), vectors, g.input("spellings", FLOAT, 3)
    states = _highway(g, model, "taggerlstm", g.Concat(*inputs, axis=2))
    upos = _best(g, g.linear(model.upos_clf, g.Relu(g.linear(model.upos_hid, states))))
    form = model.tag_clf["xpos"].W_bilin
    hidden = g.Relu(g.linear(model.tag_hid["xpos"], states))
    by_upos = _half_bilinear(g, hidden, form.weight.permute(1, 2, 0))
    own = g.Unsqueeze(_with_one(g, g.Gather(model.upos_emb.weight, upos)), [2])
    return [upos, _best(g, g.Add(g.Squeeze(g.MatMul(own, by_upos), [2]), form.bias))]


def _parser(g: Graph, model: Any) -> list[Value]:
    """Scores by (sentence, dependent, head), and log probabilities by those and relation."""
    tags = g.Add(g.embedded(model.upos_emb, "upos"), g.embedded(model.xpos_emb, "xpos"))
    inputs = (
        g.linear(model.trans_pretrained, g.input("vectors", FLOAT, 3)),
        g.embedded(model.word_emb, "words"),
        g.embedded(model.lemma_emb, "lemmas"),
        tags,
        tags,  # Stanza puts them here again, where the features would go
        g.input("spellings", FLOAT, 3),
    )
    states = _highway(g, model, "parserlstm", g.Concat(*inputs, axis=2))

    def scores(scorer: Any) -> Value:
        form = scorer.scorer.W_bilin
        by_head = _half_bilinear(g, g.Relu(g.linear(scorer.W1, states)), form.weight)
        heads = g.Unsqueeze(_with_one(g, g.Relu(g.linear(scorer.W2, states))), [1])
        return g.Add(g.MatMul(heads, by_head), form.bias)

    arc, side, reach = (
        g.Squeeze(scores(s), [3]) for s in (model.unlabeled, model.linearization, model.distance)
    )
    places = g.Cast(g.Range(0, g.Gather(g.Shape(states), 1), 1), to=FLOAT)
    offsets = g.Sub(g.Unsqueeze(places, [0]), g.Unsqueeze(places, [1]))
    wrong_side = g.Softplus(g.Neg(g.Mul(side, g.Sign(offsets))))
    error = g.Sub(g.Abs(offsets), g.Add(g.Softplus(reach), 1.0))
    wrong_reach = g.Log(g.Add(g.Mul(g.Mul(error, error), 0.5), 1.0))
    return [g.Sub(g.Sub(arc, wrong_side), wrong_reach), g.LogSoftmax(scores(model.deprel), axis=3)]


def _lemma_reader(g: Graph, model: Any) -> list[Value]:
    """For one word: whether it is its own lemma, case aside; and the writer's first state."""
    inputs = g.embedded(model.pos_embedding, "tag"), g.embedded(model.embedding, "characters")
    states, *last = g.lstm(model.encoder, g.Concat(*inputs, axis=0))
    hidden, cell = (g.Reshape(g.Gather(state, [1, 0]), [1, 1, -1]) for state in last)
    edit = g.linear(model.edit_clf[2], g.Relu(g.linear(model.edit_clf[0], hidden)))
    return [_best(g, edit), g.Squeeze(states, [1]), hidden, cell]


def _lemma_writer(g: Graph, model: Any) -> list[Value]:
    """One step: the chances of writing each character and of copying each place; the next state."""
    last = g.Gather(model.embedding.weight, g.input("last", INTEGER, 2))
    context = g.input("context", FLOAT, 2)
    before = (g.input(name, FLOAT, 3) for name in ("hidden", "cell"))
    _, hidden, cell = g.lstm(model.decoder.lstm_cell, last, "", *before)
    layer, state = model.decoder.attention_layer, g.Squeeze(hidden, [0])
    attention = g.MatMul(g.linear(layer.linear_in, state), g.Transpose(context))
    attended = g.Concat(g.MatMul(g.Softmax(attention), context), state, axis=1)
    output = g.Tanh(g.linear(layer.linear_out, attended))
    copying = g.linear(model.copy_gate, output)
    written = g.Mul(g.Softmax(g.linear(model.dec2vocab, output)), g.Sigmoid(g.Neg(copying)))
    after_tag = g.Slice(attention, [1], [sys.maxsize], [1])
    return [written, g.Mul(g.Softmax(after_tag), g.Sigmoid(copying)), hidden, cell]


def _highway(g: Graph, model: Any, name: str, value: Value) -> Value:
    """A stack of LSTMs with gated ways round them. Its states are by (sentence, word)."""
    stack, lengths = getattr(model, name), g.input("lengths", LENGTH, 1)
    for number, layer in enumerate(stack.lstm):
        starts = (getattr(model, f"{name}_{k}_init")[2 * number : 2 * number + 2] for k in "hc")
        states = g.lstm(layer.lstm, value, lengths, *(_for_each(g, s, lengths) for s in starts))[0]
        gate = g.Sigmoid(g.linear(stack.gate[number], value))
        value = g.Add(states, g.Mul(gate, g.Tanh(g.linear(stack.highway[number], value))))
    return g.Transpose(value, perm=[1, 0, 2])


def _for_each(g: Graph, start: Any, lengths: Value) -> Value:
    return g.Expand(start, g.Concat([1], g.Shape(lengths), [1], axis=0))


def _half_bilinear(g: Graph, value: Value, weight: Any) -> Value:
    """With a weight of (first, second, output): what is left to multiply by the second vector."""
    return g.Reshape(g.MatMul(_with_one(g, value), weight.flatten(1)), [0, 0, *weight.shape[1:]])


def _with_one(g: Graph, value: Value) -> Value:
    return g.Pad(value, [0, 0, 0, 0, 0, 1], 1.0)


def _best(g: Graph, scores: Value) -> Value:
    return g.ArgMax(scores, axis=2, keepdims=0)


if __name__ == "__main__":
    export(*sys.argv[1:])
