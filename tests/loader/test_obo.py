import gzip
import re
from collections import Counter

import pytest

from gokin.errors import InputError
from gokin.loader.obo import read_ontology
from tests.loader.samples import OBO, upload


def test_terms_and_edges_are_read_as_written():
    tables = read_ontology(upload(OBO))
    assert tables.version == "2020-02-03"
    assert tables.terms["id"].to_pylist() == [f"GO:{number:07}" for number in (1, 2, 3, 3674, 8150)]
    assert tables.terms.to_pylist()[1] == {
        "id": "GO:0000002",
        "name": "lower, second",
        "aspect": "BP",
        "definition": 'Has a "quoted" word.',
        "synonyms": ["alpha", "zeta"],
        "alt_ids": ["GO:0000009"],
        "obsolete": False,
        "replaced_by": [],
        "subsets": ["goslim_generic"],
        "comment": "",
        "consider": [],
    }
    assert tables.terms.select(["obsolete", "replaced_by"]).to_pylist()[2] == {
        "obsolete": True,
        "replaced_by": ["GO:0000001"],
    }
    assert [tuple(edge.values()) for edge in tables.edges.to_pylist()] == [
        ("GO:0000001", "GO:0008150", "is_a"),
        ("GO:0000002", "GO:0000001", "part_of"),
        ("GO:0000002", "GO:0008150", "is_a"),
    ]
    assert tables.edges_left_out == {"across aspects": 1, "has_part": 1}


def test_an_obsolete_term_keeps_its_reason_and_the_terms_to_consider():
    more = "comment: It was a phenotype.\nconsider: GO:0000002 ! lower\nconsider: GO:0000001\n"
    text = OBO.replace("is_obsolete: true\n", f"is_obsolete: true\n{more}")
    terms = read_ontology(upload(text.replace("name: upper\n", "name: upper\ncomment: A note.\n"))).terms
    assert terms["comment"].to_pylist()[:3] == ["", "", "It was a phenotype."]
    assert terms["consider"].to_pylist()[2] == ["GO:0000001", "GO:0000002"]


def test_order_line_ends_and_gzip_change_nothing():
    header, *stanzas = OBO.split("\n\n")
    saved = "\ufeff" + "\n\n".join([header, *reversed(stanzas)]).replace("\n", " \r\n")
    assert read_ontology(upload(saved, packed=True)) == read_ontology(upload(OBO))


def test_terms_of_other_ontologies_are_left_out():
    text = OBO.replace("name: upper\n", "name: upper\nis_a: BFO:0000015\n") + "\n[Term]\nid: CHEBI:1\n"
    tables = read_ontology(upload(text))
    assert tables.terms == read_ontology(upload(OBO)).terms
    assert tables.edges_left_out["with a term of another ontology"] == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("<!DOCTYPE html><html>404</html>", "HTML page"),
        ('<?xml version="1.0"?>\n<rdf:RDF/>', "OBO format"),
        (upload(OBO, packed=True).content[:-20], "truncated"),
        (OBO[: OBO.index("[Term]\nid: GO:0000001")], "line 25: parent terms are not defined.*GO:0000001"),
        (OBO[: OBO.index("name: upper") + 2], "line 30: .*truncated"),
        (OBO[: OBO.index("is_a: GO:0008150 {")], "GO:0000001 all lack a parent"),
        (OBO.replace("id: GO:0000003", "id: GO:0000001"), "line 35: GO:0000001 is defined twice"),
        (OBO.replace("id: GO:0000003", "id: GO:00000003"), "seven digits"),
        (OBO.replace("[Term]\nid: GO:0000003", "id: GO:0000003"), "line 35: a second id"),
        (OBO.replace("name: upper", "name: upper\nis_a: GO:0000002"), "cycle: (GO:000000[12],? ?){3}$"),
        (OBO.replace("upper", "üpper").encode("latin-1"), "line 25: this is not UTF-8"),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, message):
    with pytest.raises(InputError, match=f"^sample.*{message}"):
        read_ontology(upload(content))


def test_the_full_release_has_the_published_counts(shared):
    """The counts are those of the data's README."""
    tables = read_ontology(shared / "data/go-2019-01-27.obo.gz")
    assert Counter(tables.terms["obsolete"].to_pylist()) == {False: 45_013, True: 2_334}
    assert sum(map(len, tables.terms["alt_ids"].to_pylist())) == 2_432
    relations = Counter(tables.edges["relation"].to_pylist())
    assert (relations["is_a"], relations["part_of"]) == (77_189, 6_852)
    assert tables.edges_left_out["has_part"] == 726  # grep -c '^relationship: has_part'


def test_a_release_that_breaks_the_grammar_loads(shared):
    """The counts are those of the data's README."""
    tables = read_ontology(shared / "data/go-basic-2021-12-15.obo.gz")
    assert tables.version == "2021-12-15"
    assert Counter(tables.terms["obsolete"].to_pylist()) == {False: 43_789, True: 3_472}


def test_the_full_file_gives_the_tables_of_its_basic_form(shared):
    """go-basic lacks the edges across aspects, and every relation but is_a, part_of and regulates."""
    full = shared / "data/go-2019-01-27.obo.gz"
    stanzas = gzip.decompress(full.read_bytes()).decode().split("\n\n")
    found = (
        re.search(r"^id: (GO:\d+)$.*?^namespace: (\w+)", one, re.DOTALL | re.MULTILINE) for one in stanzas
    )
    aspects = dict(match.groups() for match in found if match)

    def is_basic(line, term):
        if not line.startswith("relationship:"):
            return not line.startswith("intersection_of:")
        _, relation, target, *_ = line.split()
        return relation.endswith(("part_of", "regulates")) and aspects[target] == aspects[term]

    basic = "\n\n".join(
        "\n".join(line for line in one.split("\n") if is_basic(line, one.partition("id: ")[2][:10]))
        for one in stanzas
    )
    ours, theirs = read_ontology(full), read_ontology(upload(basic))
    assert (ours.terms, ours.edges, {}) == (theirs.terms, theirs.edges, theirs.edges_left_out)
