"""What the JSON API takes and gives."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

Aspect = Literal["BP", "MF", "CC", "all"]
Short = Annotated[str, Field(max_length=200)]
DATASET_HELP = "One of /api/datasets. Optional while there is only one."


class File(BaseModel):
    """An uploaded file: text, CSV, TSV or xlsx."""

    model_config = ConfigDict(extra="forbid")

    name: Short = Field(description="What messages call it.")
    base64: Base64Bytes = Field(description="Its content.")


class NamedCategories(BaseModel):
    """Categories that the server has."""

    model_config = ConfigDict(extra="forbid")

    name: Short = Field(description="One of the categories of /api/datasets.")


class OwnCategories(BaseModel):
    """Categories defined by their terms."""

    model_config = ConfigDict(extra="forbid")

    terms: dict[Short, list[Short]] = Field(description="Each category's name, with its GO ids.")


class ReportRequest(BaseModel):
    """A gene list, and how to analyse it."""

    model_config = ConfigDict(extra="forbid")

    genes: str | list[str] | File = Field(description="Pasted text, names or a file. Text is never a path.")
    column: Short | None = Field(None, description="The header or number of the column that holds the genes.")
    background: str | list[str] | File | None = Field(None, description="Default: all annotated genes.")
    categories: NamedCategories | OwnCategories | File | None = Field(
        None, description="Default: the built-in set that fits the aspect."
    )
    dataset: Short | None = Field(None, description=DATASET_HELP)
    aspect: Aspect = "BP"
    exclude_evidence: list[Short] = Field(
        [], description="Evidence codes or groups to leave out, besides ND."
    )
    k: int | None = Field(None, ge=1, le=200, description="How many clusters. Default: √(n/2), from 2 to 20.")
    title: Short = "Gene list report"


class Answer(BaseModel):
    notices: list[str] = Field([], description="Remarks on how this request was understood.")


class Report(Answer):
    """The file that `gokin report` writes."""

    html: str


class DatasetInfo(BaseModel):
    name: str
    date: str | None


class Catalogue(BaseModel):
    """What the current release holds."""

    ontology: str | None = Field(description="GO's release.")
    datasets: list[DatasetInfo]
    categories: list[str] = Field(description="The built-in sets, and the ontology's slims.")


class Relative(BaseModel):
    term: str
    name: str


class Term(Relative):
    aspect: str
    definition: str | None
    synonyms: list[str]
    obsolete: bool
    replaced_by: list[str]


class Matches(Answer):
    total: int
    terms: list[Term] = Field(description="The best 100.")


class Annotation(Relative):
    id: str
    symbol: str
    aspect: str
    evidence: str


class TermPage(Answer):
    """A term with its neighbours in the graph. An obsolete term has none."""

    term: Term
    parents: list[Relative] = []
    children: list[Relative] = []
    annotations: list[Annotation] = Field([], description="One for each gene at or below the term.")


class Gene(BaseModel):
    id: str
    symbol: str
    matched_by: str
    status: str


class Neighbour(BaseModel):
    neighbour: str
    neighbour_symbol: str
    score: float = Field(description="Lin similarity, by best-match average.")


class GenePage(Answer):
    """A gene with its terms, and the genes most like it."""

    gene: Gene
    annotations: list[Annotation]
    neighbours: list[Neighbour]


class Problem(BaseModel):
    """Why a request failed."""

    field: str | None = Field(description="The field or parameter at fault, if it was one.")
    message: str
