"""The database as it is today. A change here needs a migration beside it."""

import sqlalchemy as sa

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

# `code`, `over` and `summary` follow from the log, as do all of `holders`. They serve look-ups.
tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("request", sa.Text, unique=True),
    sa.Column("code", sa.Text, unique=True),
    sa.Column("over", sa.Boolean, nullable=False),
    sa.Column("summary", sa.Text, nullable=False),
)

holders = sa.Table(
    "holders",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("device", sa.Text, nullable=False, index=True),
)

# The primary key is the only lock: of two writers who saw the same table, one loses.
entries = sa.Table(
    "entries",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("data", sa.Text, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("turn", sa.Integer),
    sa.Column("request", sa.Text),
    sa.Index(
        "ix_entries_request",
        "table_id",
        "request",
        unique=True,
        sqlite_where=sa.text("request IS NOT NULL"),
        postgresql_where=sa.text("request IS NOT NULL"),
    ),
    sqlite_with_rowid=False,
)

# Who is present at each running server's tables.
servers = sa.Table(
    "servers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("beat", sa.Double, nullable=False),
    sa.Column("company", sa.Text, nullable=False),
)

# Score pads for games played with real cards. A pad's `version` is its lock.
pads = sa.Table(
    "pads",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("device", sa.Text, nullable=False, index=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("request", sa.Text, unique=True),
)

pad_versions = sa.Table(
    "pad_versions",
    metadata,
    sa.Column("pad_id", sa.ForeignKey("pads.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("request", sa.Text),
    sa.Column("sheet", sa.Text, nullable=False),
)
