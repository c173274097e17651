"""What a run gets wrong and why, how much each sieve adds, and whether two runs really differ."""
