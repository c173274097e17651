"""Small phrases and names that messages, screens and files share."""

from collections.abc import Callable, Sequence
from itertools import count

_NAMES_LISTED = 3


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def some_of(names: Sequence[str], most: int = _NAMES_LISTED) -> str:
    """The first few, and how many more there are."""
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


def one_line(text: str) -> str:
    return " ".join(text.split())


def shorten(text: str, length: int) -> str:
    words = one_line(text)
    return words if len(words) <= length else words[: length - 1].rstrip() + "…"


def free_name(wanted: str, is_taken: Callable[[str], object], separator: str = "-") -> str:
    """`wanted`, else the first of `wanted-2`, `wanted-3` and so on that is not taken."""
    names = (wanted if number == 1 else f"{wanted}{separator}{number}" for number in count(1))
    return next(name for name in names if not is_taken(name))
