"""How often arguments are right.

python -m benchmarks.roles CORPORA [--split dev] [--model NAME]
"""

import argparse
import json
import re
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.markdown import table
from corefcore import Annotation, Argument, Document, Mention, Resolver, Span, read
from corefcore.analysis.output import Output
from corefcore.analysis.participants import entity_scores
from corefcore.analysis.study import Study
from corefcore.core.document import UNTYPED
from corefcore.core.ontology import rich_ere
from corefcore.providers.manifest import ENCODER, Component, Manifest
from corefcore.scoring import Ratio
from corefcore.scoring.participants import argument_ratios
from corefcore.training.components import fit_component
from corefcore.training.stage import Stage
from recipes.roles.labelled import Labelled, corpus_documents
from recipes.train_bundled import ENTITY_TYPES, corpus

LABELS = Path(__file__).parent / "data"
SIDES = {
    "doer": {"Agent", "Attacker", "Adjudicator", "Prosecutor", "Plaintiff", "Entity"},
    "undergoer": {"Patient", "Target", "Victim", "Defendant", "Person", "Audience"}
    | {"Thing", "Artifact", "Org"},
    "Place": {"Place", "Origin", "Destination"},
}
_MARK = re.compile(r"([\[{])(.*?)(?:\|(.*?))?[\]}]")


class Label(NamedTuple):
    """An argument is right if it has one of the roles, and its head lies in one of the spans."""

    roles: Sequence[str]
    spans: Sequence[Span]

    def fits(self, argument: Argument) -> bool:
        roles = {role for name in self.roles for role in SIDES.get(name, [name])}
        head = argument.head or argument.span
        return argument.role in roles and any(map(head.shared, self.spans))


Keep = Callable[[Mention, Argument], bool]
Judged = tuple[Sequence[Argument], Sequence[Label]]


def measure(corpora: Path, split: str = "test", model: str | None = None) -> str:
    resolver = Resolver(model, cache=True)
    classic, wikievents = (
        Resolver("classic", cache=True),
        read(corpora / "wikievents" / f"{split}.zip"),
    )
    with tempfile.TemporaryDirectory() as scratch:
        fitted = _fitted_to_wikievents(corpora, Path(scratch))
        tables = [
            _on_labelled(resolver, classic, list(corpus_documents(corpora, split))),
            _on_wikievents(resolver, classic, fitted, wikievents),
            _speed(resolver, classic, wikievents),
        ]
    if split == "test":
        ecb = _ecb_events(resolver, read(corpora / "ecbplus" / "test.zip"))
        tables.append(_verdicts("60 ECB+ events, model-labelled", ecb))
    plain = (judged for _, judged in plain_sentences(resolver, split))
    return "\n\n".join([*tables, _verdicts("Plain sentences, model-labelled", plain)])


def _on_labelled(resolver: Resolver, classic: Resolver, labelled: Sequence[Labelled]) -> str:
    golds = [(document.annotation or Annotation()).keeping(ids) for document, ids in labelled]
    own, old = (
        [each.prepare(document, "mentions").annotation.keeping(ids) for document, ids in labelled]
        for each in (resolver, classic)
    )

    def row(name: str, found: Sequence[Annotation], keep: Keep) -> list[str]:
        count = sum(len(m.arguments) for gold in golds for m in _only(gold, keep).mentions)
        return [f"{name} ({count:,})", *_scored(zip(golds, found, strict=True), keep, False)]

    def is_typed(mention: Mention, _: Argument) -> bool:
        return mention.subtype != UNTYPED

    rows = [
        row("Arguments", own, lambda *_: True),
        row("Of typed events", own, is_typed),
        row("Of typed events, `classic`", old, is_typed),
        row("Participants", own, lambda _, a: a.role not in ("Time", "Place")),
        row("Time", own, lambda _, a: a.role == "Time"),
        row("Place", own, lambda _, a: a.role == "Place"),
    ]
    return table(["Model-labelled text, triggers given", "P", "R", "F1"], rows)


def _fitted_to_wikievents(corpora: Path, folder: Path) -> Resolver:
    """With triggers and arguments refitted as `corefcore train` does, in Rich ERE's labels."""
    train, dev = (
        [example for name in names for example in corpus(corpora, f"wikievents/{name}")]
        for names in (["train", "train-recovered"], ["dev"])
    )
    Manifest(base=ENCODER).write(folder)
    for component in (Component.TRIGGERS, Component.ARGUMENTS):
        fit_component(component, Stage(train, dev, folder, seed=0, say=print))
    return Resolver(folder, cache=True)


def _on_wikievents(
    resolver: Resolver, classic: Resolver, fitted: Resolver, documents: Sequence[Document]
) -> str:
    documents = [_with_known_entities(document) for document in documents]
    own, old, new = (_outputs(Study(each, documents)) for each in (resolver, classic, fitted))
    golds = [replace(output.case.document, annotation=output.comparison.gold) for output in own]
    given, old_given, new_given = (
        _outputs(Study(each, golds, "mentions")) for each in (resolver, classic, fitted)
    )
    counts = Counter(a.role for o in own for m in o.comparison.gold.mentions for a in m.arguments)
    has, nothing = counts.__contains__, ["", "", ""]
    rows = [
        ["Arguments", *_cells(own), *_cells(given)],
        ["Only the roles that gold has", *_cells(own, has), *_cells(given, has)],
        ["Arguments, refitted", *_cells(new), *_cells(new_given)],
        ["Only the roles that gold has, refitted", *_cells(new, has), *_cells(new_given, has)],
        ["Arguments, `classic`", *_cells(old), *_cells(old_given)],
        *(
            [f"{role} ({count})", *_cells(own, role.__eq__), *_cells(given, role.__eq__)]
            for role, count in counts.most_common()
        ),
        ["Entity mentions", *_figures(entity_scores(own)["overlap_label"]), *nothing],
        ["Entity mentions, `classic`", *_figures(entity_scores(old)["overlap_label"]), *nothing],
    ]
    return table(["WikiEvents", "P", "R", "F1", "P, triggers given", "R", "F1"], rows)


