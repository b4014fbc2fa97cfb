"""What every result says of the release that it comes from."""

from collections.abc import Iterable
from typing import Any

from gokin.store.manifest import Release
from gokin.version import __version__


def provenance_of(release: Release, datasets: Iterable[str], published: str = "") -> dict[str, Any]:
    """For a result that rests on the ontology and these datasets. `published` overrides GO's date."""
    published = published or release.ontology.origin.published
    return {
        "gokin": __version__,
        **release.provenance(*datasets),
        **({"go_release": published} if published else {}),
        "ontology": release.ontology.version,
    }
