"""The one way in which anything stored by an earlier release is brought up to date."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from corefcore.support.errors import CorefcoreError

Stored = TypeVar("Stored")


@dataclass(frozen=True)
class Versions(Generic[Stored]):
    """A format's history: the first step takes version 1 to 2, and so on. Steps are only added."""

    steps: Sequence[Callable[[Stored], Stored]] = ()

    @property
    def current(self) -> int:
        return len(self.steps) + 1

    def pending(self, version: object, place: object) -> Sequence[Callable[[Stored], Stored]]:
        """The steps that a file of this version needs. `place` names the file in a refusal."""
        if type(version) is not int or version < 1:
            raise CorefcoreError(f"{place}: the version must be a whole number, not {version!r}")
        if version > self.current:
            raise CorefcoreError(
                f"{place}: written by a newer corefcore (format version {version}; "
                f"this one reads up to {self.current}); upgrade to open it"
            )
        return self.steps[version - 1 :]

    def upgrade(self, stored: Stored, version: object, place: object) -> Stored:
        for step in self.pending(version, place):
            stored = step(stored)
        return stored
