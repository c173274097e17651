"""The Exercises screen: set work, do it, hand it in and mark it."""

from corefcore.ui.runtime.screens import Screen
from corefcore.ui.screens.correct.screen import editor
from corefcore.ui.screens.exercises.screen import exercises
from corefcore.ui.screens.hierarchy.screen import hierarchy
from corefcore.ui.widgets import shell
from corefcore.workspace.exercises.records import Task

session = shell.open_page(Screen.EXERCISES)
exercises(session, {Task.FIND: editor, Task.GROUP: editor, Task.HIERARCHY: hierarchy})
