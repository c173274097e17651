"""The Sieves screen: step through a run, link by link."""

from corefcore.ui import shell

session = shell.open_page("sieves")
with shell.toolbar():
    pass
