"""Self-play that produces the shipped weights."""
