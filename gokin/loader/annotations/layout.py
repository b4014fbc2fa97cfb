"""Where each annotation format keeps each fact."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple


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
    score: int | None = None  # of a prediction
    parents: tuple[int, ...] = ()  # what an isoform belongs to, the nearest first

    least_width: int = 1
    one_term: bool = False  # each row has exactly one GO id, where maps have any number
    terms_run_on: bool = False  # the last column of terms takes in the rest of the row
    fixed_namespace: str = ""
    fixed_evidence: str = ""
    prefixed_ids: bool = False  # the gene column holds namespace:id
    bare_pubmed_ids: bool = False
    bare_terms: bool = False  # GO ids lack their `GO:`
    between_genes: str = ""  # what divides the genes, if a row has several
    genes_run_on: bool = False  # the gene column takes in the rest of the row
    directives: str = ""  # a pattern for the first cell of rows that are no annotations
    kinds: tuple[int, str] | None = None  # a column, and the pattern that it has in rows with a GO id
    separator: bytes = b"\t"
    spaced_synonyms: bool = False
    missing: tuple[str, ...] = ()  # what stands for an empty cell
    free_form: bool = False  # GO ids and NOT may turn up in a column that is not read, and are reported
    # A map's column that is empty at first may hold qualifiers. These columns hold something else.
    not_qualifiers: tuple[int, ...] = ()
    has_header: bool = False  # under a header that is not a qualifier's, a bare NOT may mean "not changed"
    one_taxon: bool = False
    lists_ancestors: bool = False

    def shifted(self, count: int) -> Layout:
        """The same columns, behind `count` columns of row names."""
        single = "gene namespace symbol gene_name synonyms taxon negated evidence references least_width"
        moved: dict[str, Any] = {}
        for name in single.split():
            if (index := getattr(self, name)) is not None:
                moved[name] = index + count
        for name in ("terms", "xrefs", "qualifiers", "parents"):
            moved[name] = tuple(index + count for index in getattr(self, name))
        return replace(self, **moved)


class Found(NamedTuple):
    layout: Layout
    last_heading_line: int
    notes: list[str]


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
    parents=(7,),
    least_width=7,
)
GPI_1_1 = Layout(
    "GPI",
    gene=0,
    terms=(),
    symbol=1,
    gene_name=2,
    synonyms=3,
    taxon=5,
    xrefs=(7,),
    parents=(6,),
    least_width=6,
)
GPI_2 = replace(GPI_1_1, prefixed_ids=True, xrefs=(9,), parents=(7, 6))

GENE_INFO = Layout(
    "gene_info",
    taxon=0,
    gene=1,
    terms=(),
    symbol=2,
    synonyms=4,
    xrefs=(3, 5),
    gene_name=8,
    least_width=9,
    fixed_namespace="NCBIGene",
    missing=("-",),
)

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

SGD_SLIM = Layout("SGD's slim mapping", gene=0, symbol=1, xrefs=(2,), terms=(5,), least_width=5)

# A row's third cell is `name|0006281|PubMed id|evidence`.
FUNANNOTATE = Layout("funannotate", gene=0, terms=(2,), least_width=3, bare_terms=True, fixed_evidence="IEA")

# Its rows hold descriptions, gene names and EC numbers too. GO.out is an ordinary table.
PANNZER_ANNO = Layout(
    "PANNZER2", gene=0, terms=(4,), score=3, kinds=(1, "^(BP|MF|CC)_"), bare_terms=True, fixed_evidence="IEA"
)

BINGO = Layout("BiNGO", gene=0, terms=(1,), least_width=2, bare_terms=True, separator=b"=")

CAFA = Layout(
    "CAFA",
    gene=0,
    terms=(1,),
    score=2,
    least_width=3,
    fixed_evidence="IEA",
    directives=r"^(AUTHOR|MODEL|KEYWORDS|ACCURACY|END)( |$)",
)

GMT = Layout("GMT", gene=2, terms=(0, 1), least_width=2, between_genes="\t", genes_run_on=True)

# It has a reader of its own.
GFF3 = Layout("GFF3", gene=8, terms=(8,), least_width=9)

DICT = Layout("table", gene=0, terms=(1,), missing=("-", "#N/A"))
