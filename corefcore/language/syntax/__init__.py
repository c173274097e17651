"""Words, sentences, tags, lemmas and dependencies, from Stanza's networks."""
