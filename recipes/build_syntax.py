"""Build the compact English Stanza pipeline from open treebanks.

`python -m recipes.build_syntax COMMAND`, where the commands are, in order:

    vectors WORK          word vectors (downloads bert-base-uncased; needs safetensors)
    prepare WORK          training files
    train WORK STAGE      tokenize, pos, lemma or depparse; further flags go to Stanza
    retag WORK            predicted tags for the parser; run between pos and depparse
    pack WORK MODELS      half-precision models in a Stanza model folder
    evaluate MODELS       scores from raw text on the three test sets

The bundled models are packed in recipes/syntax; `export_syntax` then writes the package's copy.
The current folder needs treebanks/{ewt,gum}-{train,dev,test}.conllu.gz and pud-test.conllu.gz;
corefcore/models/README.md names their sources. The step counts are where training stopped.
"""

import gzip
import importlib
import io
import json
import random
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import torch

TREEBANKS = Path("treebanks")
PACKAGE = "compact"
VECTOR_SIZE = 80
CURLY_SHARE = 0.15  # the treebanks have almost only straight quotes; pasted news has curly ones

Sentence = list[list[str]]  # CoNLL-U rows, words only

STAGES = {
    "tokenize": (
        "tokenizer",
        "--txt_file {w}/train.txt --label_file {w}/train.labels --dev_txt_file {w}/dev.txt"
        " --dev_label_file {w}/dev.labels --dev_conll_gold {w}/dev.conllu"
        " --mwt_json_file {w}/mwt.json --conll_file {w}/dev.predicted --no_use_mwt --lang en"
        " --max_seqlen 300 --batch_size 64 --steps 8500 --eval_steps 500",
    ),
    "pos": (
        "tagger",
        "--train_file {w}/train.conllu --eval_file {w}/dev.conllu --lang en"
        " --wordvec_pretrain_file {w}/vectors.pt --hidden_dim 128 --char_hidden_dim 100"
        " --char_emb_dim 40 --char_bidirectional --transformed_dim 80 --word_emb_dim 50"
        " --word_cutoff 3 --deep_biaff_hidden_dim 100 --composite_deep_biaff_hidden_dim 40"
        " --tag_emb_dim 24 --dropout 0.33 --word_dropout 0.15 --max_steps 2000"
        " --eval_interval 400 --fix_eval_interval",
    ),
    "lemma": (
        "lemmatizer",
        "--train_file {w}/train.conllu --eval_file {w}/dev.conllu --hidden_dim 100"
        " --batch_size 400 --lr 0.003 --dropout 0.3 --emb_dropout 0.3 --num_epoch 9",
    ),
    "depparse": (
        "parser",
        "--train_file {w}/train.tagged.conllu --eval_file {w}/dev.tagged.conllu --lang en"
        " --wordvec_pretrain_file {w}/vectors.pt --hidden_dim 160 --char_hidden_dim 100"
        " --char_emb_dim 40 --transformed_dim 80 --word_emb_dim 50 --word_cutoff 5"
        " --tag_emb_dim 32 --deep_biaff_hidden_dim 100 --dropout 0.33 --word_dropout 0.2"
        " --optim adam --lr 0.003 --beta2 0.95 --weight_decay 0 --no_second_optim"
        " --max_steps 2800 --eval_interval 400 --no_checkpoint",
    ),
}


def paragraphs(name: str) -> Iterator[list[Sentence]]:
    """Read a treebank, turning each multi-word token into its words, glued together."""
    paragraph: list[Sentence] = []
    text = gzip.decompress((TREEBANKS / f"{name}.conllu.gz").read_bytes()).decode()
    for block in text.strip().split("\n\n"):
        if paragraph and ("# newpar" in block or "# newdoc" in block):
            yield paragraph
            paragraph = []
        sentence: Sentence = []
        token_end, token_glued = 0, False
        for row in (line.split("\t") for line in block.split("\n") if line[0] != "#"):
            glued = "SpaceAfter=No" in row[9]
            if "-" in row[0]:
                token_end, token_glued = int(row[0].split("-")[1]), glued
            elif "." not in row[0]:
                if int(row[0]) <= token_end:
                    glued = int(row[0]) < token_end or token_glued
                lemma = row[1] if row[2] == "_" else row[2]
                sentence.append(
                    [*row[:2], lemma, *row[3:8], "_", "SpaceAfter=No" if glued else "_"]
                )
        paragraph.append(sentence)
    yield paragraph


def curl_quotes(sentence: Sentence) -> None:
    for row in sentence:
        double, single = "“‘" if row[4] == "``" else "”’"
        row[1] = row[1].replace('"', double).replace("'", single)


def text_and_labels(paragraph: list[Sentence]) -> tuple[str, str]:
    """One label per character: 1 ends a word, 2 ends a sentence."""
    text = labels = ""
    for sentence in paragraph:
        for row in sentence:
            space = "" if row[9] == "SpaceAfter=No" else " "
            text += row[1] + space
            labels += "0" * (len(row[1]) - 1) + ("2" if row is sentence[-1] else "1")
            labels += "0" * len(space)
    return text.rstrip(), labels[: len(text.rstrip())]


