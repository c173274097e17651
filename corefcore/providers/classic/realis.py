"""Whether an event happened (Actual), is habitual (Generic), or neither (Other)."""

from __future__ import annotations

from dataclasses import dataclass, replace

from corefcore.core.document import Annotation, Mention
from corefcore.language.parse import NOMINAL, Parse, Sentence, Word
from corefcore.language.participants import agents
from corefcore.providers.linear import LinearModel
from corefcore.providers.protocols import Source

_NEGATIONS = frozenset({"not", "never", "no", "n't", "without", "neither", "nor"})
_UNREAL_MARKERS = frozenset({"if", "unless", "whether", "without", "until"})
_UNREAL_HEADS = frozenset(
    {"plan", "want", "hope", "intend", "threaten", "try", "attempt", "expect", "seek", "refuse"}
    | {"fail", "deny", "prevent", "foil", "avoid", "fear", "propose", "promise", "vow", "urge"}
    | {"agree", "need", "due", "likely", "schedule", "go", "demand", "plot", "consider", "face"}
)
_UNREAL_MODIFIERS = frozenset(
    {"possible", "planned", "propose", "plan", "future", "potential", "next", "upcoming", "any"}
    | {"attempt", "attempted", "further"}
)
_HABITUAL = frozenset({"often", "usually", "always", "typically", "every", "routinely", "rarely"})


@dataclass(frozen=True)
class Realis:
    """Fills in what is missing: by rule, unless there is a model."""

    model: LinearModel | None = None

    @classmethod
    def load(cls, source: Source) -> Realis:
        return cls(LinearModel.load(source.folder / "realis.npz"))

    def annotate(self, parse: Parse, annotation: Annotation) -> Annotation:
        mentions = (replace(m, realis=m.realis or self._of(parse, m)) for m in annotation.mentions)
        return replace(annotation, mentions=tuple(mentions))

    def _of(self, parse: Parse, mention: Mention) -> str:
        if (head := parse.head_in(mention.span)) is None:
            return ""
        place = parse.sentences[head.sentence], head, parse.layout.in_headline(head.start)
        if self.model is None:
            return realis_by_rule(*place)
        scores = self.model.scores(realis_features(*place))
        return max(scores, key=scores.__getitem__)


def realis_by_rule(sentence: Sentence, word: Word, in_headline: bool) -> str:
    children, parent = sentence.children(word), sentence.parent(word)
    lemmas = {child.lemma for child in children}
    if lemmas & (_NEGATIONS | _UNREAL_MARKERS) or any(c.xpos == "MD" for c in children):
        return "Other"
    if lemmas & _HABITUAL:
        return "Generic"
    if word.upos in NOMINAL:
        governed = word.relation == "obj" and parent is not None and parent.lemma in _UNREAL_HEADS
        return "Other" if lemmas & _UNREAL_MODIFIERS or governed else "Actual"
    if parent and word.relation == "conj" and not sentence.children(word, "nsubj", "aux"):
        return realis_by_rule(sentence, parent, in_headline)
    if parent and word.relation in ("xcomp", "acl", "advcl") and "to" in lemmas:
        if word.relation != "xcomp" or parent.lemma in _UNREAL_HEADS:
            return "Other"
        return realis_by_rule(sentence, parent, in_headline)
    bare_plural = any(
        agent.xpos == "NNS" and not sentence.children(agent, "det", "nummod", "nmod:poss")
        for agent in agents(sentence, word)
    )
    reports = bool(sentence.children(word, "ccomp"))
    habitual = word.xpos == "VBP" and bare_plural and not in_headline and not reports
    return "Generic" if habitual else "Actual"


def realis_features(sentence: Sentence, word: Word, in_headline: bool) -> list[str]:
    features = [
        f"rule={realis_by_rule(sentence, word, in_headline)}",
        f"word={word.text.lower()}",
        f"tag={word.xpos}|{word.relation}",
        *(f"child={c.relation}|{c.text.lower()}" for c in sentence.children(word)),
        *(f"sentence-tag={other.xpos}" for other in sentence.words),
        *(f"sentence-word={other.lemma}" for other in sentence.words),
    ]
    for above in sentence.ancestors(word):
        features += [f"above={above.lemma}", f"above-tag={above.xpos}"]
        features += [f"above-aux={c.text.lower()}" for c in sentence.children(above, "aux", "mark")]
    return features
