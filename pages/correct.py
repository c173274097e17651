"""The Correct screen: fix mentions, hoppers and links, and watch the scores."""

from corefcore.ui.runtime.screens import Screen
from corefcore.ui.screens.correct.screen import editor, tools
from corefcore.ui.widgets import shell

session = shell.open_page(Screen.CORRECT)
with shell.toolbar():
    tools(session)
editor(session)
