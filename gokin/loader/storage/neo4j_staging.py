"""Writes new nodes, and the relationships from them, where no reader looks: in batches, on two threads."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from gokin.loader.storage.columns import among, where
from gokin.loader.storage.difference import Difference
from gokin.loader.storage.graph import NODES, RELATIONSHIPS, Kind
from gokin.loader.storage.neo4j_editor import Elements, Neo4jEditor, batches
from gokin.loader.storage.threads import meanwhile
from gokin.queries.neo4j_connection import DeadlockError

_ATTEMPTS = 20

Step = Callable[[Neo4jEditor, Kind, pa.Table], None]


def stage(
    difference: Difference, elements: Elements, editing: Callable[[], AbstractContextManager[Neo4jEditor]]
) -> Difference:
    """Return what is left to do in the switch itself. `editing` opens a transaction."""

    def write(step: Step, kind: Kind, rows: pa.Table) -> None:
        for batch in batches(rows):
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
            write(step, kind, parts[0])
            wait()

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
