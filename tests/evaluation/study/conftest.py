import pytest

from evaluation.study.store import Store


@pytest.fixture
def store(tmp_path):
    opened = Store(str(tmp_path / "studies.sqlite"))
    yield opened
    opened.engine.dispose()


@pytest.fixture
def any_store(location):
    opened = Store(location)
    yield opened
    opened.engine.dispose()
