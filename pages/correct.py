"""The Correct screen: fix mentions, hoppers and links, and watch the scores."""

from corefcore.ui import shell
from corefcore.ui.screens.correct.screen import editor, tools

session = shell.open_page("correct")
with shell.toolbar():
    tools(session)
editor(session)
