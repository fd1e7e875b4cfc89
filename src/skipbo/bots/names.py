"""The built-in bots' names. This module imports nothing, so that it loads at once."""

LEVELS = ("easy", "medium", "hard", "master")
BOT_NAMES = ("random", "greedy", *LEVELS)
RANDOM, GREEDY, EASY, MEDIUM, HARD, MASTER = range(len(BOT_NAMES))
