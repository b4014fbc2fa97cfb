"""Which releases the database keeps, and which of them an answer was made from."""

from collections.abc import Mapping
from typing import Any

import gokin
from gokin.vocabulary import words
from gokin.web.answers import Basis, DatasetInfo, Release, records


def kept_releases(db: gokin.Database) -> list[Release]:
    """Newest first."""
    releases: dict[int, Release] = {}
    for row in records(db.history()):
        if not row["kept"]:
            continue
        if row["kind"] == "ontology":
            releases[row["release"]] = Release(
                release=row["release"],
                ontology=row["version"],
                go_release=row["published"] or None,
                pins=words(row["pins"]),
                datasets=[],
            )
        else:
            releases[row["release"]].datasets.append(DatasetInfo(name=row["name"], date=row["version"]))
    return list(releases.values())


def basis_of(attrs: Mapping[Any, Any]) -> Basis:
    """From the `attrs` of a dataset or a result."""
    return Basis.model_validate({**attrs, "edited": "edits" in attrs})
