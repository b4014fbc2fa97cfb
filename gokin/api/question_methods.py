"""A database's methods that ask the graph."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gokin.api import answers
from gokin.store.reader import Store

if TYPE_CHECKING:
    import pandas as pd


from gokin.options.records import Words


class QuestionMethods:
    store: Store

    def term(self, id_or_text: str) -> "pd.DataFrame":
        """The term with a GO id, or those whose name or a synonym holds all the words, best first."""
        return answers.term(self.store, id_or_text)

    def ancestors(self, term: str, *, relations: Words | None = None) -> "pd.DataFrame":
        """The terms above a term, nearest first, with the least number of steps to each."""
        return answers.relatives(self.store, "ancestors", term, relations)

    def descendants(self, term: str, *, relations: Words | None = None) -> "pd.DataFrame":
        """The terms below a term, nearest first, with the least number of steps to each."""
        return answers.relatives(self.store, "descendants", term, relations)

    def common(
        self, a: str, b: str, disjunctive: bool = False, *, relations: Words | None = None
    ) -> "pd.DataFrame":
        """The common ancestors of two terms, nearest first. Here a term counts among its own ancestors.

        `disjunctive` drops those for which one other term lies on every path from both terms.
        """
        return answers.common(self.store, a, b, disjunctive, relations)

    def cypher(
        self, query: str, params: Mapping[str, Any] | None = None, write: bool = False
    ) -> "pd.DataFrame":
        """Run a Cypher query, which may change the graph only with `write`."""
        return answers.cypher(self.store, query, params or {}, write)
