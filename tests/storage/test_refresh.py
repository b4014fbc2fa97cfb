"""Moving between releases. The expected numbers are counted by hand from the releases in small.py."""

from collections import defaultdict

import pytest

import gokin
from gokin import InputError
from gokin.store.embedded import editor as embedded_editor
from gokin.store.kept import ROLLBACKS
from gokin.store.neo4j import staging as neo4j_staging
from tests.storage.small import (
    ROWS,
    SECOND,
    fresh_graph,
    go,
    graph,
    random_ontology,
    random_rows,
    values,
    write_gaf,
    write_obo,
)


def test_a_new_ontology_is_reported_and_applied_to_every_dataset(loaded, files, tmp_path):
    loaded.load(files.gaf, dataset="again")
    before = graph(loaded)
    trial = loaded.refresh(files.second, dry_run=True)
    assert graph(loaded) == before
    changes = loaded.refresh(files.second)
    assert (trial.ontology, trial.datasets) == (changes.ontology, changes.datasets)
    assert changes.ontology.added == [go(7)]
    assert changes.ontology.merged == {go(4): go(3)}
    assert changes.ontology.made_obsolete == [go(5), go(6)]
    for dataset in changes.datasets.values():  # gained b-2 and d-7, lost a-4 and b-5
        assert (dataset.annotations_gained, dataset.annotations_lost) == (2, 2)
    assert graph(loaded) == fresh_graph(tmp_path / "fresh", files.second, genes=files.gaf, again=files.gaf)


def test_with_nothing_new_nothing_is_written(loaded, files):
    state = loaded.store.state()
    assert not loaded.refresh().changed
    write_gaf(files.gaf, ROWS[::-1])
    assert not loaded.refresh().changed
    assert not loaded.load(files.gaf, ontology=files.first).changed
    assert loaded.store.state() == state


def test_losing_over_a_fifth_needs_force(db, files):
    rows = [(f"g{number}", 1) for number in range(20)]
    db.load(write_gaf(files.gaf, rows), ontology=files.first)
    write_gaf(files.gaf, rows[:15])
    with pytest.raises(InputError, match=r"25% of dataset 'genes'.*force=True"):
        db.refresh()
    write_gaf(files.gaf, rows[:16])
    assert db.refresh().datasets["genes"].genes_lost == 4
    write_gaf(files.gaf, [(gene, term, "IEA", "involved_in") for gene, term in rows[:16]])
    assert db.refresh().datasets["genes"].pairs_lost == 0
    write_gaf(files.gaf, rows[:1])
    assert db.refresh(force=True).datasets["genes"].genes == 1


def test_a_missing_source_stops_a_refresh_unless_it_may_be_skipped(loaded, files):
    loaded.load({"x": [go(1)]}, dataset="memory")
    files.gaf.unlink()
    write_obo(files.first, SECOND)
    with pytest.raises(InputError, match=r"genes\.gaf.*skip_missing"):
        loaded.refresh()
    assert list(loaded.refresh(skip_missing=True).datasets) == ["genes", "memory"]


def test_a_moved_source_is_remembered_without_a_new_release(loaded, files, tmp_path):
    moved = files.gaf.rename(tmp_path / "moved.gaf")
    assert not loaded.load(moved).changed
    write_gaf(moved, [*ROWS, ("new", 1)])
    assert loaded.refresh().release == 2


@pytest.mark.slow
def test_rollbacks_go_back_one_release_after_another_without_the_files(db, files):
    graphs = []
    for number in range(ROLLBACKS + 2):
        db.load(write_gaf(files.gaf, [*ROWS, (f"new{number}", 1)]), ontology=files.first)
        graphs.append(graph(db))
    files.gaf.unlink()
    files.first.unlink()
    for expected in graphs[-2:0:-1]:
        db.rollback()
        assert graph(db) == expected
    with pytest.raises(InputError, match="no earlier release"):
        db.rollback()


def test_a_copy_goes_both_ways_between_the_engines(empty_neo4j, files, tmp_path):
    with gokin.connect(tmp_path / "one") as one, gokin.connect(empty_neo4j) as server:
        one.load(files.gaf, ontology=files.first)
        one.copy(empty_neo4j)
        assert graph(server) == graph(one)
        server.refresh(files.second)
        with pytest.raises(InputError, match="force=True"):
            server.copy(tmp_path / "one")
        server.copy(tmp_path / "one", force=True)
        assert graph(one) == graph(server)


@pytest.mark.slow
def test_a_species_is_loaded_and_refreshed_from_its_urls(db, site, tmp_path):
    db.load(species="human")
    assert not db.refresh().changed
    write_obo(site.obo, SECOND, "2021-01-01")
    write_gaf(site.gaf, [*ROWS, ("new", 7)])
    db.refresh()
    expected = fresh_graph(tmp_path / "fresh", site.obo, human=site.gaf)
    assert graph(db) == expected
    site.gaf.write_text("<html><body>Down for maintenance</body></html>")
    with pytest.raises(InputError, match="HTML"):
        db.refresh()
    assert graph(db) == expected


def expected_annotations(terms, rows):
    """The rules of methods in plain Python, for ontologies whose replacements are live terms."""
    meaning = {alt: number for number, term in terms.items() for alt in term.alt_ids}
    for number, term in terms.items():
        meaning[number] = term.replaced_by[0] if len(term.replaced_by) == 1 else number
    references = defaultdict(set)
    for gene, term, evidence, qualifier, reference in rows:
        if term in meaning:
            references[gene, go(meaning[term]), evidence, qualifier].add(reference)
    return sorted((*key, sorted(cited)) for key, cited in references.items())


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_any_series_of_releases_gives_what_its_last_sources_say(db, files, tmp_path, seed, monkeypatch):
    if seed % 2:
        for engine in (neo4j_staging, embedded_editor):
            monkeypatch.setattr(engine, "MOST_CHANGES_IN_PLACE", 0)
    graphs = []
    for step in range(100 * seed, 100 * seed + 5):
        terms, rows = random_ontology(step, 30), random_rows(step, 30, genes=40, count=150)
        write_obo(files.first, terms)
        write_gaf(files.gaf, rows)
        db.refresh(force=True) if graphs else db.load(files.gaf, ontology=files.first)
        graphs.append(graph(db))
        stored = values(
            db,
            "MATCH (g:Gene)-[r:ANNOTATED_WITH]->(t:Term) "
            "RETURN g.id AS g, t.id AS t, r.evidence AS e, r.qualifier AS q, r.`references` AS r UNION ALL "
            "MATCH (g:Gene)-[r:NOT_ANNOTATED_WITH]->(t:Term) "
            "RETURN g.id AS g, t.id AS t, r.evidence AS e, 'NOT' AS q, r.`references` AS r",
        )
        assert sorted(stored) == expected_annotations(terms, rows)
        assert values(db, "MATCH (t:Term) RETURN count(t)") == [(len(terms),)]
    assert graphs[-1] == fresh_graph(tmp_path / "fresh", files.first, genes=files.gaf)
    for expected in graphs[-2::-1]:
        db.rollback()
        assert graph(db) == expected
