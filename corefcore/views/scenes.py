"""The guided walk: scenes chosen from a real run, so that it works on any document."""

from collections.abc import Iterator
from dataclasses import dataclass

from corefcore.core.document import UNTYPED, Annotation, Mention, label_key
from corefcore.pipeline.trace import Decision, Trace, hopper_arguments
from corefcore.support.wording import counted

CHOICES = 4
_INTRODUCTIONS = {
    "coreference": "",
    "subevent": "Some events are not the same, yet one is part of the other. A subevent link "
    "joins two whole hoppers.",
    "member": "A mention may name several events at once. A member link joins such a "
    "collection to one of its instances, which is not the same event.",
}


@dataclass(frozen=True)
class Scene:
    """One screenful. It shows the state at `step`; with `choices`, it asks for the next link.

    `spotlight` mentions stand out; the arguments of `subject` are marked.
    """

    chapter: str
    title: str
    words: tuple[str, ...] = ()
    step: int = 0
    spotlight: tuple[str, ...] = ()
    subject: str | None = None
    choices: tuple[str, ...] = ()
    tree: bool = False
    bare: bool = False


def plan_walk(trace: Trace) -> list[Scene]:
    """Triggers, arguments, hoppers, each sieve, argument sharing, then the hierarchy."""
    sieves = [index for index, sweep in enumerate(trace.passes) if sweep.kind == "coreference"]
    resolved = trace.step_after(len(sieves) - 1)
    scenes = [*_opening(trace)]
    for index in sieves:
        scenes += _pass(trace, index)
    scenes += _sharing(trace, resolved)
    for index in range(len(sieves), len(trace.passes)):
        scenes += _pass(trace, index)
    return [*scenes, _ending(trace)]


def _opening(trace: Trace) -> Iterator[Scene]:
    mentions = trace.start.in_text_order
    yield Scene(
        "Story",
        "How many events are in this text?",
        (
            "A writer returns to one event again and again, often in other words. Event "
            "coreference is the task of finding which words speak of the same event.",
            "Read the text first. Everything that follows is the resolver's own work on it, "
            "mistakes included.",
        ),
        bare=True,
    )
    if not mentions:
        return
    example = next((m for m in mentions if m.subtype != UNTYPED), mentions[0])
    realis = f", and its realis, whether it happened, is {example.realis}" if example.realis else ""
    yield Scene(
        "Triggers",
        "A trigger is the word that names an event",
        (
            f"Each underlined word makes one event mention; this text has {len(mentions)}. "
            f"The subtype of “{example.text}” is {example.subtype}{realis}.",
            "Only mentions of one subtype can be the same event. Point at a trigger for its own.",
        ),
        spotlight=(example.id,),
    )
    yield from _retyping(trace)
    richest = max(mentions, key=lambda m: len({argument.role for argument in m.arguments}))
    yield Scene(
        "Arguments",
        "Arguments say who, what, where and when",
        (
            "Two attacks on different places are different attacks, so arguments are evidence. "
            + (f"These belong to “{richest.text}”:" if richest.arguments else ""),
        ),
        spotlight=(richest.id,),
        subject=richest.id,
    )
    pair = _unlike_pair(trace)
    example_pair = " The resolver will put “{}” and “{}” in one." if pair else ""
    yield Scene(
        "Hoppers",
        "A hopper holds the mentions of one event",
        (
            "Their words may differ, and so may their details."
            + example_pair.format(*(mention.text for mention in pair)),
            "Hoppers are built in passes called sieves. Each links a mention to an earlier one, "
            "its antecedent. The surest sieves go first, and no link is ever undone.",
        ),
        spotlight=tuple(mention.id for mention in pair),
    )


def _retyping(trace: Trace) -> Iterator[Scene]:
    for change in trace.relabellings[:1]:
        retyped, witness = (trace.start.by_id[id_].text for id_ in (change.mention, change.witness))
        words = (
            f"At first “{retyped}” was labelled {change.before}. But the model finds it likely to "
            f"be one event with “{witness}” (probability {change.probability:.2f}), and no sieve "
            f"links across subtypes. So it becomes {change.after} too.",
        )
        ends = change.witness, change.mention
        yield Scene("Triggers", "Subtypes are reconciled first", words, spotlight=ends)


