"""Layout, Stanza parses, phrase structure, WordNet and word vectors."""
