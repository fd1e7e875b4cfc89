"""Tables that last: seats, turns, stand-ins and their storage. Nothing here knows HTTP.

A table is an append-only log. `table` folds it into a state, `actions` and `seating` decide what
may be added, a `room` commits and then publishes, and the `hall` holds the rooms. Memory is only a
cache, so a restart, a second process on one file and several servers are all the same case.

Importing any of it leaves Numba unloaded, so that pages can be served while that loads.
"""
