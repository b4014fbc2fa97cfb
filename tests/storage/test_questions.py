"""Questions about terms, and `cypher`. The expected answers are read off the releases in small.py."""

import itertools

import pytest

import gokin
from gokin import InputError
from tests.pages import lab
from tests.storage.small import FIRST, ROOT, Term, go, graph, random_ontology, values, write_obo
from tests.support import run_gokin

ALL = "is_a,part_of,regulates"


def rows(frame, *columns):
    return list(frame[list(columns)].itertuples(index=False, name=None))


def test_a_search_puts_the_best_match_first(loaded):
    assert loaded.term("APOPTOSIS")["term"].tolist() == [go(4), go(3)]  # a name, then a synonym
    assert loaded.term("cell death")["term"].tolist() == [go(1), go(3), go(5)]  # whole, part, words
    assert loaded.term("' OR true //").empty
    assert loaded.term("go_0000003")["synonyms"].tolist() == [["apoptosis"]]


def test_ancestors_and_descendants_follow_the_chosen_relations(loaded):
    assert rows(loaded.ancestors(go(4)), "term", "distance") == [
        (go(3), 1),
        (go(1), 2),
        (go(2), 2),
        (go(ROOT), 3),
    ]
    assert loaded.ancestors(go(4), relations="is_a")["term"].tolist() == [go(3), go(1), go(ROOT)]
    assert loaded.descendants(go(1))["term"].tolist() == [go(3), go(4)]
    assert loaded.descendants(go(1), relations=ALL)["term"].tolist() == [go(3), go(4), go(5)]
    assert list(loaded.ancestors(go(ROOT)).columns[:2]) == ["term", "name"]
    assert loaded.ancestors(go(4)).attrs["ontology"] == "2020-01-01"


def test_former_ids_mean_their_current_term(loaded, files):
    loaded.refresh(files.second)
    assert loaded.ancestors(go(4)).attrs["term"] == go(3)
    assert loaded.ancestors(go(5)).attrs["term"] == go(2)
    assert rows(loaded.term(go(6)), "obsolete") == [(True,)]
    for text, cause in [(go(6), "obsolete"), (go(99), "not in the loaded"), ("death", "not a GO id")]:
        with pytest.raises(InputError, match=cause):
            loaded.ancestors(text)


def test_an_obsolete_term_gives_its_reason_and_a_typo_its_correction(db, tmp_path):
    db.load(ontology=lab.write_obo(tmp_path / "go.obo", lab.FIRST, "2020-01-01"))
    assert rows(db.term(go(6)), "comment", "consider") == [("It was a phenotype.", [go(1)])]
    printed = run_gokin("term", "aging", "--db", db.store.address).stdout
    assert printed.endswith(f"\tIt was a phenotype.\t{go(1)}\n")
    assert [db.term(text).attrs.get("near") for text in ("cell daeth", "hibrenation", "zebra")] == [
        "cell death",
        "hibernation",
        None,
    ]


def test_an_earlier_release_answers_as_the_graph_did(db, tmp_path):
    def answers(**at):
        human = db.dataset("human", aspect="all", **at)
        texts = [go(2), go(12), go(6), "cell", "death cell", "programmed", "cargo 1", "daeth"]
        found = [
            *(db.term(text, **at) for text in texts),
            *(ask(go(number), **at) for ask in (db.ancestors, db.descendants) for number in (2, ROOT)),
            *(human.annotations(names) for names in (["TP53", "OLD1", "xyzzy"], [go(1), go(7)])),
            human.annotations(["TP53"], negated=True),
        ]
        return [(table.to_csv(), table.attrs) for table in found]

    lab.load(db, tmp_path)
    before, opened = answers(), db.dataset("human")
    lab.refresh(db, tmp_path)
    assert db.term(go(2))["name"].tolist() == ["apoptotic process"]
    assert answers(at=2) == before
    assert opened.annotations(["TP53"])["name"].tolist() == ["apoptosis"]


def test_a_deep_ontology_is_followed_to_its_root(db, files):
    chain = {ROOT: Term(), **{number: Term((number - 1 or ROOT,)) for number in range(1, 51)}}
    db.load(ontology=write_obo(files.first, chain))
    assert len(db.ancestors(go(50))) == len(db.descendants(go(ROOT))) == 50


@pytest.mark.slow
def test_a_cycle_through_regulates_is_walked_once(db, files):
    terms = {**FIRST, 1: Term((ROOT,), regulates=(4, 5)), 2: Term((ROOT,), regulates=(4, 5))}
    db.load(ontology=write_obo(files.first, terms))
    assert set(db.ancestors(go(1), relations=ALL)["term"]) == set(map(go, (2, 3, 4, 5, ROOT)))
    assert set(db.descendants(go(4), relations=ALL)["term"]) == set(map(go, (1, 2, 3, 5, 6)))
    with pytest.raises(InputError, match="cycle"):
        db.common(go(1), go(2), True, relations=ALL)


