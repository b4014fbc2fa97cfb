"""Where an annotation format keeps each fact."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    """Columns count from 0, and None means that the format does not say."""

    name: str
    gene: int
    # A row's GO ids. Strict formats have one in one column; maps have any number in each.
    terms: tuple[int, ...]
    one_term: bool = False
    least_width: int = 1
    namespace: int | None = None
    symbol: int | None = None
    gene_name: int | None = None
    synonyms: int | None = None
    xrefs: tuple[int, ...] = ()
    taxon: int | None = None
    qualifiers: tuple[int, ...] = ()
    evidence: int | None = None
    references: int | None = None

    fixed_namespace: str = ""
    prefixed_ids: bool = False  # the gene column holds namespace:id
    reference_prefix: str = ""
    spaced_synonyms: bool = False
    dash_is_empty: bool = False
    one_taxon: bool = False
    lists_ancestors: bool = False
    # Says what an ECO id or a relation's id stands for.
    translate: Callable[[str], str] | None = None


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
