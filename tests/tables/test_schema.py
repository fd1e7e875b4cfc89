import asyncio
import sqlite3
from contextlib import closing

import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext

from skipbo.tables.database import MIGRATIONS, Database
from skipbo.tables.schema import metadata


def differences(where):
    with closing(Database(where)) as database:
        return asyncio.run(
            database.read(lambda db: compare_metadata(MigrationContext.configure(db), metadata))
        )


def test_the_migrations_give_the_schema(tmp_path):
    assert differences(tmp_path / "new folder" / "100% ü?.sqlite3") == []


def test_an_older_database_is_brought_up_to_date(tmp_path):
    engine = sa.create_engine(f"sqlite:///{tmp_path}/old")
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0001")
        connection.exec_driver_sql("INSERT INTO tables VALUES ('kept', NULL, NULL, 0, '{}')")
    engine.dispose()
    assert differences(tmp_path / "old") == []
    with closing(sqlite3.connect(tmp_path / "old")) as db:
        assert db.execute("SELECT id FROM tables").fetchall() == [("kept",)]
