"""Every key of a sieve file and every condition, in Markdown. docs/sieve-files.md ends with it."""

from collections.abc import Iterable
from dataclasses import MISSING, fields

import tomli_w

from corefcore.pipeline.sieves.conditions import CONDITIONS
from corefcore.pipeline.sieves.config import VERSIONS, Sieve, SieveSet

_FILE_KEYS = {
    "version": f"The format's version, now {VERSIONS.current}. A file without it, and without "
    "`extends`, is read as version 1.",
    "extends": "A preset to start from. The file then holds only what differs.",
    "name": "What screens and reports call the set. By default, the file's name.",
    "description": "Shown beside the name.",
    "hierarchy": "Whether the member and subevent passes follow the sieves.",
    "window": "A mention is compared with this many earlier ones of its subtype, and beyond them "
    "only with repeats of its lemma. 0 compares it with all.",
    "scorer": "Whose probabilities the learned conditions read: `classic` or `encoder`. Empty, the "
    "model's own. Version 1 files get `classic`, for which their thresholds were set.",
}
_SIEVE_KEYS = {
    "name": "Required, and unique in the file. With `extends`, a preset's sieve of this name is "
    "changed, and keeps the keys that are not given.",
    "conditions": "Required for a new sieve: the conditions that must all hold.",
    "before": "With `extends`, the sieve that this one runs before. Otherwise a new sieve is last.",
    "title": "Shown in place of the name.",
    "description": "Shown with the sieve's step.",
    "threshold": "The probability, from 0 to 1, that a learned condition must exceed. By default, "
    "the model's tuned value.",
    "linking": "Of the earlier mentions that pass, take the `closest`, or the likeliest (`best`).",
    "enabled": "`false` skips the sieve.",
    "forum_conditions": "Used in place of `conditions` in a forum thread.",
    "forum_title": "The title when those are used.",
    "forum_description": "The description when those are used.",
}


def reference() -> str:
    conditions = (
        (f"`{c.name}`", c.title, c.description + " Takes the sieve's `threshold`." * c.learned)
        for c in CONDITIONS.values()
    )
    return "\n".join(
        [
            _table("Keys of the file", ("Key", "Default", "Meaning"), _keys(SieveSet, _FILE_KEYS)),
            _table("Keys of a sieve", ("Key", "Default", "Meaning"), _keys(Sieve, _SIEVE_KEYS)),
            _table("Conditions", ("Name", "Shown as", "Holds when"), conditions),
        ]
    )


def _keys(kind: type[Sieve | SieveSet], meanings: dict[str, str]) -> list[tuple[str, ...]]:
    """A field that has no meaning here is an error, so the list cannot fall behind."""
    defaults = {field.name: field.default for field in fields(kind) if field.name != "sieves"}

    def default(name: str) -> str:
        if (value := defaults.get(name)) in (None, MISSING, "", ()):
            return ""
        return f"`{tomli_w.dumps({'key': value}).removeprefix('key = ').strip()}`"

    return [(f"`{name}`", default(name), meanings[name]) for name in meanings | defaults]


def _table(title: str, head: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = (f"| {' | '.join(row)} |\n" for row in (head, ("---",) * len(head), *rows))
    return f"## {title}\n\n{''.join(lines)}"
