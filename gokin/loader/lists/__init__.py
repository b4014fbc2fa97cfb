"""Lists and small tables that users bring. Reading a text list imports no heavy library."""

from gokin.loader.lists.gene_sets import read_gene_sets
from gokin.loader.lists.ic_table import read_ic_table

__all__ = ["read_gene_sets", "read_ic_table"]
