"""Names and chat, as people type them."""

import re
import unicodedata

from ..errors import N_, Refusal

LONGEST_NAME = 40
LONGEST_LINE = 500

# A bot is named for its seat, since several may play at one level. The pages' list is in names.js.
BOTS_BY_SEAT = (N_("Heron"), N_("Fox"), N_("Otter"), N_("Lynx"), N_("Owl"), N_("Ibex"))

# Controls, halves of surrogate pairs, byte-order marks, and the marks that reorder a line.
_NOT_TEXT = re.compile("[\0-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


def clean(text: str, most: int) -> str:
    """`text` as one tidy line of at most `most` characters."""
    words = (_NOT_TEXT.sub("", word) for word in text.split())
    line = unicodedata.normalize("NFC", " ".join(filter(None, words)))
    if len(line) > most:
        raise Refusal("too_long", N_("that is longer than {most} characters"), most=most)
    return line


def clean_name(name: str | None) -> str | None:
    return clean(name or "", LONGEST_NAME) or None