def _speed(resolver: Resolver, classic: Resolver, documents: Sequence[Document]) -> str:
    """For the same mentions, once the text is parsed and encoded."""
    ready = [resolver.prepare(document) for document in documents]
    words, rows = sum(len(each.parse.words) for each in ready), []
    for model in (resolver.model, classic.model):
        start = time.process_time()
        for each in ready:
            model.annotate(each.parse, each.annotation, (Component.ENTITIES, Component.ARGUMENTS))
        rows.append([f"`{model.name}`", f"{1e6 * (time.process_time() - start) / words:.0f}"])
    return table(["Finding entities and arguments", "CPU ms for 1,000 words"], rows)


def _outputs(study: Study) -> list[Output]:
    return list(study.coreference_run(study.resolver.sieves, only=()).outputs.values())


def _with_known_entities(document: Document) -> Document:
    gold = document.annotation or Annotation()
    kept = tuple(entity for entity in gold.entities if entity.type in ENTITY_TYPES)
    return replace(document, annotation=replace(gold, entities=kept))


def _cells(outputs: Sequence[Output], has: Callable[[str], bool] = bool) -> list[str]:
    pairs = ((output.comparison.gold, output.comparison.system) for output in outputs)
    return _scored(pairs, lambda _, argument: has(argument.role), typed=True)


def _scored(pairs: Iterable[tuple[Annotation, Annotation]], keep: Keep, typed: bool) -> list[str]:
    ratios = (argument_ratios(_only(gold, keep), _only(own, keep), typed) for gold, own in pairs)
    return _figures(sum((ratio["overlap_label"] for ratio in ratios), Ratio()))


def _only(annotation: Annotation, keep: Keep) -> Annotation:
    mentions = (
        replace(m, arguments=tuple(a for a in m.arguments if keep(m, a)))
        for m in annotation.mentions
    )
    return replace(annotation, mentions=tuple(mentions))


def _figures(ratio: Ratio) -> list[str]:
    return [f"{figure:.1f}" for figure in (ratio.p, ratio.r, ratio.f)]


def _verdicts(title: str, events: Iterable[Judged]) -> str:
    def kind(role: str) -> str:
        return "Times and places" if role in ("Time", "Place") else "Participants"

    verdicts: dict[str, list[bool]] = defaultdict(list)
    for shown, labels in events:
        for argument in shown:
            is_right = any(label.fits(argument) for label in labels)
            verdicts[f"{kind(argument.role)} shown that are right"].append(is_right)
        for label in labels:
            is_found = any(map(label.fits, shown))
            verdicts[f"{kind(label.roles[0])} stated that are found"].append(is_found)
    rows = [
        [name, f"{sum(own)} of {len(own)}", f"{100 * sum(own) / len(own):.1f}"]
        for name, own in sorted(verdicts.items())
    ]
    return table([title, "Count", "%"], rows)


def _ecb_events(resolver: Resolver, documents: Sequence[Document]) -> Iterator[Judged]:
    """From raw text; where the resolver finds no event there, for the trigger given untyped."""
    by_id = {document.id: document for document in documents}
    for line in (LABELS / "roles-test.jsonl").read_text(encoding="utf-8").splitlines():
        event: Any = json.loads(line)
        document, id_ = by_id[event["document"]], event["mention"]
        span = (document.annotation or Annotation()).by_id[id_].span
        found = [m for m in resolver.prepare(document).annotation.mentions if m.span.shared(span)]
        mention = (
            found[-1] if found else resolver.prepare(document, "mentions").annotation.by_id[id_]
        )
        labels = (Label(a["roles"], [Span.of(*s) for s in a["spans"]]) for a in event["arguments"])
        yield mention.arguments, list(labels)


def plain_sentences(resolver: Resolver, split: str) -> Iterator[tuple[str, Judged]]:
    """Each line marks one `{trigger|Subtype}`, which is given, and its `[phrase|Role Role]`s."""
    subtypes = {name.partition(".")[2]: name for name in rich_ere().subtypes}
    for line in (LABELS / f"roles-plain-{split}.txt").read_text(encoding="utf-8").splitlines():
        text, mentions, labels, done = "", [], [], 0
        for mark in _MARK.finditer(line):
            text += line[done : mark.start()] + mark[2]
            span, done = Span.of(len(text) - len(mark[2]), len(text)), mark.end()
            if mark[1] == "[":
                labels.append(Label(mark[3].split(), [span]))
            else:
                mentions.append(Mention("E1", span, mark[2], subtypes.get(mark[3], UNTYPED)))
        document = Document("plain", text + line[done:], headline=(0, 0))
        # The sentence's other events claim their own times and places.
        others = resolver.prepare(document).annotation.mentions
        mentions += [
            replace(m, id=f"O{m.id}") for m in others if not m.span.shared(mentions[0].span)
        ]
        ready = resolver.prepare(
            replace(document, annotation=Annotation(tuple(mentions))), "mentions"
        )
        yield line, (ready.annotation.by_id["E1"].arguments, labels)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("--split", choices=("dev", "test"), default="dev")
    arguments.add_argument("--model")
    options = arguments.parse_args()
    print(measure(options.corpora, options.split, options.model))


if __name__ == "__main__":
    main()
