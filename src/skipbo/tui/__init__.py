"""The table in a terminal. It is a client of the HTTP API, like the browser, and holds no rule."""
