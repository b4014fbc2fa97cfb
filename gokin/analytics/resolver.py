"""Find the gene that a typed name means, or say why none does."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array, DatasetArrays, Sets

UNKNOWN, AMBIGUOUS, DAMAGED = "unknown", "ambiguous", "spreadsheet damage"

_MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\\.?"
_DATE_OR_NUMBER = re.compile(
    rf"\d\d?[-/. ]+{_MONTH}([-/ ]\d{{2,4}})?|{_MONTH}[-/ ]\d{{1,4}}"
    r"|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}([ T][\d:.]+)?|\d([.,]\d+)?E\+\d+",
    re.IGNORECASE,
)
_VERSIONED = re.compile(
    r"((?:\w+:)?ENS[A-Z]*[GTP]\d{11})\.\d+"
    r"|((?:\w+:)?(?:[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2}))-\d+",
    re.IGNORECASE,
)
# Prefixes whose ids an id map gives bare, each with the other spellings of its own database.
_PREFIXES = [{"ncbigene", "geneid", "entrez", "entrezgene"}, {"uniprotkb", "uniprot"}, {"ensembl"}]


class Match(NamedTuple):
    gene: int  # -1 if there is none
    how: str  # the kind of name that matched, or why nothing did
    candidates: tuple[int, ...] = ()  # where the name fits several


class _Names:
    """One kind of name, indexed when first needed."""

    def __init__(self, names: Sequence[str], genes: Iterable[int]) -> None:
        self._names, self._genes = names, genes

    def _index(self, names: Iterable[str]) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        for name, gene in zip(names, self._genes, strict=True):
            index.setdefault(name, []).append(gene)
        index.pop("", None)
        return index

    @cached_property
    def exact(self) -> dict[str, list[int]]:
        return self._index(self._names)

    @cached_property
    def folded(self) -> dict[str, list[int]]:
        return self._index(map(str.casefold, self._names))


class GeneResolver:
    def __init__(self, dataset: DatasetArrays) -> None:
        self._dataset = dataset
        every = range(len(dataset.ids))
        self._ids = _Names(dataset.ids, every)
        self._symbols = _Names(dataset.symbols, every)
        self._xrefs = _Names(dataset.xrefs, dataset.xref_gene.tolist())
        self._synonyms = _Names(dataset.synonyms, dataset.synonym_gene.tolist())

    def knows(self, name: str) -> bool:
        return self.match(name).how != UNKNOWN

    def match(self, name: str) -> Match:
        name = name.strip()
        if found := self._ids.exact.get(name):
            return Match(found[0], "id")
        if ":" in name and (found := self._prefixed(name)):
            return self._one_of(found, "prefixed id")
        if found := self._symbols.exact.get(name):
            return self._one_of(found, "symbol")
        if found := self._xrefs.exact.get(name):
            return self._one_of(found, "further id")
        if found := self._synonyms.exact.get(name):
            # Mouse PRLR is a synonym of Gm21973, but whoever types it may well mean Prlr.
            return self._one_of(found + self._symbols.folded.get(name.casefold(), []), "synonym")
        kinds = {
            "id": self._ids,
            "symbol": self._symbols,
            "further id": self._xrefs,
            "synonym": self._synonyms,
        }
        for kind, names in kinds.items():
            if found := names.folded.get(name.casefold()):
                return self._one_of(found, f"{kind} ignoring case")
        if versioned := _VERSIONED.fullmatch(name):
            match = self.match(versioned[1] or versioned[2])
            return match._replace(how=f"{match.how} without its suffix") if match.gene >= 0 else match
        return Match(-1, DAMAGED if _DATE_OR_NUMBER.fullmatch(name) else UNKNOWN)

    def _prefixed(self, name: str) -> list[int]:
        prefix, _, local = name.partition(":")
        known = next((spellings for spellings in _PREFIXES if prefix.lower() in spellings), set())
        spellings = {prefix.lower(), *known}
        genes = self._ids.exact.get(local) or self._ids.folded.get(local.casefold(), [])
        namespaces = self._dataset.namespaces
        ours = [g for g in genes if namespaces[g].lower() in spellings or (known and not namespaces[g])]
        return ours or (self._xrefs.folded.get(local.casefold(), []) if known else [])

    def _one_of(self, genes: list[int], how: str) -> Match:
        """Products that share a symbol are one gene, and the one with the most terms stands for it."""
        if len(genes) == 1 or len(candidates := tuple(sorted(set(genes)))) == 1:
            return Match(genes[0], how)
        symbols = {self._dataset.symbols[gene] for gene in candidates}
        if len(symbols) > 1 or "" in symbols:
            return Match(-1, AMBIGUOUS, candidates)
        return Match(max(candidates, key=self._term_counts.__getitem__), how, candidates)

    @cached_property
    def _term_counts(self) -> Array:
        dataset = self._dataset
        known = np.array([code != "ND" for code in dataset.evidence_codes], bool)[dataset.evidence]
        return Sets.of_pairs(dataset.gene[known], dataset.term[known], len(dataset.ids)).sizes
