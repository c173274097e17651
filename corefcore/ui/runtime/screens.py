"""The screens, in the order of the menu. Each has a script of its name in pages/."""

from enum import Enum


class Screen(Enum):
    """A screen's icon, and whether it shows a collection and not one document."""

    SIEVES = "filter_alt", False
    CORRECT = "edit", False
    HIERARCHY = "account_tree", False
    ACROSS = "hub", True
    ERRORS = "troubleshoot", True
    LAB = "science", True
    DOCUMENTS = "folder_open", True
    LEARN = "school", False
    EXERCISES = "assignment", False

    def __init__(self, icon: str, of_collection: bool) -> None:
        self.icon, self.of_collection = icon, of_collection
        self.path, self.title = self.name.lower(), self.name.capitalize()
