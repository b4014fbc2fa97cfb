"""A database's method that compares an enrichment between releases."""

from gokin.store.reader import Store


class ComparisonMethods:
    store: Store
