"""The headers that each role goes by, and the rule that finds a role's column."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gokin.errors import InputError, a_few
from gokin.loader.tables.table import Table
from gokin.spelling import spelled

_NOT_A_LETTER = re.compile(r"[\W_]")


@dataclass(frozen=True)
class Role:
    what: str  # in messages
    option: str | None  # the keyword that chooses the column
    aliases: tuple[str, ...]  # folded, and best first


def _role(what: str, option: str | None, aliases: str) -> Role:
    return Role(what, option, tuple(aliases.split()))


_SYMBOLS = """symbol symbols genesymbol genesymbols dbobjectsymbol hgncsymbol mgisymbol officialsymbol
    officialgenesymbol approvedsymbol externalgenename geneshortname"""
_ENTREZ = "entrez entrezid entrezgene entrezgeneid ncbigene ncbigeneid ncbigeneformerlyentrezgeneid eg egid"
_PRODUCTS = """proteinid transcript transcriptid transcriptname transcriptstableid ensembltranscriptid
    peptidename proteinstableid ensemblpeptideid entryname"""

GENE = _role(
    "genes",
    "column",
    f"""gene geneid geneids genestableid geneidentifier geneproductid dbobjectid locus locusid locusname
    locustag systematicname systematicid orf tair agi flybase fbgn
    ensembl ensemblid ensemblgene ensemblgeneid ensembleid ensgene ensemblgeneidversion genestableidversion
    {_SYMBOLS} featurename {_ENTREZ} hgnc hgncid mgi mgiid
    majorityproteinids proteinids proteingroup pgproteingroups uniprot uniprotid uniprotkb uniprotaccession
    genename genenames genenamesprimary genes pggenes""",
)
# These head genes in some tables, and descriptions or row numbers in others.
NAME = _role(
    "genes",
    "column",
    f"""id ids identifier identifiers name names protein accession entry feature featureid marker
    query queryname qpid seqname sequencename {_PRODUCTS} refseq""",
)
TERM = _role(
    "GO terms",
    "term_column",
    """goid goids go goterm goterms gotermid gotermaccession goaccession geneontologyids geneontologytermid
    geneontologygo geneontology gos termid term terms native""",
)
GROUP = _role(
    "groups",
    "group_column",
    """cluster clusterid clusters seuratclusters group groups module modulecolor modulecolors celltype list
    contrast comparison class category label pathway family set geneset""",
)
P = _role(
    "p-values",
    "p_column",
    "pvalue pval pvals pvalues p rawp rawpvalue nominalpvalue nompval puncorrected prchisq prt prf",
)
P_ADJUSTED = _role(
    "adjusted p-values",
    "p_column",
    """padj padjust padjusted pvaladj pvalsadj pvalueadj pvalueadjust pvalueadjusted adjpval adjpvalue adjp
    adjustedpvalue adjustedpval adjustedp correctedpvalue benjamini pfdrbh bh fdr fdrpvalue fdrqval fdrqvalue
    falsediscoveryrate qvalue qval qvalues""",
)
EFFECT = _role(
    "effects",
    "effect_column",
    """log2foldchange log2fc logfc avglog2fc avglogfc logfoldchange logfoldchanges log2foldchanges lfc l2fc
    log2ratio logratio summarylogfc avgdiff effectsize effect beta coef estimate""",
)
SCORE = _role(
    "scores",
    "rank_column",
    "stat statistic waldstat waldstatistic teststat t tstat tstatistic tvalue z zscore normz scores score",
)
EVIDENCE = _role(
    "evidence codes",
    None,
    "evidence evidencecode goevidencecode goevidence gotermevidencecode golinkagetype evidenceall",
)
QUALIFIER = _role("qualifiers", None, "qualifier qualifiers relation relationship negation")
CATEGORY = _role(
    "categories' names", "categories_column", "category categories categoryname group class set label"
)
IC = _role("information content", None, "ic informationcontent")
ROLES = (GENE, NAME, TERM, GROUP, P, P_ADJUSTED, EFFECT, SCORE, EVIDENCE, QUALIFIER)

# What else a load keeps, of a map or a table of ids.
SYMBOL = _role("symbols", None, f"{_SYMBOLS} genenamesprimary genename preferredname predictedgenename")
SYNONYMS = _role(
    "synonyms",
    None,
    "genenames genesynonym synonyms synonym dbobjectsynonym alias aliases aliassymbol prevsymbol",
)
DESCRIPTION = _role("descriptions", None, "genedescription proteinnames dbobjectname approvedname")
ENTREZ = _role("Entrez ids", None, f"{_ENTREZ} geneid")
PRODUCT = _role("ids of a gene's products", None, _PRODUCTS)
TAXON = _role("taxa", None, "taxon taxid taxonid organismid")
NEGATED = _role("negations", None, "negated negation not")
REFERENCES = _role("references", None, "references reference dbreference pubmed")
CONFIDENCE = _role("scores", None, "argotppv ppv confidence probability score argotscore")


class ChoiceError(InputError):
    """The user has to choose a column or a sheet. `choices` are values for `option`."""

    choices: tuple[str, ...] = ()


def folded(text: str) -> str:
    """Lower case letters and digits only, so that `Gene ID`, `gene_id` and `#GeneID` are one."""
    return _NOT_A_LETTER.sub("", text.lower())


def headed(header: Sequence[str], role: Role) -> list[int]:
    """The columns whose header is one of the role's, best first. `-log10 p` and `-log p` are no p."""
    keys = {index: key for index, key in enumerate(map(folded, header)) if key in role.aliases}
    return sorted(keys, key=lambda index: role.aliases.index(keys[index]))


