"""The coach's compiled part, in a folder of its own so that rewording advice compiles nothing."""
