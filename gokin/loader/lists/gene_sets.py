"""Gene sets in GMT format: on each line a name, a description, and then the genes."""

from gokin.loader.tables.grid import filled_width, read_grid
from gokin.loader.tables.header import is_heading, shown, without_comments
from gokin.loader.tables.roles import folded
from gokin.notices import log
from gokin.sources import Source


class DescribedSets(dict[str, list[str]]):
    """Each set's genes, by the set's name."""

    descriptions: dict[str, str]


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
