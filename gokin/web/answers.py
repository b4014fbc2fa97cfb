"""What the JSON API gives."""

from typing import Any, Literal

import pandas as pd
from pydantic import BaseModel, Field


def records(table: pd.DataFrame) -> Any:
    """A table's rows, with None for a missing value."""
    return table.astype(object).where(table.notna(), None).to_dict("records")


class Problem(BaseModel):
    """Why a request failed. Every failure has this shape."""

    field: str | None = Field(description="The field or parameter at fault, if it was one.")
    message: str
    datasets: list[str] = Field(default=[], description="Other datasets that the names fit better.")


class ReleaseName(BaseModel):
    release: int = Field(description="Its number in this database, which `at` takes.")
    ontology: str | None = Field(description="The ontology's date.")
    go_release: str | None = Field(
        default=None, description="The date of the release that GO published, if known."
    )


class Basis(ReleaseName):
    """What an answer was made from. The header Gokin-Basis has it too."""

    edited: bool = Field(description="Whether someone changed that data by hand.")
    dataset: str | None = None
    dataset_date: str | None = None


class Answer(BaseModel):
    basis: Basis
    notices: list[str] = Field(default=[], description="Remarks on how this request was understood.")
    warnings: list[str] = Field(default=[], description="The notices that may change how to read the answer.")


class DatasetInfo(BaseModel):
    name: str
    date: str | None


class Release(ReleaseName):
    pins: list[str] = Field(description="Its pinned names, which `at` also takes.")
    datasets: list[DatasetInfo]


class Catalogue(Release):
    """What the current release holds, and which releases are kept."""

    categories: list[str] = Field(description="The built-in sets, and the ontology's slims.")
    releases: list[Release] = Field(description="Newest first.")


class Report(Answer):
    """The file that `gokin report` writes."""

    html: str


class RankedGene(BaseModel):
    rank: int | None
    gene: str
    symbol: str
    id: str
    score: float | None
    terms: str = Field(description="The terms that count most, with | between them.")
    term_names: str
    status: str


class Ranking(Answer):
    """The rows of `gokin prioritize`, best first."""

    genes: list[RankedGene]
    settings: dict[Any, Any] = Field(description="Among them `auc`, `auc_by_term_count` and `misfit_seeds`.")


class Summary(Answer):
    """The rows of `gokin summarize`, the best theme's first."""

    terms: list[dict[str, Any]] = Field(description="With `term`, `name` and `representative`, among others.")
    picture: str | None = Field(description="The tree map of the themes, as SVG.")
    settings: dict[Any, Any]


class TableColumn(BaseModel):
    name: str
    value: str = Field(description="What chooses it in a field such as `column`.")
    roles: list[str] = Field(description="The fields that it was taken for, such as `p_column`.")


class Preview(Answer):
    """How a table would be read."""

    summary: str = Field(description="What a study's table was taken for, with its hits and background.")
    sheets: list[str]
    sheet: str | None
    columns: list[TableColumn]
    rows: list[list[str]] = Field(description="The first few.")
    total: int = Field(description="How many rows there are.")
    problem: Problem | None = Field(
        default=None, description="What must be settled before it can be analysed."
    )


class Relative(BaseModel):
    term: str
    name: str


class CategoryTerm(Relative):
    category: str


class CategoryTerms(Answer):
    terms: list[CategoryTerm]


class Term(Relative):
    aspect: str
    definition: str | None
    synonyms: list[str]
    obsolete: bool
    replaced_by: list[str]
    comment: str = Field(description="Why GO made it obsolete.")
    consider: list[str] = Field(description="The terms that GO suggests in its place.")


class FoundTerms(BaseModel):
    total: int
    terms: list[Term] = Field(description="The best 100.")
    near: str | None = Field(
        default=None, description="The words that were searched for, if a typo was corrected."
    )


class Matches(FoundTerms, Answer):
    """Terms that match some words."""


class Annotation(Relative):
    id: str
    symbol: str
    aspect: str
    evidence: str
    qualifier: str = Field(description="How the gene relates to the term, such as colocalizes_with.")


class TermFacts(BaseModel):
    term: Term
    parents: list[Relative] = []
    children: list[Relative] = []
    annotations: list[Annotation] = Field(default=[], description="One for each gene at or below the term.")
    replacements: list[Relative] = []
    consider: list[Relative] = []


class TermPage(TermFacts, Answer):
    """A term with its neighbours in the graph. An obsolete term has replacements or suggestions instead."""


class Gene(BaseModel):
    id: str
    symbol: str
    matched_by: str
    status: str
    products: list[str] = Field(description="The ids of its other products, which have their own terms.")


class Neighbour(BaseModel):
    neighbour: str
    neighbour_symbol: str
    score: float = Field(description="Lin similarity, by best-match average.")


class GeneFacts(BaseModel):
    gene: Gene
    annotations: list[Annotation]
    negated: list[Annotation] = Field(description="Terms that it is known not to have.")
    obsolete: list[Annotation] = Field(description="Annotations to obsolete terms, which no analysis uses.")
    neighbours: list[Neighbour]


class GenePage(GeneFacts, Answer):
    """A gene with its terms, and the genes most like it."""


class Candidate(BaseModel):
    id: str
    symbol: str
    status: Literal["ambiguous", "near"] = Field(description="Whether it has that name, or one like it.")


class Lookup(Answer):
    """A term, or else whatever gene and terms some words mean."""

    term: TermFacts | None = None
    gene: GeneFacts | None = None
    candidates: list[Candidate] = Field(default=[], description="The genes that the words may mean.")
    matches: FoundTerms | None = None
