"""The kinds of refusal that a client must tell apart."""

from ..errors import N_, Refusal


class Unknown(Refusal):
    """The caller has shown no credential, or one that means nothing here."""


class Forbidden(Refusal):
    """The caller is known, but this is not theirs to do."""


class NotFound(Refusal):
    """There is no such thing."""


class Outdated(Refusal):
    """The table is no longer as the caller believes."""


class TooLarge(Refusal):
    """Past a limit on size."""


class TooMany(Refusal):
    """Past a limit on rate or number."""


class Unavailable(Refusal):
    """The database cannot be used just now. A write may or may not have been stored."""


class DiskFull(Unavailable):
    """The database has no room."""


def no_table() -> NotFound:
    return NotFound("no_table", N_("there is no such table; it may have been deleted"))
