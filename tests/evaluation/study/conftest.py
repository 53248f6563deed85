import os
import secrets

import pytest
import sqlalchemy as sa

from evaluation.study.store import Store


@pytest.fixture
def store(tmp_path):
    opened = Store(str(tmp_path / "studies.sqlite"))
    yield opened
    opened.engine.dispose()


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    """Where a new, empty database of each kind is."""
    if request.param == "sqlite":
        yield str(tmp_path / "studies.sqlite")
        return
    if not (server := os.environ.get("CODENAMES_TEST_POSTGRES")):
        pytest.skip("set CODENAMES_TEST_POSTGRES to a PostgreSQL server's URL")
    url, name = sa.make_url(server), f"study_{secrets.token_hex(4)}"
    admin = sa.create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with admin.connect() as db:
        db.exec_driver_sql(f"CREATE DATABASE {name}")
        yield url.set(database=name).render_as_string(hide_password=False)
        db.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    admin.dispose()


@pytest.fixture
def any_store(location):
    opened = Store(location)
    yield opened
    opened.engine.dispose()
