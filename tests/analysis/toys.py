"""Small ontologies and annotations, written out and loaded as a user's would be."""

import random
from dataclasses import dataclass, field

import gokin

NAMESPACES = {"BP": "biological_process", "MF": "molecular_function", "CC": "cellular_component"}


def go(number):
    return f"GO:{number:07}"


@dataclass(eq=False)
class Toy:
    parents: dict  # term: {parent: relation}
    genes: dict  # gene: terms
    aspects: dict = field(default_factory=dict)  # BP unless given

    def obo(self):
        lines = ["format-version: 1.2", "data-version: releases/2020-01-01"]
        for term, parents in self.parents.items():
            namespace = NAMESPACES[self.aspects.get(term, "BP")]
            lines += ["", "[Term]", f"id: {term}", f"name: term {term[3:]}", f"namespace: {namespace}"]
            lines += [f"is_a: {p}" if r == "is_a" else f"relationship: {r} {p}" for p, r in parents.items()]
        return gokin.Upload("toy.obo", "\n".join([*lines, ""]).encode())

    def load(self, address, dataset="toy"):
        database = gokin.connect(address)
        database.load(self.genes, ontology=self.obo(), dataset=dataset)
        return database


def by_numbers(parents, genes):
    """A toy from {term: [is_a parent, or -part_of parent]} and {gene: [terms]}, all as numbers."""
    edges = {go(t): {go(abs(p)): "is_a" if p > 0 else "part_of" for p in some} for t, some in parents.items()}
    return Toy(edges, {gene: [go(term) for term in terms] for gene, terms in genes.items()})


def random_toy(seed, terms=90, genes=80):
    """More terms and genes than one block of 64. Ids are shuffled, so their order says nothing."""
    rng = random.Random(seed)
    ids = [go(number) for number in rng.sample(range(1, 10_000), terms)]
    parents = {ids[0]: {}}
    for place in range(1, terms):
        first, *more = rng.sample(ids[max(0, place - 25) : place], min(place, rng.choice([1, 1, 2, 2, 3])))
        parents[ids[place]] = {first: "is_a", **{one: rng.choice(["is_a", "part_of"]) for one in more}}
    annotated = ids[1:-5]
    return Toy(
        parents, {f"g{n:03}": rng.sample(annotated, rng.choice([1, 1, 2, 3, 5, 9])) for n in range(genes)}
    )
