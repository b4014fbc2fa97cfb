"""A database's methods that ask the graph."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from gokin.api import answers
from gokin.notices import log
from gokin.options.dataset import RelationOptions, ReleaseOptions
from gokin.options.questions import CommonOptions, CypherOptions, RelativeOptions
from gokin.options.records import keywords
from gokin.queries import terms
from gokin.queries.terms import Questions, Row
from gokin.store.reader import Store
from gokin.vocabulary import parse_relations

if TYPE_CHECKING:
    import pandas as pd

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

        def fetch(reader: Questions) -> "pd.DataFrame":
            rows = terms.find(reader, id_or_text)
            near = "" if rows else terms.near_words(reader, id_or_text)
            if not rows:
                advice = f" Did you mean {near!r}?" if near else ""
                log.info("No term's name or synonym holds %r.%s", id_or_text, advice)
            reasons = self._reasons(reader) if any(row["obsolete"] for row in rows) else {}
            rows = [row | reasons.get(row["term"], {"comment": "", "consider": []}) for row in rows]
            columns = [*terms.GRAPH_COLUMNS, "comment", "consider"]
            return answers.frame(rows, columns, reader.release, (), **({"near": near} if near else {}))

        return self._ask(options.at, fetch)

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
        return self._relatives("ancestors", term, options)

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
        return self._relatives("descendants", term, options)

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
        followed, disjunctive = parse_relations(edges.relations), options.disjunctive

        def fetch(reader: Questions) -> "pd.DataFrame":
            pair = [terms.live_id(reader, a), terms.live_id(reader, b)]
            rows = terms.common_ancestors(reader, pair[0], pair[1], followed, disjunctive=disjunctive)
            columns = ["term", "name", "distance_a", "distance_b"]
            return answers.frame(
                rows,
                columns,
                reader.release,
                (),
                terms=pair,
                relations=list(followed),
                disjunctive=disjunctive,
            )

        return self._ask(None, fetch)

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
        return answers.cypher(self.store, query, params or {}, options.write)

    def _ask(self, at: str | int | None, fetch: Callable[[Questions], "pd.DataFrame"]) -> "pd.DataFrame":
        from gokin.store.kept_reader import read_current, read_release
        from gokin.store.releases.reading import ReleaseReader

        if at is None:
            return read_current(self.store, fetch)
        return read_release(self.store, ReleaseReader(self.store).release(at), fetch, ())

    def _relatives(self, direction: str, term: str, options: RelativeOptions) -> "pd.DataFrame":
        followed = parse_relations(options.relations)

        def fetch(reader: Questions) -> "pd.DataFrame":
            start = terms.live_id(reader, term)
            rows = [
                row for row in terms.relatives(reader, direction, start, followed) if row["term"] != start
            ]
            return answers.frame(
                rows, ["term", "name", "distance"], reader.release, (), term=start, relations=list(followed)
            )

        return self._ask(options.at, fetch)

    def _reasons(self, reader: Questions) -> dict[str, Row]:
        from gokin.store.kept_reader import obsolete_remarks

        return obsolete_remarks(self.store, reader.release)
