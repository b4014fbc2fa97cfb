"""RNAs and complexes can be named, and count in nothing else unless asked for."""

import gzip
import random

import numpy as np
import pytest

import gokin
from tests.analysis.toys import random_toy


def gaf(rows):
    lines = [
        f"{source}\t{name}\t{name}\tinvolved_in\t{term}\tPMID:1\tIDA\t\tP\t\t\tobject\ttaxon:9606\t20260101\tDB"
        for source, name, term in rows
    ]
    return "\n".join(lines).encode() + b"\n"


@pytest.fixture(scope="module")
def database(private_environment, tmp_path_factory):
    toy = random_toy(8)
    proteins = [("UniProtKB", gene, term) for gene, terms in toy.genes.items() for term in terms]
    term = toy.genes["g000"][0]
    others = [("RNAcentral", f"URS{n:010X}_9606", term) for n in range(90)] + [
        ("ComplexPortal", "CPX-1", term)
    ]
    with gokin.connect(tmp_path_factory.mktemp("objects") / "db") as database:
        for name, rows in {"proteins": proteins, "mixed": proteins + others, "others": others}.items():
            database.load(
                gokin.Upload("a.gaf", b"!gaf-version: 2.2\n" + gaf(rows)), ontology=toy.obo(), dataset=name
            )
        yield database


GENES = [f"g{n:03}" for n in range(0, 60, 3)]


@pytest.mark.parametrize(
    "ask",
    [
        lambda data: data.ic(),
        lambda data: data.genes(),
        lambda data: data.gene_similarity(),
        lambda data: data.gene_similarity(GENES, combine="prototypes"),
        lambda data: data.neighbours(GENES),
        lambda data: data.cluster(GENES, k=3),
        lambda data: data.enrich(GENES),
        lambda data: data.enrich(GENES, test="elim"),
    ],
)
@pytest.mark.parametrize("ic", ["annotations", "genes"])
def test_they_change_no_result(database, ask, ic):
    found, expected = (ask(database.dataset(name, ic=ic)) for name in ("mixed", "proteins"))
    assert len(found) > 0
    assert found.equals(expected)


def test_they_can_be_named_or_included(database):
    assert database.dataset("mixed").gene_similarity(["CPX-1", "URS0000000001_9606"]).iat[0, 1] == 1
    included = database.dataset("mixed", all_objects=True).genes()
    assert (len(included), included.attrs["all_objects"]) == (80 + 91, True)  # as the fixture makes them
    assert len(database.dataset("others").genes()) == 91


def test_random_proteins_stay_unenriched_beside_as_many_rnas(shared, tmp_path):
    """GO's human file of 2026 has 19,126 such objects. Counted, they make hundreds of terms significant."""
    rnas = [("RNAcentral", f"URS{n:010X}_9606", "GO:0006396") for n in range(19_126)]
    human = gzip.decompress((shared / "data/goa_human-2019-01.gaf.gz").read_bytes())
    with gokin.connect(tmp_path / "db") as database:
        database.load(
            gokin.Upload("human.gaf", human + gaf(rnas)), ontology=shared / "data/go-2019-01-27.obo.gz"
        )
        plain, swollen = database.dataset(), database.dataset(all_objects=True)
        lists = [random.Random(seed).sample(plain.genes()["id"].tolist(), 300) for seed in range(3)]
        assert np.max([len(plain.enrich(one, max_p=0.05)) for one in lists]) <= 2
        assert np.min([len(swollen.enrich(one, max_p=0.05)) for one in lists]) > 100
