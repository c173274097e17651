"""How slow work says where it is."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Progress = Callable[[float, str], None]  # the fraction done, and what is happening
Item = TypeVar("Item")

_SECONDS_BEFORE_AN_ESTIMATE = 5


def each_document(
    documents: Sequence[Item], activity: str, progress: Progress | None
) -> Iterator[Item]:
    """The documents, each announced with its number and, in a long wait, the time left."""
    began, total = time.monotonic(), len(documents)
    for done, document in enumerate(documents):
        if progress:
            spent, left = time.monotonic() - began, ""
            if spent > _SECONDS_BEFORE_AN_ESTIMATE:
                left = f" About {_duration(spent / done * (total - done))} left."
            progress(done / total, f"{activity} document {done + 1} of {total}…{left}")
        yield document


def _duration(seconds: float) -> str:
    return f"{round(seconds / 60)} minutes" if seconds > 90 else f"{int(seconds / 10) + 1}0 seconds"
