"""The one exception a user's mistake can raise."""


class CorefcoreError(Exception):
    """A problem the user can fix. The message names the file, the place and the cause."""
