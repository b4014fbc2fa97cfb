"""Where the GO Consortium publishes the ontology and each species' annotations."""

import os
import re
from datetime import date
from typing import NamedTuple

from gokin.errors import InputError


class Species(NamedTuple):
    code: str
    older_file: str
    taxon: int
    other_names: tuple[str, ...]


SPECIES = {
    "human": Species("HUMAN-uniprot", "goa_human", 9606, ("homo sapiens",)),
    "mouse": Species("MOUSE-mod", "mgi", 10090, ("mus musculus",)),
    "rat": Species("RAT-mod", "rgd", 10116, ("rattus norvegicus",)),
    "zebrafish": Species("DANRE-mod", "zfin", 7955, ("danio rerio",)),
    "fly": Species("DROME-mod", "fb", 7227, ("drosophila melanogaster", "drosophila", "fruit fly")),
    "worm": Species("CAEEL-mod", "wb", 6239, ("caenorhabditis elegans",)),
    "yeast": Species("YEAST-mod", "sgd", 559292, ("saccharomyces cerevisiae", "budding yeast")),
    "pombe": Species("SCHPO-mod", "pombase", 4896, ("schizosaccharomyces pombe", "fission yeast")),
    "arabidopsis": Species("ARATH-mod", "tair", 3702, ("arabidopsis thaliana",)),
    "dictyostelium": Species("DICDI-mod", "dictybase", 44689, ("dictyostelium discoideum",)),
    "ecoli": Species("ECOLI-mod", "ecocyc", 83333, ("escherichia coli",)),
    "chicken": Species("CHICK-uniprot", "goa_chicken", 9031, ("gallus gallus",)),
    "cow": Species("BOVIN-uniprot", "goa_cow", 9913, ("bos taurus", "cattle")),
    "pig": Species("PIG-uniprot", "goa_pig", 9823, ("sus scrofa",)),
}

# Releases from this day on name their annotation files by code.
_CODES_SINCE = date(2026, 6, 1)
_ANY_CODE = re.compile(r"([A-Z0-9]{3,5})-(mod|uniprot)", re.IGNORECASE | re.ASCII)


def sources(species: str, release: str | None) -> tuple[str, str]:
    """Return the URLs of the ontology and of a species' annotations, current or of a dated release.

    `GOKIN_GO_MIRROR` replaces the host. Below it, the current files are at `ontology/go-basic.obo` and
    `annotations/gaf/CODE.gaf.gz`, and each dated release is in a folder `YYYY-MM-DD/`.
    """
    code, older_file = _file_names(species)
    mirror = os.environ.get("GOKIN_GO_MIRROR", "").rstrip("/")
    annotations = f"annotations/gaf/{code}.gaf.gz"
    if release is None:
        if mirror:
            return f"{mirror}/ontology/go-basic.obo", f"{mirror}/{annotations}"
        return (
            "https://purl.obolibrary.org/obo/go/go-basic.obo",
            f"https://current.geneontology.org/{annotations}",
        )
    day = _release_date(release)
    if day < _CODES_SINCE:
        if older_file is None:
            raise InputError(f"releases before June 2026 have no file {code}; give the annotations' URL")
        annotations = f"annotations/{older_file}.gaf.gz"
    folder = f"{mirror or 'https://release.geneontology.org'}/{day}"
    return f"{folder}/ontology/go-basic.obo", f"{folder}/{annotations}"


def _file_names(species: str) -> tuple[str, str | None]:
    for name, known in SPECIES.items():
        genus, epithet = known.other_names[0].split()
        spellings = [name, known.code, known.code.split("-")[0], known.older_file, str(known.taxon)]
        if _folded(species) in map(_folded, [*spellings, *known.other_names, genus[0] + epithet]):
            return known.code, known.older_file
    if match := _ANY_CODE.fullmatch(species.strip()):
        return f"{match[1].upper()}-{match[2].lower()}", None
    raise InputError(
        f"unknown species {species!r}; choose from {', '.join(SPECIES)}, "
        "or give GO's code for its file, such as HUMAN-uniprot"
    )


def _folded(name: str) -> str:
    return re.sub(r"[\s._-]", "", name.lower())


def _release_date(release: str) -> date:
    try:
        return date.fromisoformat(release.strip())
    except ValueError:
        raise InputError(f"the release {release!r} is not a date in the form YYYY-MM-DD") from None
