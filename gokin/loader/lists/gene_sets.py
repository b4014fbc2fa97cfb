"""Gene sets in GMT format: on each line a name, a description, and then the genes."""

from collections.abc import Mapping
from typing import Any

from gokin.analytics.enrichment.gene_sets import DescribedSets
from gokin.errors import InputError
from gokin.loader.lists.items import as_text, is_file
from gokin.loader.opening import read_whole
from gokin.loader.tables.grid import filled_width, read_grid
from gokin.loader.tables.header import is_heading, shown, without_comments
from gokin.loader.tables.roles import folded
from gokin.notices import log
from gokin.sources import Source
from gokin.spelling import spelled


def read_gene_sets(source: Source) -> DescribedSets:
    grid, _ = without_comments(read_grid(source))
    sets = DescribedSets()
    sets.descriptions = {}
    for index, row in enumerate(grid.rows):
        is_title = filled_width(row) == 1 and " " in row[0]
        is_header = len(row) > 2 and folded(row[1]) == "description" and is_heading(row[2])
        if not sets and (is_title or is_header) and index + 1 < len(grid.rows):
            log.warning("%s: took line %d as a heading: %s", grid.file, grid.lines[index], shown(row))
        elif not row[0] or filled_width(row) < 3:
            raise grid.error("a GMT line needs a name, a description and genes, divided by tabs", index)
        elif row[0] in sets:
            raise grid.error(f"there is already a set named {shown(row[:1])}", index)
        else:
            sets[row[0]], sets.descriptions[row[0]] = list(filter(None, row[2:])), row[1]
    return sets


def given_sets(sets: Any) -> tuple[DescribedSets, str]:
    """From a GMT file or {name: genes}, with what to call them."""
    if is_file(sets):
        file = read_whole(sets)
        return read_gene_sets(file), file.name
    if not hasattr(sets, "items") or any(isinstance(genes, str) for _, genes in sets.items()):
        raise InputError(f"{spelled('sets')} takes a GMT file, or {{name: list of genes}}")
    given = DescribedSets(
        (str(name), [as_text(gene).strip() for gene in genes]) for name, genes in sets.items()
    )
    given.descriptions = getattr(sets, "descriptions", {})
    return given, "the given sets"


def sets_to_compare(sets: Any) -> Mapping[str, Any]:
    """From a GMT file or {name: genes}, in which any list may stand for the genes."""
    if is_file(sets):
        return read_gene_sets(sets)
    if not isinstance(sets, Mapping) or not sets or any(isinstance(genes, str) for genes in sets.values()):
        raise InputError(
            "give the sets as a GMT file, or as {name: [genes]}, which `groups` makes from a table"
        )
    return {str(name): genes for name, genes in sets.items()}
