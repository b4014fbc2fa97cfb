import pytest

import gokin
from tests.storage.mirror import go_site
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


@pytest.fixture
def embedded(files, tmp_path):
    """`loaded` on the embedded engine alone."""
    with gokin.connect(tmp_path / "database") as database:
        database.load(files.gaf, ontology=files.first)
        yield database


@pytest.fixture
def site(tmp_path, monkeypatch):
    with go_site(tmp_path / "site") as served:
        monkeypatch.setenv("GOKIN_GO_MIRROR", served.url)
        yield served
