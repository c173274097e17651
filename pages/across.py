"""The Across screen: events that several documents tell of."""

from corefcore.ui.runtime.screens import Screen
from corefcore.ui.screens.across.screen import across
from corefcore.ui.widgets import shell

across(shell.open_page(Screen.ACROSS))
