"""The rules of Skip-Bo, compiled. No I/O and no checks on input: the typed API does those."""
