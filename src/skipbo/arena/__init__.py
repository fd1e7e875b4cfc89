"""Bots play each other on rotated deals, on this machine's cores or on a Dask cluster."""