def test_disjunctive_ancestors_are_those_of_the_definition(db, files):
    terms = random_ontology(7, 16)
    db.load(ontology=write_obo(files.first, terms))

    def paths(term):
        parents = terms[term].is_a + terms[term].part_of
        return [[term], *([term, *path] for parent in parents for path in paths(parent))]

    live = [number for number, term in terms.items() if not term.obsolete]
    for a, b in list(itertools.combinations_with_replacement(live, 2))[::3]:
        common = {path[-1] for path in paths(a)} & {path[-1] for path in paths(b)}
        on_every_path = {
            u: set.intersection(*(set(path) for path in paths(a) + paths(b) if path[-1] == u)) for u in common
        }
        assert set(db.common(go(a), go(b))["term"]) == set(map(go, common))
        assert set(db.common(go(a), go(b), True)["term"]) == {
            go(u) for u in common if on_every_path[u] == {u}
        }


def test_cypher_writes_only_when_allowed(loaded):
    before, stamp = graph(loaded), loaded.store.state().release.stamp
    for query in ["MATCH (g:Gene) DETACH DELETE g", "/* RETURN 1 */ match (t:Term) set t.name = ''"]:
        with pytest.raises(InputError, match="write=True"):
            loaded.cypher(query)
    for write in (False, True):
        with pytest.raises(InputError, match="RETRUN"):
            loaded.cypher("MATCH (n) RETRUN n", write=write)
    assert (graph(loaded), loaded.store.state().release.stamp) == (before, stamp)
    with pytest.raises(InputError, match="zero"):
        loaded.cypher("MATCH (g:Gene) SET g.symbol = '' RETURN 1 / (g.taxon - 9606)", write=True)
    assert graph(loaded) == before
    loaded.cypher("MATCH (g:Gene {id: $id}) SET g.symbol = 'Z'", {"id": "a"}, write=True)
    assert values(loaded, "MATCH (g:Gene {symbol: 'Z'}) RETURN g.id") == [("a",)]
    assert loaded.store.state().release.stamp != stamp


def test_a_reading_query_writes_no_file_on_the_embedded_engine(files, tmp_path):
    target = tmp_path / "out.csv"
    with gokin.connect(tmp_path / "database") as db:
        db.load(files.gaf, ontology=files.first)
        for query in [
            f"COPY (MATCH (t:Term) RETURN t.id) TO '{target}'",
            f"RETURN ';'; // MATCH\n copy (RETURN 1) TO '{target}'",
            f"PROFILE COPY (RETURN 1) TO '{target}'",
            f"EXPORT DATABASE '{target}'",
        ]:
            with pytest.raises(InputError, match="write=True"):
                db.cypher(query)
        assert values(db, "RETURN 'a; COPY'; ") == [("a; COPY",)]
    assert not target.exists()


def test_nodes_and_paths_are_plain_values_on_both_engines(loaded):
    [(node, edge, path)] = values(
        loaded, "MATCH p = (t:Term {name: 'apoptosis'})-[r:IS_A]->(:Term) RETURN t, r, p"
    )
    assert (node["_labels"], node["id"]) == (["Term"], go(4))
    assert edge == {"_type": "IS_A", "gokin": True}
    assert ([step["id"] for step in path["nodes"]], path["relationships"]) == ([go(4), go(3)], [edge])


def test_a_sum_is_a_number_and_a_parameter_needs_a_value(loaded):
    assert loaded.cypher("UNWIND [1, 2] AS n RETURN sum(n) AS total")["total"].dtype == "int64"
    assert loaded.cypher("RETURN '$id' AS text")["text"][0] == "$id"
    with pytest.raises(gokin.InputError, match="symbol"):
        loaded.cypher("MATCH (g:Gene) WHERE g.symbol = $symbol RETURN count(g)")


def test_whole_numbers_stay_whole_beside_a_null(loaded):
    large = 2**53 + 1  # the first that a float cannot hold
    assert loaded.cypher(f"UNWIND [null, {large}] AS n RETURN n")["n"].tolist()[1] == large


def test_two_reading_queries_are_refused(loaded):
    with pytest.raises(gokin.InputError):
        loaded.cypher("RETURN 1 AS a; RETURN 2 AS b")


def test_a_servers_address_without_its_scheme_makes_no_folder():
    with pytest.raises(gokin.InputError, match="bolt://localhost:7687"):
        gokin.connect("localhost:7687")


def test_the_commands_print_tables(loaded):
    def printed(*arguments):
        return [
            line.split("\t")
            for line in run_gokin(*arguments, "--db", loaded.store.address).stdout.splitlines()
        ]

    assert printed("term", "cell", "death")[1][:2] == [go(1), "cell death"]
    assert printed("ancestors", go(1)) == [["term", "name", "distance"], [go(ROOT), "term 8150", "1"]]
    assert len(printed("descendants", go(1), "--relations", ALL)) == 4
    assert [row[0] for row in printed("common", go(4), go(6), "--disjunctive")] == ["term", go(2), go(ROOT)]
    query = "MATCH (g:Gene) WHERE g.id IN $ids AND g.taxon = $taxon RETURN g.symbol AS symbol, $text AS text"
    parameters = ["--param", 'ids=["a"]', "--param", "taxon=9606", "--param", "text=2E4"]
    assert printed("cypher", query, *parameters) == [["symbol", "text"], ["A", "2E4"]]
