"""What is loaded now, and what was loaded before."""

from contextlib import suppress
from typing import Any

lazy import pandas as pd

from gokin.store.answers.frames import frame
from gokin.store.kept import kept_in, pins_of
from gokin.store.manifest import ONTOLOGY, Release
from gokin.store.reader import Reader, Store, UnreadableGraphError
from gokin.store.releases.reading import ReleaseReader

_SOURCE_COLUMNS = ["kind", "name", "version", "hash", "source", "published", "edits"]
_COUNTS = ["terms", "obsolete", "genes", "annotations", "negated", "retired"]


def _sources(release: Release) -> list[dict[str, Any]]:
    rows = []
    for part in release.parts:
        record = release.record(part)
        named = (
            ("ontology", "GO", release.ontology.version)
            if part == ONTOLOGY
            else ("dataset", part, release.datasets[part].date)
        )
        row = (
            *named,
            record.hash,
            record.origin.shown,
            record.origin.published,
            release.edits.get(part, ""),
        )
        rows.append(dict(zip(_SOURCE_COLUMNS, row, strict=True)))
    return rows


def status(store: Store) -> pd.DataFrame:
    def fetch(reader: Reader) -> pd.DataFrame:
        release = ReleaseReader(store).held_by(reader)
        rows = _sources(release)
        rows[0].update(reader.rows("count_terms")[0])
        for row in rows[1:]:
            row.update(reader.rows("count_genes", dataset=row["name"])[0])
            for column, kind in (("annotations", "ANNOTATED_WITH"), ("negated", "NOT_ANNOTATED_WITH")):
                row[column] = reader.rows("count_annotations", dataset=row["name"], type=kind)[0][
                    "annotations"
                ]
        columns = [*_SOURCE_COLUMNS[:3], *_COUNTS, *_SOURCE_COLUMNS[3:]]
        found = frame(rows, columns, release, release.datasets, database=store.address, made=release.made)
        return found.astype(dict.fromkeys(_COUNTS, "Int64"))

    return store.read(fetch)


def history(store: Store) -> pd.DataFrame:
    held = None
    with suppress(UnreadableGraphError):  # the manifest alone still tells the past
        held = ReleaseReader(store).release(None)
    state, sizes = store.state(), store.archive_sizes()
    if held and held.number > store.loaded(state.release).number:  # hand edits that are not recorded yet
        state = state.followed_by(held)
    current = store.loaded(state.release)
    kept = {release.number for release in kept_in(state, set(sizes))}

    def keeping(release: Release) -> dict[str, Any]:
        pins = pins_of(release, state)
        space = sum(sizes.get(name, 0) for name in release.files()) if pins else 0
        return {"kept": release.number in kept, "pins": ",".join(pins), "pinned_bytes": space}

    rows = [
        {
            "release": release.number,
            "made": release.made,
            "action": release.action,
            **source,
            **keeping(release),
        }
        for release in state.releases
        for source in _sources(release)
    ]
    return frame(rows, list(rows[0]), current, current.datasets, database=store.address)
