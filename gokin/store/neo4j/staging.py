"""Writes new nodes, and the relationships from them, where no reader looks: in batches, on two threads."""

import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from gokin.queries.runner import Runner
from gokin.store.columns import among, outside, where
from gokin.store.difference import Difference, Rows
from gokin.store.graph_tables import ANNOTATIONS, GENES, NODES, RELATIONSHIPS, Kind
from gokin.store.neo4j.connection import DeadlockError
from gokin.store.neo4j.editor import Elements, Neo4jEditor, batches
from gokin.store.threads import meanwhile

_ATTEMPTS = 20
# A 2 GB heap holds a transaction of about three times as many changed annotations.
MOST_CHANGES_IN_PLACE = 150_000

Step = Callable[[Neo4jEditor, Kind, pa.Table], None]


def with_genes_swapped(difference: Difference, runner: Runner) -> Difference:
    """Keep a very large change out of the switch: remove each changed gene, and add it anew.

    Genes with a user's data on them are still changed in place. Should one gain such data meanwhile,
    the constraint on keys refuses its twin, and the switch is undone.
    """
    genes, annotations = difference[GENES], difference[ANNOTATIONS]
    parts = (annotations.added, annotations.changed, annotations.removed)
    sources = pa.concat_tables(parts)["source"]
    staying = genes.wanted["gokin_key"].filter(outside(genes.wanted["gokin_key"], genes.added["gokin_key"]))
    sources = sources.filter(among(sources, staying))
    if len(sources) <= MOST_CHANGES_IN_PLACE:
        return difference
    plain = runner.rows(
        "plain_genes",
        keys=pc.unique(sources).to_pylist(),
        gene_properties=GENES.schema.names,
        annotation_properties=ANNOTATIONS.schema.names,
    )
    swapped = pa.array(plain[0]["keys"], pa.string())

    def anew(rows: Rows, column: str) -> Rows:
        added, changed = (part.filter(outside(part[column], swapped)) for part in (rows.added, rows.changed))
        whole = rows.wanted.filter(among(rows.wanted[column], swapped))
        removed = pa.concat_tables([rows.removed, whole]) if rows is genes else rows.removed
        return Rows(pa.concat_tables([added, whole]), changed, removed, rows.wanted)

    return {**difference, GENES: anew(genes, "gokin_key"), ANNOTATIONS: anew(annotations, "source")}


def stage(
    difference: Difference, elements: Elements, editing: Callable[[], AbstractContextManager[Neo4jEditor]]
) -> Difference:
    """Return what is left to do in the switch itself. `editing` opens a transaction."""

    stopped = threading.Event()

    def write(step: Step, kind: Kind, rows: pa.Table) -> None:
        for batch in batches(rows):
            if stopped.is_set():
                return
            for attempts_left in reversed(range(_ATTEMPTS)):
                try:
                    with editing() as editor:
                        step(editor, kind, batch)
                    break
                except DeadlockError:
                    if not attempts_left:
                        raise

    def side_by_side(step: Step, kind: Kind, parts: Sequence[pa.Table]) -> None:
        with meanwhile(lambda: write(step, kind, parts[1])) as wait:
            try:
                write(step, kind, parts[0])
                wait()
            except BaseException:
                stopped.set()
                raise

    for kind in NODES:
        added = difference[kind].added
        side_by_side(Neo4jEditor.stage, kind, [added[: len(added) // 2], added[len(added) // 2 :]])
    rest = dict(difference)
    for kind, start in RELATIONSHIPS.items():
        added = difference[kind].added
        is_staged = among(added["source"], difference[start].added["gokin_key"])
        rest[kind] = replace(difference[kind], added=added.filter(pc.invert(is_staged)))
        for parts in elements.rounds(kind, where(added, is_staged)):
            side_by_side(Neo4jEditor.link, kind, parts)
    return rest
