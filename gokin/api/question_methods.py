"""A database's methods that ask the graph."""

from collections.abc import Mapping
from typing import Any

lazy import pandas as pd

from gokin.options.dataset import RelationOptions, ReleaseOptions
from gokin.options.questions import CommonOptions, CypherOptions, RelativeOptions
from gokin.options.records import keywords
from gokin.store.answers import frames
from gokin.store.reader import Store
from gokin.vocabulary import parse_relations
lazy from gokin.store.answers.terms import common_ancestors, found_terms, relatives

_READ_ONLY = CypherOptions()


class QuestionMethods:
    store: Store

    @keywords
    def term(self, id_or_text: str, *, options: ReleaseOptions) -> "pd.DataFrame":
        """Show a term, or search names and synonyms.

        Parameters
        ----------
        id_or_text
            A GO id, or words that a term's name or one of its synonyms must all hold.

        Returns
        -------
        A row a term, best first. An obsolete term has GO's reason in `comment`, and the terms that GO
        suggests in `consider`. If a typo left the table empty, `attrs["near"]` has words that do match.

        Examples
        --------
        >>> db.term("DNA repair")["term"][0]
        'GO:0006281'
        >>> db.term("DNA repiar").attrs["near"]
        'dna repair'
        """
        return found_terms(self.store, id_or_text, options.at)

    @keywords
    def ancestors(self, term: str, *, options: RelativeOptions) -> "pd.DataFrame":
        """List the terms above a term.

        Parameters
        ----------
        term
            A GO id.

        Returns
        -------
        A row a term, nearest first. `distance` is the least number of steps to it.

        Examples
        --------
        >>> "DNA metabolic process" in db.ancestors("GO:0006281")["name"].tolist()
        True
        """
        return relatives(self.store, "ancestors", term, options)

    @keywords
    def descendants(self, term: str, *, options: RelativeOptions) -> "pd.DataFrame":
        """List the terms below a term.

        Parameters
        ----------
        term
            A GO id.

        Returns
        -------
        A row a term, nearest first. `distance` is the least number of steps to it.

        Examples
        --------
        >>> "mismatch repair" in db.descendants("GO:0006281")["name"].tolist()
        True
        """
        return relatives(self.store, "descendants", term, options)

    @keywords
    def common(self, a: str, b: str, options: CommonOptions, *, edges: RelationOptions) -> "pd.DataFrame":
        """List the common ancestors of two terms. Here a term counts among its own ancestors.

        Parameters
        ----------
        a, b
            GO ids.

        Returns
        -------
        A row a term, nearest first, with its distance from each of the two.

        Examples
        --------
        >>> db.common("GO:0006298", "GO:0006302")["name"][0]
        'DNA repair'
        """
        return common_ancestors(self.store, a, b, list(parse_relations(edges.relations)), options.disjunctive)

    @keywords
    def cypher(
        self, query: str, params: Mapping[str, Any] | None = None, options: CypherOptions = _READ_ONLY
    ) -> "pd.DataFrame":
        """Run a Cypher query.

        Parameters
        ----------
        query
            One statement.
        params
            The value of each `$name` in it.

        Returns
        -------
        The query's rows. Nodes and relationships come as dicts.

        Examples
        --------
        >>> db.cypher("MATCH (g:Gene {symbol: $symbol}) RETURN g.id AS id", {"symbol": "BRCA1"})["id"][0]
        'P38398'
        """
        return frames.cypher(self.store, query, params or {}, options.write)
