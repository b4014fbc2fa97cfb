"""Small releases to load, and the graph that a database holds as sets of tuples."""

import random
from copy import deepcopy
from dataclasses import dataclass, field

import gokin
from gokin.store.columns import row_text
from gokin.store.graph_tables import stored_graph

ROOT = 8150
# Ladybug takes longer to lay out its default pool than to do a small test's work.
SMALL_BUFFER_POOL = 1 << 31


def go(number):
    return f"GO:{number:07d}"


@dataclass
class Term:
    is_a: tuple = ()
    part_of: tuple = ()
    regulates: tuple = ()
    alt_ids: tuple = ()
    obsolete: bool = False
    replaced_by: tuple = ()
    name: str = ""
    synonyms: tuple = ()


def write_obo(path, terms, version="2020-01-01"):
    lines = ["format-version: 1.2", f"data-version: releases/{version}"]
    for number, term in terms.items():
        lines += ["", "[Term]", f"id: {go(number)}", f"name: {term.name or f'term {number}'}"]
        lines += ["namespace: biological_process"]
        lines += [f'synonym: "{text}" EXACT []' for text in term.synonyms]
        for tag in ("is_a", "alt_ids", "replaced_by"):
            lines += [f"{tag.removesuffix('s')}: {go(other)}" for other in getattr(term, tag)]
        for tag in ("part_of", "regulates"):
            lines += [f"relationship: {tag} {go(other)}" for other in getattr(term, tag)]
        lines += ["is_obsolete: true"] * term.obsolete
    path.write_text(
        "\n".join([*lines, "", "[Typedef]", "id: part_of", "name: part of", ""]), encoding="utf-8"
    )
    return path


def write_gaf(path, rows):
    """Each row is a gene and a term's number, and optionally evidence, qualifier and reference."""
    lines = ["!gaf-version: 2.1", "!Generated: 2020-02-02"]
    for row in rows:
        gene, term, evidence, qualifier, reference = (*row, *("IDA", "", "PMID:1")[len(row) - 2 :])
        cells = [
            "DB",
            gene,
            gene.upper(),
            qualifier,
            go(term),
            reference,
            evidence,
            "",
            "P",
            "",
            "",
            "protein",
        ]
        lines.append("\t".join([*cells, "taxon:9606", "20200202", "DB", "", ""]))
    path.write_text("\n".join([*lines, ""]), encoding="utf-8")
    return path


# From the first to the second: 4 is merged into 3, 5 is replaced by 2, 6 becomes obsolete, 7 is new,
# 2 is renamed, and 3 loses a parent.
FIRST = {
    ROOT: Term(),
    1: Term((ROOT,), name="cell death", synonyms=("necrosis",)),
    2: Term((ROOT,), name="signalling"),
    3: Term((1,), part_of=(2,), name="programmed cell death", synonyms=("apoptosis",)),
    4: Term((3,), name="apoptosis"),
    5: Term((2,), regulates=(3,), name="regulation of death of a cell"),
    6: Term((2,)),
}
SECOND = {
    ROOT: Term(),
    1: FIRST[1],
    2: Term((ROOT,), name="signaling"),
    3: Term((1,), alt_ids=(4,), name="programmed cell death"),
    5: Term(obsolete=True, replaced_by=(2,)),
    6: Term(obsolete=True),
    7: Term((3,)),
}
ROWS = [
    ("a", 3),
    ("a", 4, "IDA", "", "PMID:2"),
    ("b", 5, "IEA"),
    ("c", 6),
    ("c", 1, "IMP", "NOT"),
    ("d", 7),
    *((f"g{number}", 1 + number % 2) for number in range(20)),
]


@dataclass
class Files:
    folder: object
    first: object = field(init=False)
    second: object = field(init=False)
    gaf: object = field(init=False)

    def __post_init__(self):
        self.first = write_obo(self.folder / "first.obo", FIRST)
        self.second = write_obo(self.folder / "second.obo", SECOND, "2021-01-01")
        self.gaf = write_gaf(self.folder / "genes.gaf", ROWS)


def random_ontology(seed, size):
    """Terms 1 to `size`, of which some are obsolete, replaced, merged or absent."""
    chance = random.Random(seed)
    terms, live = {ROOT: Term()}, [ROOT]
    for number in range(1, size + 1):
        fate = chance.random()
        if fate < 0.8:
            parents = chance.sample(live, min(len(live), chance.randint(1, 3)))
            name = f"term {number}{chance.choice(['', ' anew'])}"
            terms[number] = Term(tuple(parents[:2]), tuple(parents[2:]), name=name)
            live.append(number)
        elif fate < 0.9:
            replacements = chance.sample(live, min(len(live), chance.randint(0, 2)))
            terms[number] = Term(obsolete=True, replaced_by=tuple(replacements))
        elif fate < 0.96:
            terms[chance.choice(live)].alt_ids += (number,)
    return terms


def random_rows(seed, size, genes, count):
    chance = random.Random(seed)
    return [
        (
            f"g{chance.randrange(genes)}",
            chance.randint(1, size),
            chance.choice(["IDA", "IEA"]),
            chance.choice(["", "", "", "NOT", "contributes_to"]),
            f"PMID:{chance.randrange(3)}",
        )
        for _ in range(count)
    ]


def large_graph(db):
    """Like `graph`, for a large database."""
    tables = db.store.read(stored_graph)
    return {kind.name: row_text(table, table.column_names).sort() for kind, table in tables.items()}


def graph(db):
    """Everything of gokin's in a database. Sorted lists, so that a doubled relationship shows."""
    tables = db.store.read(stored_graph)
    return {
        kind.name: sorted((tuple(row.values()) for row in table.to_pylist()), key=repr)
        for kind, table in tables.items()
    }


_fresh_graphs = {}


def fresh_graph(folder, ontology, **datasets):
    """The graph of a new database with these files. Many tests ask for the same one."""
    key = ontology.read_bytes(), *((name, path.read_bytes()) for name, path in datasets.items())
    if key not in _fresh_graphs:
        with gokin.connect(folder) as db:
            db.load(ontology=ontology)
            for name, annotations in datasets.items():
                db.load(annotations, dataset=name, force=True)
            _fresh_graphs[key] = graph(db)
    return deepcopy(_fresh_graphs[key])


def analysis(db, **options):
    """Scores that any change to the small releases' annotations alters, and what they say of themselves."""
    scores = db.dataset("genes", **options).ic()
    return scores.to_csv(), scores.attrs


def values(db, query, **parameters):
    return [tuple(row) for row in db.cypher(query, parameters).itertuples(index=False)]
