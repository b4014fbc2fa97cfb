"""Where the GO Consortium publishes the ontology and each species' annotations, and NCBI its gene ids."""

import os
import re
from datetime import date
from typing import NamedTuple

from gokin.errors import GokinError, InputError
from gokin.loader.download import fetch
from gokin.loader.urls import public_url


class Species(NamedTuple):
    code: str
    older_file: str | None = None
    names: str = ""  # the Latin name, then others and taxon numbers, divided by commas
    gene_info: str | None = None  # NCBI's file


_MAMMALS, _VERTEBRATES = "Mammalia", "Non-mammalian_vertebrates"
SPECIES = {
    "human": Species("HUMAN-uniprot", "goa_human", "homo sapiens,9606", f"{_MAMMALS}/Homo_sapiens"),
    "mouse": Species("MOUSE-mod", "mgi", "mus musculus,10090", f"{_MAMMALS}/Mus_musculus"),
    "rat": Species("RAT-mod", "rgd", "rattus norvegicus,10116", f"{_MAMMALS}/Rattus_norvegicus"),
    "zebrafish": Species("DANRE-mod", "zfin", "danio rerio,7955", f"{_VERTEBRATES}/Danio_rerio"),
    "fly": Species(
        "DROME-mod",
        "fb",
        "drosophila melanogaster,drosophila,fruit fly,7227",
        "Invertebrates/Drosophila_melanogaster",
    ),
    "worm": Species("CAEEL-mod", "wb", "caenorhabditis elegans,6239", "Invertebrates/Caenorhabditis_elegans"),
    "yeast": Species(
        "YEAST-mod",
        "sgd",
        "saccharomyces cerevisiae,budding yeast,559292,4932",
        "Fungi/Saccharomyces_cerevisiae",
    ),
    "pombe": Species("SCHPO-mod", "pombase", "schizosaccharomyces pombe,fission yeast,284812,4896"),
    "arabidopsis": Species("ARATH-mod", "tair", "arabidopsis thaliana,3702", "Plants/Arabidopsis_thaliana"),
    "dictyostelium": Species("DICDI-mod", "dictybase", "dictyostelium discoideum,44689"),
    # ECOLI-mod lacks the locus tags, such as b0002, by which studies name genes.
    "ecoli": Species(
        "ECOLI-uniprot",
        "ecocyc",
        "escherichia coli,83333,511145",
        "Archaea_Bacteria/Escherichia_coli_str._K-12_substr._MG1655",
    ),
    "chicken": Species("CHICK-uniprot", "goa_chicken", "gallus gallus,9031", f"{_VERTEBRATES}/Gallus_gallus"),
    "cow": Species("BOVIN-uniprot", "goa_cow", "bos taurus,cattle,9913", f"{_MAMMALS}/Bos_taurus"),
    "pig": Species("PIG-uniprot", "goa_pig", "sus scrofa,9823", f"{_MAMMALS}/Sus_scrofa"),
}

# Releases from this day on name their annotation files by code.
_CODES_SINCE = date(2026, 6, 1)
_ANY_CODE = re.compile(r"([A-Z0-9]{3,5})-(mod|uniprot)", re.IGNORECASE | re.ASCII)
_DAY = r"\d{4}-\d\d-\d\d"
_IN_A_RELEASE = re.compile(
    rf"([^?#]*?(?:/({_DAY}))?)/(?:ontology/go(?:-basic)?\.obo|annotations/(?:gaf/)?[\w-]+\.gaf\.gz)"
)
_CURRENT, _RELEASES = "https://current.geneontology.org", "https://release.geneontology.org"
_NCBI = "https://ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO"


class Published(NamedTuple):
    """The URLs of one species in one release."""

    ontology: str
    annotations: str
    ids: tuple[str, ...]  # GO's GPI file, and NCBI's gene_info if there is one
    advice: str  # for when the ontology or the annotations are not there


def published(species: str, release: str | None) -> Published:
    """Where a species' files are, currently or in a dated release.

    `GOKIN_GO_MIRROR` replaces GO's host, and its folder `gene_info/` replaces NCBI's.
    """
    known = _species(species)
    mirror = os.environ.get("GOKIN_GO_MIRROR", "").rstrip("/")
    gaf, gpi = (f"annotations/{kind}/{known.code}.{kind}.gz" for kind in ("gaf", "gpi"))
    folder, advice = mirror or _CURRENT, ""
    if release is not None:
        releases = mirror or _RELEASES
        listed = f"GO's releases are listed at {public_url(releases)}/"
        day = _release_date(release, listed)
        if day < _CODES_SINCE:
            if known.older_file is None:
                cause = f"releases before June 2026 have no file {known.code}; give the annotations' URL"
                raise InputError(cause, option="release")
            gaf, gpi = (f"annotations/{known.older_file}.{kind}.gz" for kind in ("gaf", "gpi"))
        folder, advice = f"{releases}/{day}", f"{listed}, and their dates are not those of their ontologies. "
    advice += f"The species' files are listed at {public_url(folder)}/{gaf.rpartition('/')[0]}/"
    ids = [f"{folder}/{gpi}"]
    if known.gene_info:
        place = (
            f"{mirror}/gene_info/{known.gene_info.partition('/')[2]}"
            if mirror
            else f"{_NCBI}/{known.gene_info}"
        )
        ids.append(f"{place}.gene_info.gz")
    return Published(f"{folder}/ontology/go-basic.obo", f"{folder}/{gaf}", tuple(ids), advice)


def release_of(url: str) -> str:
    """The date of the GO release that a file belongs to, or "" if its site does not say."""
    place = _IN_A_RELEASE.fullmatch(url)
    if place is None or place[2]:
        return place[2] if place else ""
    try:
        with fetch(f"{place[1]}/metadata/date.txt").open("rb") as file:
            day = re.match(rf"\s*({_DAY})".encode(), file.read(100))
    except GokinError:
        return ""
    return day[1].decode() if day else ""


def _species(species: str) -> Species:
    for name, known in SPECIES.items():
        names = known.names.split(",")
        genus, epithet = names[0].split()
        spellings = [name, known.code, known.code.split("-")[0], known.older_file or "", genus[0] + epithet]
        if _folded(species) in map(_folded, [*spellings, *names]):
            return known
    if match := _ANY_CODE.fullmatch(species.strip()):
        code = f"{match[1].upper()}-{match[2].lower()}"
        same = next(
            (known for known in SPECIES.values() if known.code.startswith(code.split("-")[0] + "-")), None
        )
        older_file = same.older_file if same and code == "ECOLI-mod" else None
        return Species(code, older_file, gene_info=same.gene_info if same else None)
    raise InputError(
        f"unknown species {species!r}; choose from {', '.join(SPECIES)}, or give GO's code for its file, "
        f"such as HUMAN-uniprot. The codes are listed at {_CURRENT}/annotations/gaf/",
        option="species",
    )


def _folded(name: str) -> str:
    return re.sub(r"[\s._-]", "", name.lower())


def _release_date(release: str, listed: str) -> date:
    try:
        return date.fromisoformat(release.strip())
    except ValueError:
        cause = f"the release {release!r} is not a date in the form YYYY-MM-DD. {listed}"
        raise InputError(cause, option="release") from None
