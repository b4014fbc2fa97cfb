"""The dataset's terms as gene sets, for other tools."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np

from gokin.api.enrichment.gene_sets import GeneSets
from gokin.api.saving import save
from gokin.api.selection import genes_or_all
from gokin.options.enrichment import ExportOptions
from gokin.options.formats import TABLE_FORMATS, output_format
from gokin.output.files import writing
from gokin.output.gmt import write_gmt
from gokin.output.result import table
from gokin.store.views.view import DatasetView

if TYPE_CHECKING:
    import pandas as pd


class TermSets(dict[str, list[str]]):
    """Each term's genes, by GO id. `descriptions` has the terms' names, and `attrs` the settings."""

    descriptions: dict[str, str]
    attrs: dict[str, Any]

    def to_frame(self) -> "pd.DataFrame":
        """The sets as a long table.

        Returns
        -------
        DataFrame
            `term`, `gene` and `name`, with a row for each term and gene.

        Examples
        --------
        >>> data.sets(max_genes=10).to_frame().columns.tolist()
        ['term', 'gene', 'name']
        """
        terms = [term for term, genes in self.items() for _ in genes]
        genes = [gene for genes in self.values() for gene in genes]
        return table(
            {"term": terms, "gene": genes, "name": [self.descriptions[one] for one in terms]}, self.attrs
        )

    def save(self, target: str | PathLike[str] | BinaryIO) -> None:
        """Write the sets.

        Parameters
        ----------
        target
            A .gmt file or a binary stream, for GMT. Any other table format holds `to_frame()`.

        Returns
        -------
        Nothing.

        Examples
        --------
        >>> data.sets(min_genes=10).save("go.gmt")
        """
        if not isinstance(target, str | PathLike):
            write_gmt(self, self.descriptions, target)
        elif output_format(Path(target), ("gmt", *TABLE_FORMATS)) == "gmt":
            with writing(Path(target)) as temporary, temporary.open("wb") as stream:
                self.save(stream)
        else:
            save(self.to_frame(), target)


def term_sets(view: DatasetView, genes: Any, options: ExportOptions) -> TermSets:
    source, selection, sets = GeneSets(view), genes_or_all(view, genes), {}
    names = np.array(_names(view) if options.names == "symbols" else view.dataset.ids, object)
    kept = np.sort(selection.numbers[selection.counted])
    for family in source.families(kept, options.min_genes, options.max_genes):
        for number in family.tested.tolist():
            sets[int(family.labels[number])] = names[family.genes_of[number]].tolist()
    ontology, terms = view.ontology, sorted(sets)
    found = TermSets((ontology.ids[term], sets[term]) for term in terms)
    found.descriptions = {ontology.ids[term]: ontology.names[term] for term in terms}
    found.attrs = view.provenance(**options.keywords, **selection.settings, terms=len(found))
    return found


def _names(view: DatasetView) -> list[str]:
    """A gene goes by its id if it has no symbol, or if its symbol means another product."""
    ids, symbols = view.dataset.ids, view.dataset.symbols
    meant = view.resolver.match_all(filter(None, symbols)).genes
    return [symbol if meant.get(symbol) == gene else ids[gene] for gene, symbol in enumerate(symbols)]