def conllu(corpus: list[list[Sentence]]) -> str:
    return "".join("".join("\t".join(r) + "\n" for r in s) + "\n" for p in corpus for s in p)


def vectors(work: str) -> None:
    """Principal components of BERT's input embeddings, whole words only."""
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open
    from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
    from stanza.models.common.vocab import VOCAB_PREFIX

    source = "google-bert/bert-base-uncased"
    pieces = Path(hf_hub_download(source, "vocab.txt")).read_text("utf-8").split("\n")
    with safe_open(hf_hub_download(source, "model.safetensors"), "pt") as weights:
        table = weights.get_tensor("bert.embeddings.word_embeddings.weight")
    keep = [
        i for i, p in enumerate(pieces) if p and p.isascii() and not p.startswith(("##", "[unused"))
    ]
    centred = table[keep] - table[keep].mean(0)
    reduced = centred @ torch.linalg.svd(centred, full_matrices=False).Vh[:VECTOR_SIZE].T
    reduced = (0.5 * reduced / reduced.std()).bfloat16().float()  # rounded, to compress well
    matrix = torch.cat([torch.zeros(len(VOCAB_PREFIX), VECTOR_SIZE), reduced])
    vocabulary = PretrainedWordVocab([pieces[i] for i in keep])
    Pretrain(vocab=vocabulary, emb=matrix).save(f"{work}/vectors.pt")


def prepare(work: str) -> None:
    folder, chance = Path(work), random.Random(0)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "mwt.json").write_text("[]", "utf-8")
    for split in ("train", "dev"):
        corpus = [*paragraphs(f"ewt-{split}"), *paragraphs(f"gum-{split}")]
        for paragraph in corpus:
            if split == "train" and chance.random() < CURLY_SHARE:
                for sentence in paragraph:
                    curl_quotes(sentence)
        texts, labels = zip(*map(text_and_labels, corpus), strict=True)
        (folder / f"{split}.txt").write_text("\n\n".join(texts) + "\n\n", "utf-8")
        (folder / f"{split}.labels").write_text("\n\n".join(labels) + "\n\n", "utf-8")
        (folder / f"{split}.conllu").write_text(conllu(corpus), "utf-8")


def train(work: str, stage: str, *flags: str) -> None:
    module, defaults = STAGES[stage]
    arguments = f"{defaults} --shorthand en_{PACKAGE} --save_dir {{w}} --save_name {stage}.pt"
    trainer = importlib.import_module(f"stanza.models.{module}")
    trainer.main([*arguments.format(w=work).split(), *flags])


def retag(work: str) -> None:
    for split in ("train", "dev"):
        files = f"--eval_file {work}/{split}.conllu --output_file {work}/{split}.tagged.conllu"
        train(work, "pos", "--mode", "predict", *files.split())


def pack(work: str, models: str) -> None:
    english: dict[str, object] = {"lang_name": "English"}
    for stage in (*STAGES, "pretrain"):
        saved = torch.load(f"{work}/{'vectors' if stage == 'pretrain' else stage}.pt", "cpu")
        if stage != "pretrain":
            saved["model"] = {
                name: weight.half() if weight.is_floating_point() else weight
                for name, weight in saved["model"].items()
            }
            saved["config"] = {
                name: Path(value).name if str(value).startswith(work) else value
                for name, value in saved["config"].items()
            }
        target = Path(models, "en", stage, f"{PACKAGE}.pt")
        target.parent.mkdir(parents=True, exist_ok=True)
        torch.save(saved, target)
        needs = [{"model": "pretrain", "package": PACKAGE}] if stage in ("pos", "depparse") else []
        english[stage] = {PACKAGE: {"dependencies": needs}}
    english["packages"] = {"default": dict.fromkeys(STAGES, PACKAGE)}
    Path(models, "resources.json").write_text(json.dumps({"en": english}, indent=2) + "\n")


def evaluate(models: str) -> None:
    import stanza
    from udtools import udeval

    # Stanza replaces the text of a token longer than max_seqlen with <UNK>; EWT has such URLs.
    pipeline = stanza.Pipeline(
        "en", dir=models, download_method=None, verbose=False, tokenize_max_seqlen=1000
    )
    for name in ("ewt-test", "gum-test", "pud-test"):
        corpus = list(paragraphs(name))
        start = time.perf_counter()
        document = pipeline("\n\n".join(text_and_labels(p)[0] for p in corpus))
        speed = document.num_words / (time.perf_counter() - start)
        gold, system = (
            udeval.load_conllu(io.StringIO(text), name, {})
            for text in (conllu(corpus), f"{document:C}\n\n")
        )
        scores = udeval.evaluate(gold, system)
        shown = ("Words", "Sentences", "UPOS", "XPOS", "Lemmas", "UAS", "LAS")
        print(name, *(f"{m} {100 * scores[m].f1:.1f}" for m in shown), f"{speed:.0f} words/s")


if __name__ == "__main__":
    steps: list[Callable[..., None]] = [vectors, prepare, train, retag, pack, evaluate]
    commands = {step.__name__: step for step in steps}
    commands[sys.argv[1]](*sys.argv[2:])
