"""Dagster counts a refresh's retries."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    with op.batch_alter_table("refreshes") as table:
        table.drop_column("retries_used")
