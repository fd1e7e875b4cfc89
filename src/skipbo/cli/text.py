"""Other people's words, in a terminal."""

import re
import sys

# Controls, line separators, and the marks that reorder a line.
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """`text`, with escapes for whatever would steer the terminal or is not in its encoding."""
    text = _NOT_TEXT.sub(lambda found: ascii(found[0])[1:-1], text)
    return text.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding)
