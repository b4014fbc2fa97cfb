"""The readers of lists and groups, on a made-up dataset that knows some names."""

from types import SimpleNamespace

import numpy as np

from gokin.analytics.resolver import Resolved
from gokin.loader.lists import grouped, items
from gokin.loader.lists.pairs import read_pair_table
from gokin.options.tables import Column


def knowing(known):
    """Stands in for a dataset in which each name that `known` accepts is a gene of its own."""
    names = []

    def resolve(typed):
        names.extend(name for name in set(typed) - set(names) if known(name))
        return Resolved(np.array([names.index(name) if name in names else -1 for name in typed]), [], {})

    def knows(name):
        return name if known(name) else ""

    return SimpleNamespace(knows=knows, resolve=resolve, identity=names.__getitem__)


def read_list(source, *, known, column=None, sheet=None):
    return items.read_names(knowing(known), Column(source, column, sheet), "gene")


def read_groups(source, *, known, group_column=None):
    return grouped.read_grouping(knowing(known), source, group_column)[1]


def read_pairs(source, *, known):
    pairs = read_pair_table(source, known=known)
    return pairs.first, pairs.second
