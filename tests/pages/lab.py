"""A small database with two species, served from a thread. Tests read their expected values off this file."""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from gokin.web.app import create_app

BP, MF, CC = "biological_process", "molecular_function", "cellular_component"
# Each term's number, name, aspect and further lines.
FIRST = {
    8150: ("biological_process", BP, ""),
    3674: ("molecular_function", MF, ""),
    5575: ("cellular_component", CC, ""),
    1: ("cell death", BP, "is_a: GO:0008150"),
    2: ("apoptosis", BP, 'is_a: GO:0000001\nalt_id: GO:0000012\nsynonym: "programmed cell death" EXACT []'),
    3: ("flight", BP, "is_a: GO:0008150"),
    4: ("DNA binding", MF, "is_a: GO:0003674"),
    5: ("TFIID complex", CC, "is_a: GO:0005575"),
    6: ("obsolete cell aging", BP, "is_obsolete: true\ncomment: It was a phenotype.\nconsider: GO:0000001"),
    7: ("hibernation", BP, "is_a: GO:0008150"),
    **{number: (f"transport of cargo {number}", BP, "is_a: GO:0008150") for number in range(100, 220)},
}
# Apoptosis gets another name and another parent.
SECOND = {**FIRST, 2: ("apoptotic process", BP, "is_a: GO:0000007")}

# A gene's id, symbol, synonyms, term and qualifier.
HUMAN = [
    ("H1", "TP53", "p53", 2, ""),
    ("H1", "TP53", "p53", 4, ""),
    ("H1", "TP53", "p53", 5, "colocalizes_with"),
    ("H1", "TP53", "p53", 3, "NOT"),
    ("H2", "NAP1L1", "NAP1", 1, ""),
    ("H3", "AZI2", "NAP1", 1, ""),
    ("H4", "OLD1", "", 6, ""),
    ("H5", "TBP", "", 5, ""),
    *((f"H{number}", f"DEATH{number}", "", 1 + number % 2, "") for number in range(10, 40)),
]
FLY = [
    ("F1", "p53", "", 2, ""),
    ("F1", "p53", "", 4, ""),
    *((f"F{number}", f"wing{number}", "", 3, "") for number in range(10, 25)),
]


def write_obo(path, terms, date):
    stanzas = (
        f"[Term]\nid: GO:{number:07d}\nname: {name}\nnamespace: {aspect}\n{more}\n\n"
        for number, (name, aspect, more) in terms.items()
    )
    path.write_text(f"format-version: 1.2\ndata-version: releases/{date}\n\n{''.join(stanzas)}")
    return path


def write_gaf(path, rows, taxon):
    lines = (
        f"DB\t{gene}\t{symbol}\t{qualifier}\tGO:{term:07d}\tPMID:1\tIDA\t\tP\t\t{synonyms}\tprotein"
        f"\ttaxon:{taxon}\t20200202\tDB\t\t\n"
        for gene, symbol, synonyms, term, qualifier in rows
    )
    path.write_text(f"!gaf-version: 2.1\n!Generated: 2020-02-02\n{''.join(lines)}")
    return path


def load(db, folder):
    """Human makes release 1, and fly release 2."""
    ontology = write_obo(folder / "first.obo", FIRST, "2020-01-01")
    db.load(write_gaf(folder / "human.gaf", HUMAN, 9606), ontology=ontology, dataset="human")
    db.load(write_gaf(folder / "fly.gaf", FLY, 7227), dataset="fly")


def refresh(db, folder):
    db.refresh(write_obo(folder / "second.obo", SECOND, "2021-01-01"))


@contextmanager
def served(db):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(create_app(db), log_config=None, access_log=False, ws="none"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            thread.join()
