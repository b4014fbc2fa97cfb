"""From a request's fields to the API's arguments. A lone string would be a path, so none gets through."""

import gokin
from gokin.errors import InputError, NothingLoadedError, blaming, choose
from gokin.limits import MB
from gokin.options.dataset import DatasetOptions
from gokin.web.fields import as_field, options_given
from gokin.web.problems import NOTHING_LOADED
from gokin.web.requests import Categories, File, Listed, NamedCategories, OfDataset, OwnCategories

MOST_NAMES = 100_000
MOST_CATEGORIES, MOST_CATEGORY_TERMS = 500, 10_000
UNPACKED_BYTES = 48 * MB


def open_dataset(db: gokin.Database, asked: OfDataset) -> gokin.Dataset:
    """Opened afresh for each request, and so on the current release unless it names another."""
    if not db.datasets():
        raise NothingLoadedError(NOTHING_LOADED)
    with blaming("dataset"):
        return db.dataset(asked.dataset, **options_given(asked, DatasetOptions))


def upload(file: File) -> gokin.Upload:
    return gokin.Upload(file.name or "uploaded file", file.base64, UNPACKED_BYTES)


def items(given: Listed, name: str) -> list[str] | gokin.Upload:
    """The list or table of the field with this name, still unread."""
    if not isinstance(given, list):
        return as_upload(given, name)
    if len(given) > MOST_NAMES:
        cause = f"there are {len(given):,} names, and this server takes at most {MOST_NAMES:,}"
        raise InputError(cause, option=name)
    return given


def optional_items(given: Listed | None, name: str) -> list[str] | gokin.Upload | None:
    return None if given is None else items(given, name)


def as_upload(given: str | File, name: str) -> gokin.Upload:
    if isinstance(given, File):
        return upload(given)
    if not given.strip():
        raise InputError(f"{as_field(name)} is needed", option=name)
    return gokin.Upload("pasted text", given.encode(errors="replace"), UNPACKED_BYTES)


def read_categories(dataset: gokin.Dataset, given: Categories) -> gokin.Categorizer:
    with blaming("categories"):
        if isinstance(given, NamedCategories):
            return dataset.categorizer(choose("categories", given.name, dataset.category_names()))
        if isinstance(given, OwnCategories) and not (given.terms and all(map(str.strip, given.terms))):
            raise InputError("define at least one category, and give each a name")
        categorizer = dataset.categorizer(upload(given) if isinstance(given, File) else given.terms)
        listed = categorizer.terms()
        if len(listed) > MOST_CATEGORY_TERMS or listed["category"].nunique() > MOST_CATEGORIES:
            raise InputError(
                f"this server takes at most {MOST_CATEGORIES} categories, of {MOST_CATEGORY_TERMS:,} terms"
            )
        return categorizer
