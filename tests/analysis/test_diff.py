"""`diff` on two small releases in which each kind of change is planted, and on two real ones."""

import io
import re

import pandas as pd
import pytest

import gokin
from tests.analysis.toys import by_numbers, go
from tests.support import run_gokin

# Each planted term has six of the listed genes to itself, or gains or loses them.
(
    NEW,
    OBSOLETE,
    OLD_ID,
    SURVIVOR,
    GAINS,
    LOSES,
    MOVED,
    PARENT,
    FORMER,
    SWELLS,
    SAME,
    EMPTIED,
    BENEATH,
    OTHER,
) = range(2, 16)
BLOCKS = {
    term: [f"g{term}-{n}" for n in range(6)]
    for term in (NEW, OBSOLETE, OLD_ID, GAINS, LOSES, MOVED, SWELLS, SAME, BENEATH)
}
LISTED = [gene for genes in BLOCKS.values() for gene in genes]
REST = [f"r{n}" for n in range(500)]


def release(parents, members, stanzas=""):
    genes = {gene: [OTHER] for gene in LISTED + REST}
    for term, some in members.items():
        for gene in some:
            genes[gene].append(term)
    toy = by_numbers({1: [], **parents}, genes)
    obo = toy.obo().content.decode() + stanzas
    return toy.genes, obo.replace("2020-01-01", "2021-01-01") if stanzas else obo


def obsolete(term, more=""):
    return (
        f"\n[Term]\nid: {go(term)}\nname: obsolete\nnamespace: biological_process\nis_obsolete: true\n{more}"
    )


def publish(database, parents, members, stanzas=""):
    genes, obo = release(parents, members, stanzas)
    ontology = gokin.Upload("toy.obo", obo.encode())
    if database.datasets():
        database.refresh(ontology, force=True)
    database.load(genes, ontology=ontology, dataset="toy", force=True)


FLAT = {term: [1] for term in (SURVIVOR, GAINS, LOSES, PARENT, FORMER, SWELLS, SAME, EMPTIED, OTHER)}
FIRST = {**BLOCKS, NEW: [], GAINS: REST[:6], SURVIVOR: REST[:6], PARENT: REST[:6], EMPTIED: REST[:6]}
SECOND = {
    **FIRST,
    NEW: BLOCKS[NEW],
    GAINS: REST[:6] + BLOCKS[GAINS],
    LOSES: REST[:6],
    SWELLS: BLOCKS[SWELLS] + REST[:200],
}


def load_both(database):
    publish(database, {**FLAT, OBSOLETE: [1], OLD_ID: [1], MOVED: [FORMER], BENEATH: [EMPTIED]}, FIRST)
    database.pin("paper")
    stanzas = obsolete(OBSOLETE) + obsolete(BENEATH) + obsolete(OLD_ID, f"replaced_by: {go(SURVIVOR)}\n")
    publish(database, {**FLAT, NEW: [1], MOVED: [PARENT]}, SECOND, stanzas)


@pytest.fixture(scope="module")
def database(private_environment, tmp_path_factory):
    with gokin.connect(tmp_path_factory.mktemp("diff") / "db") as database:
        load_both(database)
        yield database


PLANTED = {
    NEW: ("gained", "the term is new"),
    OBSOLETE: ("lost", "the term is obsolete"),
    SURVIVOR: ("kept", f"{go(OLD_ID)} merged into it; the term's background genes went from 6 to 12"),
    GAINS: ("gained", "genes gained annotations (6): g6-0, g6-1"),
    LOSES: ("lost", "genes lost annotations (6): g7-0, g7-1"),
    PARENT: ("gained", f"terms moved beneath it (1): {go(MOVED)}"),
    FORMER: ("lost", f"terms moved out from beneath it (1): {go(MOVED)}; its size now keeps it from"),
    EMPTIED: ("lost", f"terms beneath it became obsolete (1): {go(BENEATH)}"),
    BENEATH: ("lost", "the term is obsolete"),
    SWELLS: ("lost", "only the background changed: the term's background genes went from 6 to 206"),
    SAME: ("kept", "only the correction changed"),
    MOVED: ("kept", "only the correction changed"),
}


