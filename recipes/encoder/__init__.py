"""How the bundled encoder is made: `fine_tune` trains it, and `bundle` tunes and installs it."""
