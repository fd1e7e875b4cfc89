"""Score pads."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "pads",
        sa.Column("id", sa.Text),
        sa.Column("device", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("request", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_pads"),
        sa.UniqueConstraint("request", name="uq_pads_request"),
    )
    op.create_index("ix_pads_device", "pads", ["device"])
    pad = sa.ForeignKey("pads.id", ondelete="CASCADE", name="fk_pad_versions_pad_id")
    op.create_table(
        "pad_versions",
        sa.Column("pad_id", sa.Text, pad),
        sa.Column("version", sa.Integer),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("request", sa.Text),
        sa.Column("sheet", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("pad_id", "version", name="pk_pad_versions"),
    )