def given_column(table: Table, named: str | int, option: str | None) -> int:
    """The column that the user named or numbered."""
    text = str(named).strip()
    for header, name in ((table.header, text), ([cell.lower() for cell in table.header], text.lower())):
        if name in header:
            return header.index(name)
    if text.isdecimal() and 1 <= int(text) <= table.width:
        return int(text) - 1
    headers = f"{a_few(filter(None, table.header), 20)} or " if table.header else ""
    cause = f"there is no column {text!r}; choose {headers}a number from 1 to {table.width}"
    raise _choice_error(table, cause, range(table.width), option)


def find_column(table: Table, role: Role, named: str | int | None = None) -> int | None:
    """The column that the user names, or else the one with the best of the role's headers."""
    if named is not None:
        return given_column(table, named, role.option)
    return next(iter(headed(table.header, role)), None)


def require_column(
    table: Table, role: Role, named: str | int | None = None, plausible: Sequence[int] = ()
) -> int:
    """As `find_column`, or else the only plausible column. Otherwise ask."""
    if (found := find_column(table, role, named)) is not None:
        return found
    if len(plausible) != 1:
        raise question(table, role.what, plausible, role.option)
    return plausible[0]


def question(table: Table, what: str, candidates: Sequence[int], option: str | None) -> ChoiceError:
    """Ask which column is meant, with a few cells of each candidate, or of every column if there is none."""
    doubt = "several columns may hold" if candidates else "no column seems to hold"
    columns = candidates or range(table.width)
    shown = (
        f"\n  {table.describe(index)}: {a_few((cell[:40] for cell in table.sample(index)), 3)}"
        for index in columns[:12]
    )
    how = f"choose with {spelled(option)}" if option else "give the column a usual header"
    cause = f"{doubt} the {what}; {how}{''.join(shown)}" + ("\n  …" if len(columns) > 12 else "")
    return _choice_error(table, cause, columns, option)


def _choice_error(table: Table, cause: str, columns: Sequence[int], option: str | None) -> ChoiceError:
    error = ChoiceError(cause, file=table.file, option=option)
    error.choices = tuple(map(table.label, columns[:1000]))
    return error
