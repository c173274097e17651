"""The Errors screen. The Lab shares its toolbar and its list of errors."""
