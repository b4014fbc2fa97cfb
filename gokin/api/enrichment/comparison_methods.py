"""A database's method that compares an enrichment between releases."""

from typing import Any

lazy import pandas as pd

from gokin.errors import InputError
from gokin.options.comparison import ComparedReleases, DiffOptions
from gokin.options.dataset import DatasetName, DatasetOptions, ViewOptions
from gokin.options.records import keywords
from gokin.options.studies import StudyOptions
from gokin.options.tables import BackgroundTableOptions, Items, TableOptions
from gokin.spelling import spelled
from gokin.store.reader import Store
lazy from gokin.api.enrichment.term_test import compare
lazy from gokin.store.views.settings import open_view


class ComparisonMethods:
    store: Store

    @keywords
    def diff(
        self,
        items: Any,
        releases: ComparedReleases,
        *,
        background: "Items | None" = None,
        how: DiffOptions,
        reading: StudyOptions,
        names: TableOptions,
        background_table: BackgroundTableOptions,
        which: DatasetName,
        data: ViewOptions,
    ) -> "pd.DataFrame":
        """Run one enrichment on two releases, and say what changed and why.

        Parameters
        ----------
        items, background
            A list, several lists or a study's table, and its background, as for `Dataset.enrich`.

        Returns
        -------
        DataFrame
            Each term that is significant in either release, as gained, lost or kept, with its `reason`.

        Examples
        --------
        >>> found = db.diff(genes, from_=1)
        >>> set(found["change"]), set(found["reason"])
        ({'kept'}, {'nothing changed'})
        """
        views = []
        for name, at in releases.keywords.items():
            try:
                views.append(open_view(self.store, which.dataset, DatasetOptions(**data.keywords, at=at)))
            except InputError as error:
                if error.option != "at":
                    raise
                raise InputError(f"{spelled(name)}: {error}", option=name) from None
        given = names.of(items), background_table.of(background)
        return compare(views, *given, reading, how).to_frame()
