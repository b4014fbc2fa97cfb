"""What a move between releases takes from the graph besides gokin's own rows."""

import json
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import pyarrow.compute as pc

from gokin.store.difference import Difference
from gokin.store.graph_tables import RELATIONSHIPS, by_type
from gokin.store.manifest import ONTOLOGY
from gokin.store.reader import Reader


@dataclass(frozen=True)
class Losses:
    neighbours: dict[tuple[str, str], int] = field(default_factory=dict)  # by dataset and settings
    properties: list[dict[str, Any]] = field(default_factory=list)

    def neighbours_by_dataset(self) -> dict[str, int]:
        counts: Counter[str] = Counter()
        for (dataset, _), number in self.neighbours.items():
            counts[dataset] += number
        return dict(sorted(counts.items()))


def find_losses(reader: Reader, rescored: Collection[str], difference: Difference) -> Losses:
    """`rescored` names the parts of the release whose change alters scores."""
    return Losses(_stale_neighbours(reader, rescored) if rescored else {}, _properties(reader, difference))


def _stale_neighbours(reader: Reader, rescored: Collection[str]) -> dict[tuple[str, str], int]:
    return {
        (row["dataset"], row["settings"]): row["neighbours"]
        for row in reader.rows("stored_neighbours")
        if any(part in rescored for part in (ONTOLOGY, row["dataset"], _ic_source(row["settings"])))
    }


def _ic_source(settings: str) -> Any:
    try:
        return json.loads(settings).get("ic_from")
    except ValueError, AttributeError:  # overwritten by hand
        return None


def _properties(reader: Reader, difference: Difference) -> list[dict[str, Any]]:
    lost = []
    for kind, start in RELATIONSHIPS.items():
        key = [name for name in kind.key if name != "type"]
        for removed, values in by_type(kind, difference[kind].removed):
            if not len(removed):
                continue
            sources = pc.unique(removed["source"]).to_pylist()
            found = reader.with_users_properties(start.label, values["type"], sources, kind.schema.names)
            going = set(zip(*removed.select(key).to_pydict().values(), strict=True)) if found else set()
            for row in found:
                known = {**row["properties"], "source": row["source"], "target": row["target"]}
                own = {name: one for name, one in row["properties"].items() if name not in kind.schema.names}
                if own and tuple(map(known.get, key)) in going:
                    lost.append({**{name: known.get(name) for name in key}, **values, "properties": own})
    return sorted(lost, key=repr)
