"""The shapes in which studies and id sources write a gene's name."""

import re

_MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\\.?"
DATE_OR_NUMBER = re.compile(
    rf"\d\d?[-/. ]+{_MONTH}([-/ ]\d{{2,4}})?|{_MONTH}[-/ ]\d{{1,4}}"
    r"|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}([ T][\d:.]+)?|\d([.,]\d+)?E\+\d+",
    re.IGNORECASE,
)
_ENSEMBL = r"ENS[A-Z]*[GTP]\d{11}"
_REFSEQ = r"[NX][MRP]_\d+"
_UNIPROT = r"(?:[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})"
# A version, an isoform, the transcript of a locus such as AT1G23145, or a prefix that is given twice.
_DRESSED = re.compile(
    rf"([A-Z][\w.:-]*\d{{4}})\.\d+|((?:\w+:)?{_UNIPROT})-\d+|(\w+):(\3:\d+)", re.IGNORECASE | re.ASCII
)
_IN_A_SOURCE = re.compile(
    rf"(?:\w+:)?(?:({_ENSEMBL}|{_REFSEQ})(?:\.\d+)?|({_UNIPROT})(?:-\d+)?)"
    r"|(?i:NCBI_?Gene|GeneID|Entrez(?:Gene)?):(\d+)|\w+:([A-Za-z].*\d.*)"
)
_FASTA = re.compile(r"^>?(?:sp|tr|gi\|\d+\|\w+)\|")
_BESIDE_AN_ID = re.compile(
    rf"({_ENSEMBL}(?:\.\d+)?)(?:[_:-]| \(?)(?!{_ENSEMBL})([^\s()]+)\)?"
    rf"|(?!{_ENSEMBL})(\S+?)(?:[_:-]| \(?)({_ENSEMBL}(?:\.\d+)?)\)?|(\S+) \((\d+)\)"
)
_ACCESSION = re.compile(
    rf"(?:CON__|REV__)?(?:(?:sp|tr)\|)?(?:{_UNIPROT}(?:-\d+)?|{_REFSEQ}(?:\.\d+)?)(?:\|\w*)?"
)
_GROUP_MARK = re.compile(r" *; *| /// ")

_KINDS = {
    "human Ensembl gene ids": r"ENSG\d{11}.*",
    "mouse Ensembl gene ids": r"ENSMUSG\d{11}.*",
    "rat Ensembl gene ids": r"ENSRNOG\d{11}.*",
    "zebrafish Ensembl gene ids": r"ENSDARG\d{11}.*",
    "Ensembl gene ids": r"ENS[A-Z]*G\d{11}.*",
    "Ensembl transcript or protein ids": rf"{_ENSEMBL}.*",
    "Entrez ids": r"\d+",
    "RefSeq ids": rf"{_REFSEQ}.*",
    "UniProt accessions": rf"(?:(?:sp|tr)\|)?{_UNIPROT}(?:\W.*)?",
    "FlyBase ids": r"FB(?:gn|tr|pp)\d+",
    "WormBase ids": r"WBGene\d+",
    "Arabidopsis loci": r"(?i:AT[1-5CM]G)\d{5}.*",
    "yeast ORF names": r"Y[A-P][LR]\d{3}[WC].*",
    "microarray probe ids": r"\w+_at|ILMN_\d+|A_\d+_P\d+",
    "gene symbols": r"[A-Za-z][\w()-]{0,11}",
}


def undressed(name: str) -> str | None:
    """A typed name without its version, its isoform or a doubled prefix, if it has one."""
    found = _DRESSED.fullmatch(name)
    return found and (found[1] or found[2] or found[4])


def bare_id(name: str) -> str:
    """An id of a source without prefix or version, or "" if that would be unclear, as for `MIM:138670`."""
    found = _IN_A_SOURCE.fullmatch(name)
    return found[found.lastindex or 0] if found else ""


def parts_of(name: str) -> list[str]:
    """The names in a compound id, such as `sp|P04637|P53_HUMAN` or `ENSG00000141510.5_TP53`."""
    if "|" in name:
        return list(filter(None, _FASTA.sub("", name).split("|", 10)))
    found = _BESIDE_AN_ID.fullmatch(name) if len(name) < 100 else None
    return list(filter(None, found.groups())) if found else []


def members_of(name: str) -> list[str]:
    """The members of a protein group, such as `P06493;P06493-2`."""
    members = _GROUP_MARK.split(name) if ";" in name or " /// " in name else []
    return [member for member in members if member and not member.isdecimal()] or list(filter(None, members))


def is_accession_group(name: str) -> bool:
    return ";" in name and all(map(_ACCESSION.fullmatch, filter(None, name.split(";"))))


def kind_of_id(names: list[str]) -> str | None:
    """What most of the names seem to be, in the plural."""
    names = names[:: 1 + len(names) // 200]
    kinds = (
        kind
        for kind, shape in _KINDS.items()
        if 2 * sum(re.fullmatch(shape, name) is not None for name in names) > len(names)
    )
    return next(kinds, None)
