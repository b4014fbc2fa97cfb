"""From a request's fields to the API's arguments. A lone string would be a path, so none gets through."""

import gokin
from gokin.api.reporting import argument
from gokin.errors import InputError, choose
from gokin.web.models import File, NamedCategories, OwnCategories

MOST_NAMES = 100_000
MOST_CATEGORIES, MOST_CATEGORY_TERMS = 500, 10_000
NOTHING_LOADED = "the database holds no dataset yet; whoever runs this server can add one with `gokin load`"


def open_dataset(
    db: gokin.Database, name: str | None, aspect: str = "BP", exclude_evidence: list[str] | None = None
) -> gokin.Dataset:
    """Opened afresh for each request, and so always on the current release."""
    with argument("dataset"):
        if not (names := db.datasets()):
            raise InputError(NOTHING_LOADED)
        if name is None and len(names) > 1:
            raise InputError(f"choose a dataset: {', '.join(names)}")
        name = names[0] if name is None else name if name in names else choose("dataset", name, names)
    with argument("exclude_evidence"):
        return db.dataset(name, aspect=aspect, exclude_evidence=exclude_evidence or None)


def read_genes(dataset: gokin.Dataset, given: str | list[str] | File, column: str | None = None) -> list[str]:
    if isinstance(given, list):
        names = given
    elif isinstance(given, File):
        names = dataset.read(gokin.Column(_upload(given), column), "gene")
    elif given.strip():
        pasted = gokin.Upload("pasted text", given.encode(errors="replace"))
        names = dataset.read(gokin.Column(pasted, column), "gene")
    else:
        raise InputError("paste some genes, or choose a file")
    if len(names) > MOST_NAMES:
        raise InputError(f"there are {len(names):,} names, and this server takes at most {MOST_NAMES:,}")
    return names


def read_categories(
    dataset: gokin.Dataset, given: NamedCategories | OwnCategories | File
) -> gokin.Categorizer:
    if isinstance(given, NamedCategories):
        return dataset.categorizer(choose("categories", given.name, dataset.category_names()))
    if isinstance(given, OwnCategories) and not (given.terms and all(map(str.strip, given.terms))):
        raise InputError("define at least one category, and give each a name")
    categorizer = dataset.categorizer(_upload(given) if isinstance(given, File) else given.terms)
    listed = categorizer.terms()
    if len(listed) > MOST_CATEGORY_TERMS or listed["category"].nunique() > MOST_CATEGORIES:
        raise InputError(
            f"this server takes at most {MOST_CATEGORIES} categories, of {MOST_CATEGORY_TERMS:,} terms"
        )
    return categorizer


def _upload(file: File) -> gokin.Upload:
    return gokin.Upload(file.name or "uploaded file", file.base64)
