"""Find the gene that a typed name means, or say why none does."""

import re
import string
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, repeat
from typing import NamedTuple

import numpy as np

from gokin.analytics import name_forms
from gokin.analytics.arrays import Array, DatasetArrays, Sets
from gokin.analytics.name_index import NameIndex

UNKNOWN, AMBIGUOUS, DAMAGED = "unknown", "ambiguous", "spreadsheet damage"
IGNORING_CASE = " ignoring case"

# Prefixes whose ids an id map gives bare, each with the other spellings of its own database.
_PREFIXES = [{"ncbigene", "geneid", "entrez", "entrezgene"}, {"uniprotkb", "uniprot"}, {"ensembl"}]
_MORE_CELLS = re.compile(r"[,\t]| [-+]?[\d.]+$")
_FRACTION = re.compile(r"[-+]?\d*[.,]\d+(e[-+]?\d+)?|-\d+|\de-\d+", re.IGNORECASE)


class Match(NamedTuple):
    gene: int  # -1 if there is none
    how: str  # the kind of name that matched, or why nothing did
    candidates: tuple[int, ...] = ()  # where the name fits several


@dataclass(frozen=True)
class Matches:
    """The parts of many a Match, by name. An unknown name is in none of them."""

    genes: dict[str, int] = field(default_factory=dict)
    how: dict[str, str] = field(default_factory=dict)
    candidates: dict[str, tuple[int, ...]] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Match:
        return Match(self.genes.get(name, -1), self.how.get(name, UNKNOWN), self.candidates.get(name, ()))

    def __setitem__(self, name: str, match: Match) -> None:
        self.how[name] = match.how
        if match.gene >= 0:
            self.genes[name] = match.gene
        if match.candidates:
            self.candidates[name] = match.candidates


class Resolved(NamedTuple):
    """The parts of a Match for each name of a list, in its order."""

    genes: Array
    how: list[str]
    candidates: dict[int, tuple[int, ...]]  # by place


