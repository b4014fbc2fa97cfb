"""A dataset's terms as gene sets. In GMT format, each line has a name, a description and the genes."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
lazy import pandas as pd

from gokin.analytics.arrays import Array, OntologyArrays
from gokin.analytics.enrichment.gene_sets import DescribedSets
from gokin.options.formats import TABLE_FORMATS, output_format
from gokin.output.cells import delimited_cells
from gokin.output.files import writing
from gokin.output.result import table
from gokin.output.saving import save


class TermSets(DescribedSets):
    """Each term's genes, by GO id. `descriptions` has the terms' names, and `attrs` the settings."""

    attrs: dict[str, Any]

    @classmethod
    def of(
        cls, ontology: OntologyArrays, members: Mapping[int, Array], names: list[str], attrs: dict[str, Any]
    ) -> TermSets:
        terms, texts = sorted(members), np.array(names, object)
        found = cls((ontology.ids[term], texts[members[term]].tolist()) for term in terms)
        found.descriptions, found.attrs = {ontology.ids[term]: ontology.names[term] for term in terms}, attrs
        return found

    def to_frame(self) -> pd.DataFrame:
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
            for name, genes in self.items():
                cells = delimited_cells([name, self.descriptions[name], *genes], "\t")
                target.write(("\t".join(cells) + "\n").encode())
        elif output_format(Path(target), ("gmt", *TABLE_FORMATS)) == "gmt":
            with writing(Path(target)) as temporary, temporary.open("wb") as stream:
                self.save(stream)
        else:
            save(self.to_frame(), target)
