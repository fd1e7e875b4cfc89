"""Tables and their logs."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.Text),
        sa.Column("request", sa.Text),
        sa.Column("code", sa.Text),
        sa.Column("over", sa.Boolean, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tables"),
        sa.UniqueConstraint("request", name="uq_tables_request"),
        sa.UniqueConstraint("code", name="uq_tables_code"),
    )
    op.create_table(
        "holders",
        _table_id("holders"),
        sa.Column("seat", sa.Integer),
        sa.Column("device", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "seat", name="pk_holders"),
    )
    op.create_index("ix_holders_device", "holders", ["device"])
    op.create_table(
        "entries",
        _table_id("entries"),
        sa.Column("seq", sa.Integer),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("turn", sa.Integer),
        sa.Column("request", sa.Text),
        sa.PrimaryKeyConstraint("table_id", "seq", name="pk_entries"),
        sqlite_with_rowid=False,
    )
    given = sa.text("request IS NOT NULL")
    op.create_index(
        "ix_entries_request",
        "entries",
        ["table_id", "request"],
        unique=True,
        sqlite_where=given,
        postgresql_where=given,
    )
    op.create_table(
        "servers",
        sa.Column("id", sa.Text),
        sa.Column("beat", sa.Double, nullable=False),
        sa.Column("company", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_servers"),
    )


def _table_id(owner: str) -> sa.Column[str]:
    key = sa.ForeignKey("tables.id", ondelete="CASCADE", name=f"fk_{owner}_table_id")
    return sa.Column("table_id", sa.Text, key)
