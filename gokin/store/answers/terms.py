"""Terms and their relatives, in the current release or in a kept one."""

from collections.abc import Callable

import pandas as pd

from gokin.notices import log
from gokin.options.questions import RelativeOptions
from gokin.queries import terms
from gokin.queries.terms import Questions
from gokin.store.answers.frames import frame
from gokin.store.kept_reader import obsolete_remarks, read_current, read_release
from gokin.store.reader import Store
from gokin.store.releases.reading import ReleaseReader
from gokin.vocabulary import parse_relations


def _ask(store: Store, at: str | int | None, fetch: Callable[[Questions], pd.DataFrame]) -> pd.DataFrame:
    if at is None:
        return read_current(store, fetch)
    return read_release(store, ReleaseReader(store).release(at), fetch, ())


def found_terms(store: Store, text: str, at: str | int | None) -> pd.DataFrame:
    def fetch(reader: Questions) -> pd.DataFrame:
        rows = terms.find(reader, text)
        near = "" if rows else terms.near_words(reader, text)
        if not rows:
            advice = f" Did you mean {near!r}?" if near else ""
            log.info("No term's name or synonym holds %r.%s", text, advice)
        remarks = obsolete_remarks(store, reader.release) if any(row["obsolete"] for row in rows) else {}
        rows = [row | remarks.get(row["term"], {"comment": "", "consider": []}) for row in rows]
        columns = [*terms.GRAPH_COLUMNS, "comment", "consider"]
        return frame(rows, columns, reader.release, (), **({"near": near} if near else {}))

    return _ask(store, at, fetch)


def relatives(store: Store, direction: str, term: str, options: RelativeOptions) -> pd.DataFrame:
    relations = list(parse_relations(options.relations))

    def fetch(reader: Questions) -> pd.DataFrame:
        start = terms.live_id(reader, term)
        rows = [row for row in terms.relatives(reader, direction, start, relations) if row["term"] != start]
        return frame(rows, ["term", "name", "distance"], reader.release, (), term=start, relations=relations)

    return _ask(store, options.at, fetch)


def common_ancestors(store: Store, a: str, b: str, relations: list[str], disjunctive: bool) -> pd.DataFrame:
    def fetch(reader: Questions) -> pd.DataFrame:
        pair = [terms.live_id(reader, a), terms.live_id(reader, b)]
        rows = terms.common_ancestors(reader, pair[0], pair[1], relations, disjunctive=disjunctive)
        settings = {"terms": pair, "relations": relations, "disjunctive": disjunctive}
        return frame(rows, ["term", "name", "distance_a", "distance_b"], reader.release, (), **settings)

    return _ask(store, None, fetch)
