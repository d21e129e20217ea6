"""Pairs that reviewers have open, triples that they restore, and revoked links."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "review_claims",
        sa.Column("reviewer", sa.String, primary_key=True),
        sa.Column("pair", sa.String, nullable=False),
        sa.Column("made_at", sa.DateTime, nullable=False),
    )
    op.add_column(
        "review_actions",
        sa.Column("restores", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.add_column(
        "raters", sa.Column("revoked", sa.Boolean, nullable=False, server_default=sa.false())
    )
