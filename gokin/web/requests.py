"""What the JSON API takes."""

from typing import Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from gokin.options.dataset import DatasetOptions
from gokin.options.report import ReportOptions
from gokin.options.similarity import PrioritizeOptions
from gokin.options.studies import StudyOptions
from gokin.options.tables import BackgroundTableOptions, OtherTableOptions, TableOptions
from gokin.options.themes import SummaryOptions
from gokin.web.fields import Short, with_options

_TABLE = with_options(TableOptions, "column", "sheet")
_STUDY = with_options(
    StudyOptions,
    *("p_column", "effect_column", "group_column", "groups"),
    *("hit_p", "adjust", "min_effect", "top_genes", "markers", "table"),
)
_ASPECT = with_options(DatasetOptions, "aspect")
_FILTERS = with_options(DatasetOptions, "exclude_evidence", "exclude_qualifiers", "min_matched")
_TERM_TABLE = with_options(SummaryOptions, "genes_column", "max_p")
_FORMS = "Pasted text, names or a file. Text is never a path."


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class File(_Strict):
    """An uploaded file: text, CSV, TSV or a workbook. It may be gzipped."""

    name: Short = Field(description="What messages call it.")
    base64: Base64Bytes = Field(description="Its content.")


Listed = str | list[str] | File


class NamedCategories(_Strict):
    """Categories that the server has."""

    name: Short = Field(description="One of the categories of /api/datasets.")


class OwnCategories(_Strict):
    """Categories defined by their terms."""

    terms: dict[Short, list[Short]] = Field(description="Each category's name, with its GO ids.")


Categories = NamedCategories | OwnCategories | File


@with_options(DatasetOptions, "at")
class OfRelease(BaseModel):
    """The release to answer from."""

    @property
    def release(self) -> str | int | None:
        return vars(self)["at"]


class OfDataset(OfRelease):
    dataset: Short | None = Field(
        default=None, description="One of /api/datasets. Optional while there is only one."
    )


class TermsQuery(OfRelease):
    q: Short = Field(min_length=1, description="A GO id, or words from a term's name or synonym.")


class TermQuery(OfDataset):
    id: Short = Field(min_length=1, description="A GO id.")


@_ASPECT
class GeneQuery(OfDataset):
    name: Short = Field(min_length=1, description="A gene's symbol, id or synonym.")


@_ASPECT
class LookupQuery(OfDataset):
    q: Short = Field(min_length=1, description="A gene, a GO id, or words from a term's name.")


@_ASPECT
class GraphQuery(OfDataset):
    of: Short = Field(min_length=1, description="A GO id, or a gene.")


@_FILTERS
@_ASPECT
@with_options(BackgroundTableOptions, "background_column", "background_sheet")
@_STUDY
@_TABLE
class StudyRequest(OfDataset, _Strict):
    """All that decides a table's lists and their background."""

    background: Listed | None = Field(default=None, description="Default: a study's own genes, or else all.")
    sets: File | None = Field(
        default=None, description="A GMT file, whose sets are tested in place of GO terms."
    )


@with_options(ReportOptions, "title", "k", "rank_column")
class ReportRequest(StudyRequest):
    """A gene list or a study's table, and how to analyse it."""

    genes: Listed = Field(description=_FORMS)
    categories: Categories | None = Field(
        default=None, description="Default: the built-in set that fits the aspect."
    )


@_FILTERS
@_ASPECT
@with_options(PrioritizeOptions, "top")
@with_options(OtherTableOptions, "other_column", "other_sheet")
@_STUDY
@_TABLE
class PrioritizeRequest(OfDataset, _Strict):
    """Known genes, and the genes to rank by them."""

    seeds: Listed = Field(description=_FORMS)
    candidates: Listed | None = Field(default=None, description="Default: all genes.")


@with_options(SummaryOptions, "p_column", "group_column", "reduce_above")
@_TERM_TABLE
@_TABLE
class SummarizeRequest(OfDataset, _Strict):
    """Another tool's table of GO ids and p-values."""

    terms: Listed = Field(description=_FORMS)


@_TERM_TABLE
class PreviewRequest(StudyRequest):
    """A table, and how to read it."""

    source: str | File = Field(description="Pasted text or a file.")
    kind: Literal["study", "genes", "terms"] = Field(
        "study", description="The genes of a report, any other list of genes, or the terms to summarize."
    )


class CategoriesRequest(OfDataset, _Strict):
    """Categories to read."""

    categories: Categories
