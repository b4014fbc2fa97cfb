"""One record for each method. The help, the docs and the checks of options all read these."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Method:
    name: str
    summary: str
    citation: str
    range: str = "0 to 1"
    uses_ic: bool = True
    uses_measure: bool = True  # a way to combine that starts from term similarities
    uses_annotations: bool = True

    @property
    def bounded(self) -> bool:
        return self.range.endswith("to 1")


def _by_name(*methods: Method) -> dict[str, Method]:
    return {method.name: method for method in methods}


GOSIM = "Fröhlich et al. 2007"
CATEGORIZER = "Na, Son and Gsponer 2014"
_GRASM = "Couto, Silva and Coutinho 2005"
_XGRASM = "Mazandu and Mulder 2013"
_UNIVERSAL = "Mazandu and Mulder 2012"
_SCHLICKER = "Schlicker et al. 2006"
_UP = "0 up"

INFORMATION = _by_name(
    Method("annotations", "counts distinct gene–term pairs at or below a term", GOSIM, _UP),
    Method("genes", "counts distinct genes at or below a term", "Resnik 1995", _UP),
    Method(
        "descendants", "counts a term and its descendants", "Seco et al. 2004", _UP, uses_annotations=False
    ),
    Method("zhang", "counts paths down to leaves", "Zhang et al. 2006", _UP, uses_annotations=False),
    Method("universal", "adds up the branching above a term", _UNIVERSAL, _UP, uses_annotations=False),
)

MEASURES = _by_name(
    Method("lin", "shared information, relative to the two terms' own", "Lin 1998"),
    Method("resnik", "the IC of the most informative common ancestor, in nats", "Resnik 1995", _UP),
    Method("resnik-scaled", "Resnik over the greatest IC", "Resnik 1995"),
    Method("jiang", "one minus the scaled Jiang–Conrath distance", "Jiang and Conrath 1997"),
    Method("relevance", "Lin, damped where the ancestor is frequent", _SCHLICKER),
    Method("simic", "Lin, damped where the ancestor has little information", "Li et al. 2010"),
    Method("grasm-resnik", "the mean IC of the disjunctive common ancestors", _GRASM, _UP),
    Method("grasm-lin", "Lin on that mean", _GRASM),
    Method("grasm-jiang", "Jiang–Conrath on that mean", _GRASM),
    Method("xgrasm-resnik", "the mean IC of all informative common ancestors", _XGRASM, _UP),
    Method("xgrasm-lin", "Lin on that mean", _XGRASM),
    Method("fussimeg", "Jiang–Conrath, weighted by depth and density", "Couto, Silva and Coutinho 2003"),
    Method("wang", "overlap of ancestors, weighted by edges; needs no IC", "Wang et al. 2007", uses_ic=False),
    Method("universal", "shared information over the greater of the two terms' own", _UNIVERSAL),
    Method("hrss", "hybrid relative specificity, as Categorizer scores", "Wu et al. 2013"),
)

_AS_MEASURE = "as the measure"
COMBINATIONS = _by_name(
    Method("bma", "the mean of every term's best match", "Wang et al. 2007", _AS_MEASURE),
    Method("funsim-avg", "the mean of the two genes' mean best matches", _SCHLICKER, _AS_MEASURE),
    Method("funsim-max", "the greater of the two genes' mean best matches", _SCHLICKER, _AS_MEASURE),
    Method("max", "the best pair of terms", GOSIM, _AS_MEASURE),
    Method("mean", "the mean of all pairs of terms", GOSIM, _AS_MEASURE),
    Method("hausdorff", "the worst best match", "del Pozo, Pazos and Valencia 2008", _AS_MEASURE),
    Method("optimal", "the best one-to-one assignment of terms, normalised", GOSIM),
    Method("simgic", "overlap of all ancestors, weighted by IC", "Pesquita et al. 2008", uses_measure=False),
    Method("simui", "overlap of all ancestors, counted", "Gentleman 2005", uses_ic=False, uses_measure=False),
    Method("prototypes", "the cosine of similarities to prototype genes, after PCA", GOSIM, "−1 to 1"),
)

TERM_TESTS = _by_name(
    Method("hypergeometric", "each term against the whole background", "Fisher 1935"),
    Method("elim", "sets aside the genes of significant descendants", "Alexa et al. 2006"),
    Method("parent-child", "each term against its parents' genes", "Grossmann et al. 2007"),
)

CATEGORY_TESTS = _by_name(
    Method("exact", "the hypergeometric tail", "Fisher 1935"),
    Method("shuffle", "Categorizer's random model, which overstates large categories", CATEGORIZER),
)

CORRECTIONS = _by_name(
    Method("bh", "false discovery rate", "Benjamini and Hochberg 1995"),
    Method("holm", "family-wise error rate, stepwise", "Holm 1979"),
    Method("bonferroni", "family-wise error rate", "Bonferroni 1936"),
)

BY_OPTION = {
    "ic": INFORMATION,
    "measure": MEASURES,
    "combine": COMBINATIONS,
    "enrich test": TERM_TESTS,
    "categorize test": CATEGORY_TESTS,
    "correction": CORRECTIONS,
}