def test_each_planted_reason_is_found_on_both_engines(empty_db):
    with gokin.connect(empty_db) as database:
        load_both(database)
        found = database.diff(LISTED, from_="paper").set_index("term")
    assert sorted(found.index) == sorted(map(go, PLANTED))
    for term, (change, reason) in PLANTED.items():
        assert (found.at[go(term), "change"], found.at[go(term), "reason"][: len(reason)]) == (change, reason)
    assert found.at[go(GAINS), "genes_gained"] == "|".join(BLOCKS[GAINS])


def test_its_p_values_are_those_of_enrich_on_each_release(database):
    found = database.diff(LISTED, "paper").set_index("term")
    for column, at in {"p_adjusted_from": "paper", "p_adjusted_to": None}.items():
        alone = database.dataset(at=at).enrich(LISTED, max_p=0.05)
        expected = alone.replace({"term": {go(OLD_ID): go(SURVIVOR)}}).set_index("term")["p_adjusted"]
        assert found[column][found[column] <= 0.05].to_dict() == pytest.approx(expected.to_dict())
    assert (found.attrs["from_release"], found.attrs["release"]) == (1, 3)


def test_going_back_swaps_gains_and_losses(database):
    forth, back = database.diff(LISTED, 1, 3), database.diff(LISTED, 3, 1)
    swapped = forth["change"].replace({"gained": "lost", "lost": "gained"})
    terms = back["term"].replace({go(OLD_ID): go(SURVIVOR)})
    assert dict(zip(terms, back["change"], strict=True)) == dict(zip(forth["term"], swapped, strict=True))
    assert all(back["reason"])


def test_each_gene_keeps_a_row_with_what_changed(database):
    names = [BLOCKS[term][0] for term in (GAINS, LOSES, OBSOLETE, OLD_ID, SAME)] + ["typo"]
    arguments = "diff", "-", "--from", "paper", "--genes", "--db", database.store.address
    found = pd.read_csv(io.StringIO(run_gokin(*arguments, stdin="\n".join(names)).stdout), sep="\t").fillna(
        ""
    )
    assert found[["gene", "change", "term", "merged_into"]].to_numpy().tolist() == [
        [names[0], "gained", go(GAINS), ""],
        [names[1], "lost", go(LOSES), ""],
        [names[2], "obsolete", go(OBSOLETE), ""],
        [names[3], "merged", go(OLD_ID), go(SURVIVOR)],
        [names[4], "none", "", ""],
        ["typo", "no match", "", ""],
    ]


@pytest.mark.parametrize(
    ("more", "message"), [((), "with --from"), (("--from", "thesis"), "--from: .*paper")]
)
def test_a_missing_release_is_explained(database, more, message):

    assert re.search(
        message, run_gokin("diff", "-", "--db", database.store.address, *more, stdin="r1", status=2).stderr
    )


def test_every_change_from_2019_to_2021_has_a_reason(shared, tmp_path):
    data, study = shared / "data", shared / "data/studies/deseq2-human-hoxa1.csv.gz"
    with gokin.connect(tmp_path / "db") as database:
        ids = data / "gene-ids-human-2022-09.tsv.gz"
        database.load(data / "goa_human-2019-01.gaf.gz", ontology=data / "go-2019-01-27.obo.gz", ids=ids)
        database.refresh(data / "go-basic-2021-12-15.obo.gz")
        found = database.diff(study, from_=1)
    assert set(found["change"]) == {"gained", "lost", "kept"}
    assert all(found["reason"])
    assert not found["reason"].str.contains("nothing changed").any()
    # The annotations are the same file in both releases, so only the ontology can be the cause.
    assert not found["reason"].str.contains("annotations|known").any()
    assert not found.duplicated(["list", "term"]).any()