def _unlike_pair(trace: Trace) -> tuple[Mention, ...]:
    by_id = trace.start.by_id
    pairs = [
        (by_id[d.antecedent], by_id[d.mention]) for d in trace.decisions if d.kind == "coreference"
    ]
    unlike = (p for p in pairs if p[0].text[:3].casefold() != p[1].text[:3].casefold())
    return next(unlike, pairs[0] if pairs else ())


def _pass(trace: Trace, index: int) -> Iterator[Scene]:
    sweep = trace.passes[index]
    first, last = trace.step_after(index - 1), trace.step_after(index)
    tree = sweep.kind != "coreference"
    chapter = f"{sweep.kind.capitalize()}s" if tree else f"{index + 1} {sweep.title}"
    title = sweep.title if tree else f"Sieve {index + 1}: {sweep.title}"
    new_kind = all(earlier.kind != sweep.kind for earlier in trace.passes[:index])
    count = {0: "no link", 1: "one link"}.get(last - first, f"{last - first} links")
    words = (
        _INTRODUCTIONS[sweep.kind] if new_kind else "",
        sweep.description,
        f"In this text it makes {count}.",
    )
    yield Scene(chapter, title, tuple(filter(None, words)), first, tree=tree)
    for step in range(first, last):
        decision = trace.decisions[step]
        choices = _choices(trace.annotation_at(step), decision)
        spotlight = (decision.mention,)
        yield Scene(
            chapter, title, (sweep.description,), step, spotlight, choices=choices, tree=tree
        )


def _choices(state: Annotation, decision: Decision) -> tuple[str, ...]:
    """The answer and its likeliest rivals, one to a hopper, in text order."""
    order = {mention.id: index for index, mention in enumerate(state.in_text_order)}
    asked = state.by_id[decision.mention]

    def implausibility(other: Mention) -> tuple[bool, int]:
        distance = order[asked.id] - order[other.id]
        if decision.kind != "coreference":
            return len(state.hopper_with(other.id)) == 1, abs(distance)
        return label_key(other.subtype) != label_key(asked.subtype), distance

    picked = {state.hopper_of[decision.antecedent]: decision.antecedent}
    rivals = state.in_text_order[: order[asked.id] if decision.kind == "coreference" else None]
    for other in sorted(rivals, key=implausibility):
        if len(picked) < CHOICES and not state.corefer(other.id, asked.id):
            picked.setdefault(state.hopper_of[other.id], other.id)
    return tuple(sorted(picked.values(), key=order.__getitem__))


def _sharing(trace: Trace, step: int) -> Iterator[Scene]:
    state = trace.annotation_at(step)

    def roles_gained(mention: Mention) -> int:
        roles = {shared.argument.role for shared in hopper_arguments(state, mention.id)}
        return len(roles - {argument.role for argument in mention.arguments})

    heir = max(state.in_text_order, key=roles_gained, default=None)
    title = "Linked mentions share their arguments"
    rule = "What an early sieve learns, a later one can use: a link may rest on an argument that "
    rule += "the mention never had itself."
    if heir is None or not roles_gained(heir):
        yield Scene(
            "Sharing", title, (rule, "In this text no mention gains a role that way."), step
        )
    else:
        words = (f"{rule} Here is what “{heir.text}” has by now:",)
        yield Scene("Sharing", title, words, step, (heir.id,), heir.id)


def _ending(trace: Trace) -> Scene:
    result = trace.result
    summary = (
        f"It found {counted(len(result.mentions), 'mention')} of "
        f"{counted(len(result.hoppers), 'event')}, and {counted(len(result.links), 'link')} "
        "from a whole to its part or member."
    )
    onward = "Ask “why not?” of any pair on the Sieves screen, or mend a mistake on Correct."
    return Scene("Result", "What the resolver made of it", (summary, onward), len(trace.decisions))
