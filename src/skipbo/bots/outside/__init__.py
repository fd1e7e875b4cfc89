"""Bots from outside the package: programs and Python objects, both over the line protocol."""
