"""What decides and explains: the resolver, its sieves and the hierarchy passes."""
