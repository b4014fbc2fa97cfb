"""The real releases. Unless a test says otherwise, its numbers come from the data's own README."""

import csv
import shutil

import pytest

import gokin
from tests.storage.small import large_graph, values
from tests.storage.test_users_data import NOTES, add_note

# The default filters: no ND, no obsolete term, no root.
COUNTED = (
    "MATCH (g:Gene {dataset: 'human'})-[r:ANNOTATED_WITH]->(t:Term) WHERE r.evidence <> 'ND' "
    "AND NOT t.obsolete AND NOT t.id IN ['GO:0008150', 'GO:0003674', 'GO:0005575'] "
)
PAIRS = COUNTED + "WITH DISTINCT g.id AS gene, t.id AS term RETURN count(*)"


def test_the_counts_hold(human_db):
    with gokin.connect(human_db) as db:
        status = db.status().set_index("name")
        assert status.loc["GO", ["terms", "obsolete"]].tolist() == [45_013, 2_334]
        assert status.loc["human", "genes"] == 19_739
        assert values(db, "MATCH (t:Term) UNWIND t.alt_ids AS id RETURN count(id)") == [(2_432,)]
        assert values(db, "MATCH (:Term)-[r:IS_A]->(:Term) RETURN count(r)") == [(77_189,)]
        assert values(db, "MATCH (:Term)-[r:PART_OF]->(:Term) RETURN count(r)") == [(6_852,)]
        assert values(db, PAIRS) == [(277_343,)]
        genes = dict(values(db, COUNTED + "RETURN t.aspect, count(DISTINCT g.id)"))
        assert genes == {"BP": 17_592, "MF": 17_453, "CC": 18_741}


def test_disjunctive_ancestors_equal_the_reference(human_db, shared):
    with (shared / "reference/term-pairs.tsv").open() as file:
        pairs = list(csv.DictReader(file, delimiter="\t"))
    assert len(pairs) == 400
    with gokin.connect(human_db) as db:
        found = ["|".join(sorted(db.common(pair["a"], pair["b"], True)["term"])) for pair in pairs]
    assert found == [pair["disjunctive"] for pair in pairs]


def test_no_relation_leaves_its_aspect_though_the_full_file_has_such_edges(human_db):
    with gokin.connect(human_db) as db:
        assert values(db, "MATCH (a:Term)-->(b:Term) WHERE a.aspect <> b.aspect RETURN count(*)") == [(0,)]


def test_a_slim_is_refused_as_the_ontology(shared, tmp_path):
    data = shared / "data"
    with gokin.connect(tmp_path / "database") as db, pytest.raises(gokin.InputError, match="GO slim"):
        db.load(data / "goa_fly-2019-01.gaf.gz", ontology=data / "formats/goslim_generic.obo")


@pytest.fixture(scope="module")
def fresh_2021(shared, tmp_path_factory):
    data = shared / "data"
    with gokin.connect(tmp_path_factory.mktemp("fresh")) as db:
        first = db.load(
            data / "goa_human-2019-01.gaf.gz", ontology=data / "go-basic-2021-12-15.obo.gz", dataset="human"
        )
        assert first.datasets["human"].reading.rows_read == 475_402
        db.load(data / "goa_fly-2019-01.gaf.gz", dataset="fly")
        return large_graph(db)


@pytest.fixture(scope="module")
def fresh_2019(human_embedded):
    with gokin.connect(human_embedded) as db:
        return large_graph(db), db.dataset("human").ic()


def test_refreshing_to_2021_equals_a_fresh_load_and_is_undone_exactly(
    human_db, shared, fresh_2019, fresh_2021, tmp_path
):
    """To spare Neo4j a second load, this moves the shared server to 2021 and back."""
    first_graph, first_ic = fresh_2019
    address = human_db if "://" in human_db else shutil.copytree(human_db, tmp_path / "database")
    with gokin.connect(address) as db:
        merged = "GO:0000777"  # the 2021 file lists it as an alt_id of GO:0000776
        add_note(db, "Term", merged)
        changes = db.refresh(shared / "data/go-basic-2021-12-15.obo.gz")
        try:
            assert (changes.ontology.live_terms, changes.ontology.obsolete_terms) == (43_789, 3_472)
            # These two are from the table of users' inputs, for human 2019 on the 2021 release.
            assert changes.datasets["human"].matching.mapped.terms == 325
            assert values(db, PAIRS) == [(275_201,)]
            assert large_graph(db) == fresh_2021
            assert values(db, NOTES) == [(merged, True)]
            assert db.dataset("human", at=changes.release - 1).ic().equals(first_ic)
        finally:
            db.rollback()
        assert large_graph(db) == first_graph
        assert values(db, NOTES) == [(merged, False)]
