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
        groups = {id(group): group for group in map(self.group, items)}.values()
        largest = max(groups, key=len, default=[])
        for group in groups:
            if group is not largest:
                largest += group
                self._group_of.update(dict.fromkeys(group, largest))
        return len(groups) > 1

    def groups(self) -> list[tuple[Item, ...]]:
        return [tuple(group) for item, group in self._group_of.items() if group[0] == item]
