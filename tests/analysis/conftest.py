import pandas as pd
import pytest

import gokin
from tests.analysis.toys import random_toy


@pytest.fixture(scope="session", params=[1, 2, 3])
def toy_db(request, private_environment, tmp_path_factory):
    """A seeded random DAG with annotations, and the database that holds it."""
    toy = random_toy(request.param)
    with toy.load(tmp_path_factory.mktemp("toy") / "db") as database:
        yield toy, database


@pytest.fixture(scope="session")
def example(example_db):
    with gokin.connect(example_db) as database:
        yield database


@pytest.fixture(scope="session")
def human(example):
    return example.dataset("human")


@pytest.fixture(scope="session")
def full(human_embedded):
    with gokin.connect(human_embedded) as database:
        yield database


@pytest.fixture(scope="session")
def reference(shared):
    def read(name):
        return pd.read_csv(
            shared / "reference" / name, sep="\t", keep_default_na=False, na_values={"score": ""}
        )

    return read


@pytest.fixture(scope="session")
def current_db(private_environment, shared, tmp_path_factory):
    """GO and NCBI's human annotations of 2026, as the dataset "human". Do not change it."""
    data = shared / "data"
    with gokin.connect(tmp_path_factory.mktemp("current") / "db") as database:
        database.load(
            data / "gene2go-human-2026-03.gz",
            ontology=data / "go-basic-2026-05-19.obo.gz",
            ids=data / "gene-ids-human-2026-03.tsv.gz",
            dataset="human",
        )
        yield database
