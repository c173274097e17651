"""Disjoint groups that grow by joining: hoppers, entity chains, spanning trees."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

Item = TypeVar("Item", bound=Hashable)


class Partition(Generic[Item]):
    """Every item starts alone. A group's first item stays first while it is the larger one."""

    def __init__(self, groups: Iterable[Iterable[Item]] = ()) -> None:
        self._group_of: dict[Item, list[Item]] = {}
        for group in map(list, groups):
            self._group_of.update(dict.fromkeys(group, group))

    def group(self, item: Item) -> list[Item]:
        return self._group_of.setdefault(item, [item])

    def leader(self, item: Item) -> Item | None:
        """The same item for all of a group; None for one that was never grouped."""
        return self._group_of[item][0] if item in self._group_of else None

    def join(self, *items: Item) -> bool:
        """False if they were together already."""
        group_of, joined = self._group_of, False
        own = self.group(items[0]) if items else []
        for item in items[1:]:
            if (other := self.group(item)) is not own:
                own, other = (other, own) if len(other) > len(own) else (own, other)
                own += other
                for member in other:
                    group_of[member] = own
                joined = True
        return joined

    def groups(self) -> list[tuple[Item, ...]]:
        return [tuple(group) for item, group in self._group_of.items() if group[0] == item]