class GeneResolver:
    """Each kind of name is indexed only when a list has names that the kinds before it did not match."""

    def __init__(self, dataset: DatasetArrays) -> None:
        self._dataset = dataset

    @cached_property
    def _ids(self) -> NameIndex:
        return NameIndex(self._dataset.ids, np.arange(len(self._dataset.ids)))

    @cached_property
    def _symbols(self) -> NameIndex:
        return NameIndex(self._dataset.symbols, np.arange(len(self._dataset.ids)))

    @cached_property
    def _xrefs(self) -> NameIndex:
        return NameIndex(self._dataset.xrefs, self._dataset.xref_gene)

    @cached_property
    def _synonyms(self) -> NameIndex:
        return NameIndex(self._dataset.synonyms, self._dataset.synonym_gene)

    @cached_property
    def _bare(self) -> NameIndex:
        """Ids that their source gave with a prefix or a version, without those."""
        dataset = self._dataset
        names, genes = [*dataset.ids, *dataset.xrefs], np.r_[: len(dataset.ids), dataset.xref_gene]
        text = "".join(names)
        dressed = np.flatnonzero(
            [not name.isalnum() for name in names] if any(c in text for c in ":.-") else []
        )
        return NameIndex([name_forms.bare_id(names[place]) for place in dressed], genes[dressed])

    @cached_property
    def _prefixes(self) -> set[str]:
        return set(map(str.lower, set(self._dataset.namespaces))).union(*_PREFIXES)

    @cached_property
    def _plain(self) -> dict[str, int]:
        """The names that most lists are made of. An id gives twice its gene, and a lone symbol one more."""
        ids, symbols = self._dataset.ids, self._dataset.symbols
        plain = dict(zip(symbols, range(1, 2 * len(ids), 2), strict=True))
        for name, uses in Counter(symbols).items():
            if uses > 1 or not name or ":" in name:
                del plain[name]
        plain.update(zip(ids, range(0, 2 * len(ids), 2), strict=True))
        return plain

    def resolve(self, names: list[str]) -> Resolved:
        codes = np.fromiter(map(self._plain.get, names, repeat(-2)), np.int64, len(names))
        resolved = Resolved(codes >> 1, np.array(["id", "symbol"], object)[codes & 1].tolist(), {})
        places = np.flatnonzero(codes < 0).tolist()
        others = [names[place] for place in places]
        found = self.match_all(others)
        resolved.genes[places] = list(map(found.genes.get, others, repeat(-1)))
        for place, name in zip(places, others, strict=True):
            resolved.how[place] = found.how.get(name, UNKNOWN)
            if name in found.candidates:
                resolved.candidates[place] = found.candidates[name]
        return resolved

    def match(self, name: str) -> Match:
        return self.match_all([name])[name]

    def match_all(self, names: Iterable[str]) -> Matches:
        found, rest = Matches(), set(names)
        steps: list[Callable[[], None]] = [
            lambda: self._look_up(found, rest, self._ids, "id"),
            lambda: self._look_up_prefixed(found, rest),
            lambda: self._look_up(found, rest, self._symbols, "symbol"),
            lambda: self._look_up(found, rest, self._xrefs, "further id"),
            lambda: self._look_up(found, rest, self._bare, "further id"),
            lambda: self._look_up_synonyms(found, rest),
            lambda: self._look_up_ignoring_case(found, rest),
            lambda: self._take_apart(found, [name for name in rest if not name.isalnum()]),
        ]
        for step in steps:
            if rest:
                step()
        return found

    def identity(self, gene: int) -> str:
        """Products that share a symbol are one gene."""
        return self._dataset.symbol_or_id(gene)

    def knows(self, name: str) -> str:
        """The `identity` of the one gene that the text names, or the name if that is unclear, or else "".

        Several genes, as in `TP53;MDM2`, and a gene with its score, as in `TP53|0.5`, are not one name.
        """
        match = self.match(name)
        if match.gene < 0:
            return "" if match.how == UNKNOWN else name
        if match.how.endswith("group") and not name_forms.is_accession_group(name):
            return ""
        if match.how.endswith("compound id"):
            parts = name_forms.parts_of(name)
            genes = set(map(self.identity, self.match_all(parts).genes.values()))
            if len(genes) > 1 or _MORE_CELLS.search(name) or any(map(_FRACTION.fullmatch, parts)):
                return ""
        return self.identity(match.gene)

    def near(self, name: str, most: int) -> list[int]:
        """The genes whose symbol is one slip of the finger away, best annotated first."""
        name = name.strip().upper()[:30]
        cuts = [(name[:place], name[place:]) for place in range(len(name) + 1)]
        letters = ["", *string.ascii_uppercase, *string.digits, "-"]
        slips = {head + letter + tail[drop:] for head, tail in cuts for letter in letters for drop in (0, 1)}
        slips |= {head + tail[1::-1] + tail[2:] for head, tail in cuts}
        genes = {self._one_of(some, "").gene for some in self._symbols.upper.genes_of(slips).values()} - {-1}
        return sorted(genes, key=lambda gene: (-self._term_counts[gene], gene))[:most]

    def meanings(self, name: str, most_near: int) -> tuple[Array, Match]:
        """The gene that a name matches, or else its candidates, or else those that are `near` it."""
        match = self.match(name)
        genes = [match.gene] if match.gene >= 0 else match.candidates or self.near(name, most_near)
        return np.array(genes, np.int64), match

    def symbols_of(self, names: Iterable[str]) -> dict[str, str]:
        """For those that match in their own letter case. The others may be another species'."""
        matches, symbols = self.match_all(names), self._dataset.symbols
        exact = (name for name in matches.genes if IGNORING_CASE not in matches.how[name])
        return {name: symbols[matches.genes[name]] or name for name in exact}

    def plain_names(self) -> list[str]:
        """Each gene's symbol, or its id if it has none, or if its symbol means another product."""
        ids, symbols = self._dataset.ids, self._dataset.symbols
        meant = self.match_all(filter(None, symbols)).genes
        return [symbol if meant.get(symbol) == gene else ids[gene] for gene, symbol in enumerate(symbols)]

    def _look_up(self, found: Matches, rest: set[str], index: NameIndex, how: str) -> None:
        if not (hits := list(filter(index.names.__contains__, rest))):
            return
        index = index.holding(hits)
        if len(hits) == len(rest):
            rest.clear()
        else:
            rest.difference_update(hits)
        found.genes.update(zip(hits, map(index.one.__getitem__, hits), strict=True))
        found.how.update(dict.fromkeys(hits, how))
        for name in filter(index.shared.__contains__, hits):
            del found.genes[name]
            found[name] = self._one_of(index.shared[name], how)

    def _look_up_prefixed(self, found: Matches, rest: set[str]) -> None:
        for name in [name for name in rest if ":" in name]:
            if name.partition(":")[0].lower() in self._prefixes and (genes := self._prefixed(name)):
                found[name] = self._one_of(genes, "prefixed id")
                rest.remove(name)

    def _look_up_synonyms(self, found: Matches, rest: set[str]) -> None:
        synonyms = self._synonyms.genes_of(rest)
        # Mouse PRLR is a synonym of Gm21973, but whoever types it may well mean Prlr.
        symbols = self._symbols.upper.genes_of(list(map(str.upper, synonyms))) if synonyms else {}
        for name, genes in synonyms.items():
            found[name] = self._one_of(genes + symbols.get(name.upper(), []), "synonym")
        rest.difference_update(synonyms)

    def _look_up_ignoring_case(self, found: Matches, rest: set[str]) -> None:
        names = list(rest)
        keys = list(map(str.upper, names))
        kinds = [("id", self._ids), ("symbol", self._symbols), ("further id", self._xrefs)]
        for kind, index in [*kinds, ("further id", self._bare), ("synonym", self._synonyms)]:
            if not rest or (index.upper is index and keys == names):
                continue
            if genes := index.upper.genes_of(keys):
                for name in rest.intersection(compress(names, map(genes.__contains__, keys))):
                    found[name] = self._one_of(genes[name.upper()], kind + IGNORING_CASE)
                    rest.remove(name)

    def _take_apart(self, found: Matches, names: list[str]) -> None:
        """Match each name through the first of its simpler forms that matches."""
        forms = {name: form for name in names if (form := _simpler(name))}
        simpler = self.match_all(part for parts, _ in forms.values() for part in parts) if forms else found
        for name, (parts, way) in forms.items():
            for part in filter(simpler.how.__contains__, parts):
                if part in simpler.genes:
                    found.genes[name], found.how[name] = simpler.genes[part], simpler.how[part] + way
                    found.candidates.pop(name, None)
                    if part in simpler.candidates:
                        found.candidates[name] = simpler.candidates[part]
                    break
                found[name] = simpler[part]
        for name in filter(name_forms.DATE_OR_NUMBER.fullmatch, (one for one in names if one not in forms)):
            found[name] = Match(-1, DAMAGED)

    def _prefixed(self, name: str) -> list[int]:
        prefix, _, local = name.partition(":")
        known = next((spellings for spellings in _PREFIXES if prefix.lower() in spellings), set())
        spellings, key = {prefix.lower(), *known}, local.upper()
        genes, namespaces = self._ids.genes(local) or self._ids.upper.genes(key), self._dataset.namespaces
        ours = [g for g in genes if namespaces[g].lower() in spellings or (known and not namespaces[g])]
        return ours or (self._xrefs.upper.genes(key) or self._bare.upper.genes(key) if known else [])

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


def _simpler(name: str) -> tuple[list[str], str] | None:
    """The names inside a name, and the words that are added to how they matched."""
    if name != name.strip():
        return [name.strip()], ""
    if len(name) < 100 and (bare := name_forms.undressed(name)):
        return [bare], " without its suffix" if name.startswith(bare) else ""
    if members := name_forms.members_of(name):
        return members, " in a protein group"
    parts = name_forms.parts_of(name)
    return (parts, " in a compound id") if parts else None
