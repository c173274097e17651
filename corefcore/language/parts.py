"""When one event plainly cannot be a part of another."""

from corefcore.language.events import Event

_OUTSIDE = ("after", "before", "follow", "since", "until", "over")


def cannot_be_part(parent: Event, child: Event) -> bool:
    """It did not happen, comes before or after, acts on the parent, or answers it in law."""
    if child.mention.realis != "Actual" and parent.mention.realis == "Actual":
        return True
    if _is_of_type(child, "Justice") and _is_of_type(parent, "Conflict.Attack", "Life"):
        return True  # an arrest or a charge follows the crime
    if parent.sentence is not child.sentence:
        return False
    if parent.head.head == child.head.index and parent.head.relation == "obj":
        return True  # "condemned the attack"
    return any(
        lower.head == upper.index and parent.sentence.marker(lower) in _OUTSIDE
        for lower, upper in ((parent.head, child.head), (child.head, parent.head))
    )


def _is_of_type(event: Event, *prefixes: str) -> bool:
    return any(subtype.startswith(prefixes) for subtype in event.lexicon_subtypes)
