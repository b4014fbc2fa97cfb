"""Turns what the Neo4j driver returns into plain Python values, or into columns."""

from typing import Any

from neo4j import graph, time
lazy import pyarrow as pa


def typed_column(values: list[Any], kind: Any) -> Any:
    """An Arrow column. A property that was set by hand to a value of another type counts as missing."""

    def fits(value: Any) -> bool:
        try:
            pa.scalar(value, kind)
        except pa.ArrowException, OverflowError:
            return False
        return True

    if pa.types.is_list(kind):  # Arrow would take a text for a list of its letters
        values = [value if isinstance(value, list) else None for value in values]
    try:
        return pa.array(values, kind)
    except pa.ArrowException, OverflowError:
        return pa.array([value if fits(value) else None for value in values], kind)


def plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, graph.Node):
        return {"_labels": sorted(value.labels), **plain(dict(value))}
    if isinstance(value, graph.Relationship):
        return {"_type": value.type, **plain(dict(value))}
    if isinstance(value, graph.Path):
        return {"nodes": plain(list(value.nodes)), "relationships": plain(list(value.relationships))}
    if isinstance(value, time.Date | time.Time | time.DateTime):
        return value.to_native()
    if isinstance(value, time.Duration):
        return value.iso_format()
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return value
