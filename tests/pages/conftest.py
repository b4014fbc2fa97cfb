import pytest

import gokin


@pytest.fixture(scope="session")
def human(example_db):
    with gokin.connect(example_db) as db:
        yield db.dataset("human")
