"""The formulas of docs/methods.md, written as they read, for small graphs. Shares no code with gokin."""

import math
from functools import cache

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.stats import hypergeom

_REMEMBERED = "above below paths leaf_paths universal_ic genes_of disjunctive wang length _edge term_score"


def ratio(top, bottom):
    return top / bottom if bottom else 0.0


@cache
class Literal:
    def __init__(self, toy, ic="annotations"):
        self.parents = toy.parents
        self.terms = list(toy.parents)
        [self.root] = [term for term in self.terms if not toy.parents[term]]
        self.children = {t: [c for c in self.terms if t in toy.parents[c]] for t in self.terms}
        self.genes = {gene: sorted(set(terms)) for gene, terms in toy.genes.items()}
        for name in _REMEMBERED.split():
            setattr(self, name, cache(getattr(self, name)))
        self.ic = self._information(ic)
        self.greatest = max(self.ic.values())

    def above(self, term):
        return frozenset({term}.union(*map(self.above, self.parents[term])))

    def below(self, term):
        return frozenset(t for t in self.terms if term in self.above(t))

    def paths(self, low, high):
        return 1 if low == high else sum(self.paths(parent, high) for parent in self.parents[low])

    def leaf_paths(self, term):
        return sum(map(self.leaf_paths, self.children[term])) or 1

    def universal_ic(self, term):
        return sum(self.universal_ic(q) + math.log(len(self.children[q])) for q in self.parents[term])

    def genes_of(self, term):
        return frozenset(gene for gene, terms in self.genes.items() if self.below(term).intersection(terms))

    def _information(self, method):
        if method == "universal":
            return {term: self.universal_ic(term) for term in self.terms}
        count = {
            "annotations": lambda t: sum(
                len(self.below(t).intersection(some)) for some in self.genes.values()
            ),
            "genes": lambda t: len(self.genes_of(t)),
            "descendants": lambda t: len(self.below(t)),
            "zhang": self.leaf_paths,
        }[method]
        seen = {term: -math.log(count(term) / count(self.root)) for term in self.terms if count(term)}
        return {term: seen.get(term, max(seen.values())) for term in self.terms}

    def disjunctive(self, a, b):
        common = self.above(a) & self.above(b)

        def blocks(v, x, u):
            return self.paths(x, u) == self.paths(x, v) * self.paths(v, u)

        return {u for u in common if not any(blocks(v, a, u) and blocks(v, b, u) for v in common - {u})}

    def wang(self, low, high):
        if low == high:
            return 1.0
        steps = self.parents[low].items()
        return max(((0.8 if r == "is_a" else 0.6) * self.wang(p, high) for p, r in steps), default=0.0)

    def length(self, low, high):
        if low == high:
            return 0.0
        return min((self._edge(low, p) + self.length(p, high) for p in self.parents[low]), default=math.inf)

    def _edge(self, child, parent):
        def edges(term):
            return len(self.parents[term]) + len(self.children[term])

        depth, level = 1, {parent}
        while self.root not in level:
            depth, level = depth + 1, {p for term in level for p in self.parents[term]}
        density = 0.5 * np.mean([edges(term) for term in self.terms]) / edges(parent) + 0.5
        return ((depth + 1) / depth) ** 0.5 * density * (self.ic[child] - self.ic[parent]) / self.greatest

    def term_score(self, measure, a, b):
        ic, common = self.ic, self.above(a) & self.above(b)
        s = max(ic[u] for u in common)
        family, _, name = measure.partition("-") if "grasm" in measure else ("", "", measure)
        if family == "grasm":
            s = np.mean([ic[u] for u in self.disjunctive(a, b)])
        elif family == "xgrasm" and a != b:
            s = np.mean([ic[u] for u in common if ic[u] > 0] or [0])
        d, lin = ic[a] + ic[b] - 2 * s, ratio(2 * s, ic[a] + ic[b])
        if name == "wang":
            totals = sum(self.wang(t, u) for t in (a, b) for u in self.above(t))
            return sum(self.wang(a, u) + self.wang(b, u) for u in common) / totals
        if name == "fussimeg":
            delta = min(self.length(a, u) + self.length(b, u) for u in common if math.isclose(ic[u], s))
            return (1 - min(1, delta)) * ic[a] * ic[b] / self.greatest**2
        if name == "hrss":
            beta = sum(max(ic[u] for u in self.below(t)) - ic[t] for t in (a, b)) / 2
            return ratio(s, s + beta) / (1 + d)
        return {
            "resnik": s,
            "resnik-scaled": s / self.greatest,
            "lin": lin,
            "jiang": 1 - min(1, d / self.greatest),
            "relevance": lin * (1 - math.exp(-s)),
            "simic": lin * (1 - 1 / (1 + s)),
            "universal": ratio(s, max(ic[a], ic[b])),
        }[name]

    def gene_score(self, measure, combine, g, h):
        if combine in ("simgic", "simui"):
            x, y = (set().union(*map(self.above, self.genes[gene])) for gene in (g, h))
            weigh = len if combine == "simui" else lambda terms: sum(self.ic[term] for term in terms)
            return ratio(weigh(x & y), weigh(x | y))
        scores = np.array([[self.term_score(measure, a, b) for b in self.genes[h]] for a in self.genes[g]])
        if combine == "optimal":
            return scores[linear_sum_assignment(scores, maximize=True)].sum()
        r, c = scores.max(axis=1), scores.max(axis=0)
        return {
            "bma": (r.sum() + c.sum()) / (len(r) + len(c)),
            "funsim-avg": (r.mean() + c.mean()) / 2,
            "funsim-max": max(r.mean(), c.mean()),
            "max": scores.max(),
            "mean": scores.mean(),
            "hausdorff": min(r.min(), c.min()),
        }[combine]

    def categories_of_term(self, categories, term, measure, threshold):
        def members(t):
            listed = {u for some in categories.values() for u in some} & self.above(t)
            nearest = {u for u in listed if not any(u in self.above(v) for v in listed - {u})}
            claims = {name for name, some in categories.items() if nearest.intersection(some)}
            return claims if len(claims) == 1 or t in listed else set()

        scores = dict.fromkeys(members(term), 1.0)
        for name in categories.keys() - scores.keys():
            if through := [self.term_score(measure, p, term) for p in self.above(term) if name in members(p)]:
                scores[name] = max(through)
        best = max(scores.values(), default=0)
        return {name: one for name, one in scores.items() if math.isclose(one, best) or one >= threshold}

    def enrichment(self, test, study, background, min_genes):
        """Each tested term's p-value."""
        genes = {term: self.genes_of(term) & background for term in self.terms}
        p_values = {}
        for term in sorted(self.terms, key=lambda t: -len(self.above(t))):
            if term == self.root or len(genes[term]) < min_genes:
                continue
            own, population = genes[term], background
            if test == "elim":
                own = own.difference(*(genes[t] for t in self.below(term) if p_values.get(t, 1) <= 0.01))
            if test == "parent-child":
                population = set().union(*(genes[parent] for parent in self.parents[term]))
            p_values[term] = hypergeom.sf(
                len(own & study) - 1, len(population), len(own), len(study & population)
            )
        return p_values
