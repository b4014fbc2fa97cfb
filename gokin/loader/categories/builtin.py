"""The categories that gokin knows by name: its own sets, and the loaded ontology's slims.

The GO ids of `huntington` and `enzymes` are those of Categorizer's authors. `processes` and `locations`
have the categories of their Table 1, with model-labelled ids: docs/categories.md says why.
"""

from collections.abc import Iterable, Mapping

from gokin.analytics.arrays import OntologyArrays

NAMED_CATEGORIES: dict[str, dict[str, tuple[str, ...]]] = {
    "processes": {
        "Cell cycle": ("GO:0007049", "GO:0051726"),
        "Cytoskeleton": ("GO:0007010",),
        "Metabolism": ("GO:0008152",),
        "Transcription": ("GO:0006351", "GO:0006355"),
        "Translation": ("GO:0006412", "GO:0006417"),
        "Protein folding": ("GO:0006457",),
        "Proteolysis": ("GO:0006508", "GO:0030163"),
        "Signaling": ("GO:0007165",),
        "RNA processing": ("GO:0006396",),
        "Splicing": ("GO:0008380", "GO:0043484"),
        "Transmembrane transport": ("GO:0055085",),
        "Intracellular localization": ("GO:0051641",),
        "Protein transport": ("GO:0015031",),
        "Nuclear transport": ("GO:0051169",),
        "Vesicles": ("GO:0016192", "GO:0016050"),
        "Golgi/ER": ("GO:0007030", "GO:0007029", "GO:0048193"),
        "Mitochondria": ("GO:0007005", "GO:0006839"),
        "Endo- and exo-cytosis": ("GO:0006897", "GO:0006887"),
        "Lysosome": ("GO:0007040", "GO:0007041"),
        "Peroxisome": ("GO:0007031", "GO:0043574"),
        "Ribosomes": ("GO:0042254",),
        "Phagocytosis/phagosome": ("GO:0006909", "GO:0090382"),
        "Autophagy": ("GO:0006914", "GO:0010506"),
        "Apoptosis": ("GO:0006915", "GO:0042981"),
        "DNA repair": ("GO:0006281",),
        "DNA replication": ("GO:0006260",),
        "Receptor signaling": ("GO:0007166", "GO:0007186", "GO:0030522"),
    },
    "locations": {
        "Cytoplasm": ("GO:0005737",),
        "Mitochondria": ("GO:0005739",),
        "Golgi": ("GO:0005794",),
        "Nucleus": ("GO:0005634",),
        "Cytoskeleton": ("GO:0005856",),
        "Vesicle/Lysosome": ("GO:0031410", "GO:0005764"),
        "ER": ("GO:0005783",),
        "Extracellular": ("GO:0005576",),
    },
    "enzymes": {
        "Hydrolase": ("GO:0016787",),
        "Isomerase": ("GO:0016853",),
        "Ligase": ("GO:0016874",),
        "Lyase": ("GO:0016829",),
        "Oxidoreductase": ("GO:0016491",),
        "Transferase": ("GO:0016740",),
    },
    "huntington": {
        "cell cycle": ("GO:0007049",),
        "cytoskeleton": ("GO:0007010",),
        "metabolism": ("GO:0008152",),
        "protein synthesis": ("GO:0010467",),
        "protein folding": ("GO:0006457",),
        "proteolysis": ("GO:0006508",),
        "signaling": ("GO:0007165",),
        "splicing": ("GO:0008380",),
        "transport": ("GO:0006810",),
    },
}
MODEL_LABELLED = ("processes", "locations")


def category_names(ontology: OntologyArrays) -> list[str]:
    """GO keeps other subsets than slims, such as terms not to annotate to. Those are not offered."""
    return [*NAMED_CATEGORIES, *sorted(name for name in ontology.subsets if "slim" in name)]


def named_categories(ontology: OntologyArrays, name: str) -> tuple[str, Mapping[str, Iterable[str]]] | None:
    """A set's proper name, and its categories' GO ids. Each term of a slim is a category."""
    if (name := name.lower()) in NAMED_CATEGORIES:
        return name, NAMED_CATEGORIES[name]
    for subset, terms in ontology.subsets.items():
        if subset.lower() in (name, f"goslim_{name}"):
            return subset, {ontology.names[term]: [ontology.ids[term]] for term in terms}
    return None
