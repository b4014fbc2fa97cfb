"""Where each annotation format keeps each fact."""

from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Layout:
    """Columns count from 0, and None means that the format does not say."""

    name: str
    gene: int
    terms: tuple[int, ...]
    namespace: int | None = None
    symbol: int | None = None
    gene_name: int | None = None
    synonyms: int | None = None
    xrefs: tuple[int, ...] = ()
    taxon: int | None = None
    qualifiers: tuple[int, ...] = ()
    negated: int | None = None  # a column of true and false
    evidence: int | None = None
    references: int | None = None

    least_width: int = 1
    one_term: bool = False  # each row has exactly one GO id, where maps have any number
    terms_run_on: bool = False  # the last column of terms takes in the rest of the row
    fixed_namespace: str = ""
    fixed_evidence: str = ""
    prefixed_ids: bool = False  # the gene column holds namespace:id
    bare_pubmed_ids: bool = False
    spaced_synonyms: bool = False
    missing: tuple[str, ...] = ()  # what stands for an empty cell
    free_form: bool = False  # NOT and GO ids may turn up in any column
    one_taxon: bool = False
    lists_ancestors: bool = False

    def shifted(self, count: int) -> "Layout":
        """The same columns, behind `count` columns of row names."""
        single = "gene namespace symbol gene_name synonyms taxon negated evidence references least_width"
        moved: dict[str, Any] = {}
        for name in single.split():
            if (index := getattr(self, name)) is not None:
                moved[name] = index + count
        for name in ("terms", "xrefs", "qualifiers"):
            moved[name] = tuple(index + count for index in getattr(self, name))
        return replace(self, **moved)


GAF = Layout(
    "GAF",
    namespace=0,
    gene=1,
    symbol=2,
    qualifiers=(3,),
    terms=(4,),
    references=5,
    evidence=6,
    gene_name=9,
    synonyms=10,
    taxon=12,
    one_term=True,
    least_width=15,
)

# GPAD's taxon column is that of an interacting organism. The gene's own is in the GPI file.
GPAD_1 = Layout(
    "GPAD",
    namespace=0,
    gene=1,
    qualifiers=(2,),
    terms=(3,),
    references=4,
    evidence=5,
    one_term=True,
    least_width=10,
)
GPAD_2 = replace(GPAD_1, namespace=None, gene=0, prefixed_ids=True, qualifiers=(1, 2))

GPI_1_2 = Layout(
    "GPI",
    namespace=0,
    gene=1,
    terms=(),
    symbol=2,
    gene_name=3,
    synonyms=4,
    taxon=6,
    xrefs=(8,),
    least_width=7,
)
GPI_1_1 = Layout(
    "GPI", gene=0, terms=(), symbol=1, gene_name=2, synonyms=3, taxon=5, xrefs=(7,), least_width=6
)
GPI_2 = replace(GPI_1_1, prefixed_ids=True, xrefs=(9,))

GENE2GO = Layout(
    "gene2go",
    taxon=0,
    gene=1,
    terms=(2,),
    evidence=3,
    qualifiers=(4,),
    references=6,
    one_term=True,
    least_width=8,
    fixed_namespace="NCBIGene",
    bare_pubmed_ids=True,
    missing=("-",),
    one_taxon=True,
)

INTERPROSCAN = Layout("InterProScan", gene=0, terms=(13,), least_width=11, fixed_evidence="IEA")
