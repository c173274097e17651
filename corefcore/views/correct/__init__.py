"""What the editor draws: `payloads` are its types, and `parts` makes them from a layer."""
