"""The options of load and refresh."""

import re
from typing import Any

from gokin.errors import InputError
from gokin.options.records import Options, option
from gokin.options.tables import TableOptions, TermColumn
from gokin.sources import Source
from gokin.spelling import spelled

_DATASET_NAME = re.compile(r"\w[\w.+-]{0,99}")


class Force(Options):
    force: bool = option(False, "Go ahead even if over a fifth of a dataset is lost.")


class _LoadSources(Options):
    ontology: Source | None = option(None, "An OBO file. Only the first load needs one.", metavar="FILE|URL")
    dataset: str | None = option(
        None, "The dataset to add or replace. Default: the only one, or the file's name."
    )
    species: str | None = option(None, "Download from GO's site: human, mouse, fly, yeast, …")
    release: str | None = option(None, "A species' dated release, and not the current one.", metavar="DATE")
    taxon: int | None = option(None, "Keep only this NCBI taxon.")
    ids: Any = option(
        None, "A table of symbols and further ids. Alone, it adds to a loaded dataset.", metavar="FILE|URL"
    )
    gpi: Source | None = option(None, "The GPI file of a GPAD file.", metavar="FILE|URL")
    min_score: float | None = option(None, "Keep only predictions with at least this score.")


class LoadOptions(Force, TermColumn, TableOptions, _LoadSources):
    def check(self) -> None:
        if self.species is None and self.release is not None:
            raise InputError(f"{spelled('release')} goes with {spelled('species')}", option="release")
        if self.dataset is not None and not _DATASET_NAME.fullmatch(self.dataset):
            cause = f"{self.dataset!r} cannot name a dataset; use up to 100 letters, digits and _ . + -"
            raise InputError(cause, option="dataset")


class RefreshOptions(Force):
    dry_run: bool = option(False, "Report the changes, and write nothing.")
    skip_missing: bool = option(False, "Keep what is stored for a source file that is gone.")
    repair: bool = option(False, "Also undo changes made by hand to gokin's own data.")
