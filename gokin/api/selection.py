"""From what a user gave to numbered genes or terms, with an account of every name."""

from collections.abc import Iterable, Set
from itertools import chain
from typing import Any

from gokin.analytics.arrays import Sets
from gokin.analytics.matched_names import Selection
from gokin.api.wrong_dataset import misfit
from gokin.errors import InputError, a_few
from gokin.loader.lists.items import as_text, name_rows, read_names
from gokin.loader.tables.terms import term_in
from gokin.notices import log
from gokin.output.name_accounts import announce, case_note
from gokin.store.views.view import DatasetView

type Aspects = tuple[str, ...] | None  # by default the view's


def select_genes(
    view: DatasetView,
    items: Any,
    what: str = "Genes",
    aspects: Aspects = None,
    *,
    also_known: Set[str] = frozenset(),
    must_fit: bool = True,
) -> Selection:
    """A list that does not belong to the dataset is an error or, without `must_fit`, a warning.

    `also_known` are the names in a file of gene sets. With those, a gene needs no GO term.
    """
    named = name_rows(view.resolver, items, "gene", also_known)
    names = named.different(what)
    found = view.resolver.resolve(names)
    if (wrong := misfit(view, names, found, what, also_known)) and must_fit:
        raise wrong
    annotated = None if also_known else view.annotated(aspects)
    selection = Selection.of_genes(view.dataset, names, found, annotated, also_known)
    selection.settings.update(named.table.settings)
    announce(selection, len(named.filled), what, aspects or view.aspects)
    if wrong:
        log.warning("%s", wrong)
    elif note := case_note(selection, view.snapshot.name):
        selection.settings[f"{named.table.prefix}letter_case"] = note
        log.warning("%s: %s", what, note)
    return selection


def select_lists(
    view: DatasetView,
    lists: Iterable[Any],
    what: str = "Genes",
    also_known: Set[str] = frozenset(),
    aspects: Aspects = None,
) -> tuple[Selection, Sets]:
    """Match many lists at once, with one notice. Each comes back as its different places in the selection."""
    read = (one if isinstance(one, list) else read_names(view.resolver, one, "gene") for one in lists)
    each = list(map(dict.fromkeys, read))
    typed = list(dict.fromkeys(chain.from_iterable(each)))
    selection = select_genes(view, typed, what, aspects, also_known=also_known)
    return selection, Sets.of_names(each, {name: selection.places[as_text(name)] for name in typed})


def genes_or_all(view: DatasetView, items: Any, what: str = "Genes", aspects: Aspects = None) -> Selection:
    """None stands for every gene that has a term."""
    if items is not None:
        return select_genes(view, items, what, aspects)
    where = f"{view.snapshot.name} that have a term in {' or '.join(aspects or view.aspects)}"
    if not len(genes := view.population(aspects)):
        raise InputError(f"under these filters there are no genes of {where}")
    log.info(f"{what}: the {len(genes):,} of {len(view.dataset.ids):,} genes of {where}.")
    return Selection.of_ids(view.dataset, genes)


def select_terms(view: DatasetView, items: Any, what: str = "Terms") -> Selection:
    named, ontology = name_rows(view.resolver, items, "term"), view.ontology
    names = named.different(what)
    ids = [name if name in ontology.numbers else term_in(name) or "" for name in names]
    selection = Selection.of_terms(ontology, names, ids)
    if not selection.ways:
        raise InputError(
            f"{what}: nothing matches in the ontology (unknown: {a_few(names)}). "
            f"Its names are like {a_few(ontology.ids, 3)}"
        )
    selection.settings.update(named.table.settings)
    announce(selection, len(named.filled), what, ())
    return selection


def select(view: DatasetView, items: Any) -> Selection:
    """Genes, or terms if the list is one of GO ids."""
    named = name_rows(view.resolver, items, None)
    return (select_terms if named.kind == "term" else select_genes)(view, named)
