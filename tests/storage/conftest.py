import pytest

import gokin
from tests.storage.small import Files


@pytest.fixture
def files(tmp_path):
    return Files(tmp_path)


@pytest.fixture
def db(empty_db):
    with gokin.connect(empty_db) as database:
        yield database


@pytest.fixture
def loaded(db, files):
    """The first small release, as the dataset "genes"."""
    db.load(files.gaf, ontology=files.first)
    return db
