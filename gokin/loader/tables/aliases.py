"""The one table of the headers that each role goes by. They are folded, and the best comes first."""


class Role:
    """`what` names it in messages, and `option` is the keyword that chooses its column."""

    def __init__(self, what: str, option: str | None, aliases: str) -> None:
        self.what, self.option, self.aliases = what, option, aliases.split()


_SYMBOLS = """symbol symbols genesymbol genesymbols dbobjectsymbol hgncsymbol mgisymbol officialsymbol
    officialgenesymbol approvedsymbol externalgenename geneshortname"""
_ENTREZ = "entrez entrezid entrezgene entrezgeneid ncbigene ncbigeneid ncbigeneformerlyentrezgeneid eg egid"
_PRODUCTS = """proteinid transcript transcriptid transcriptname transcriptstableid ensembltranscriptid
    peptidename proteinstableid ensemblpeptideid entryname"""

GENE = Role(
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
NAME = Role(
    "genes",
    "column",
    f"""id ids identifier identifiers name names protein accession entry feature featureid marker
    query queryname qpid seqname sequencename {_PRODUCTS} refseq""",
)
TERM = Role(
    "GO terms",
    "term_column",
    """goid goids go goterm goterms gotermid gotermaccession goaccession geneontologyids geneontologytermid
    geneontologygo geneontology gos termid term terms native""",
)
GROUP = Role(
    "groups",
    "group_column",
    """cluster clusterid clusters seuratclusters group groups module modulecolor modulecolors celltype list
    contrast comparison class category label pathway family set geneset""",
)
P = Role(
    "p-values",
    "p_column",
    "pvalue pval pvals pvalues p rawp rawpvalue nominalpvalue nompval puncorrected prchisq prt prf",
)
P_ADJUSTED = Role(
    "adjusted p-values",
    "p_column",
    """padj padjust padjusted pvaladj pvalsadj pvalueadj pvalueadjust pvalueadjusted adjpval adjpvalue adjp
    adjustedpvalue adjustedpval adjustedp correctedpvalue benjamini pfdrbh bh fdr fdrpvalue fdrqval fdrqvalue
    falsediscoveryrate qvalue qval qvalues""",
)
EFFECT = Role(
    "effects",
    "effect_column",
    """log2foldchange log2fc logfc avglog2fc avglogfc logfoldchange logfoldchanges log2foldchanges lfc l2fc
    log2ratio logratio summarylogfc avgdiff effectsize effect beta coef estimate""",
)
SCORE = Role(
    "scores",
    "rank_column",
    "stat statistic waldstat waldstatistic teststat t tstat tstatistic tvalue z zscore normz scores score",
)
EVIDENCE = Role(
    "evidence codes",
    None,
    "evidence evidencecode goevidencecode goevidence gotermevidencecode golinkagetype evidenceall",
)
QUALIFIER = Role("qualifiers", None, "qualifier qualifiers relation relationship negation")
CATEGORY = Role(
    "categories' names", "categories_column", "category categories categoryname group class set label"
)
IC = Role("information content", None, "ic informationcontent")
ROLES = (GENE, NAME, TERM, GROUP, P, P_ADJUSTED, EFFECT, SCORE, EVIDENCE, QUALIFIER)

# What else a load keeps, of a map or a table of ids.
SYMBOL = Role("symbols", None, f"{_SYMBOLS} genenamesprimary genename preferredname predictedgenename")
SYNONYMS = Role(
    "synonyms",
    None,
    "genenames genesynonym synonyms synonym dbobjectsynonym alias aliases aliassymbol prevsymbol",
)
DESCRIPTION = Role("descriptions", None, "genedescription proteinnames dbobjectname approvedname")
# Only beside GO ids may `description` be the term's.
ANY_DESCRIPTION = Role("descriptions", None, " ".join([*DESCRIPTION.aliases, "description"]))
ENTREZ = Role("Entrez ids", None, f"{_ENTREZ} geneid")
PRODUCT = Role("ids of a gene's products", None, _PRODUCTS)
TAXON = Role("taxa", None, "taxon taxid taxonid organismid")
NEGATED = Role("negations", None, "negated negation not")
REFERENCES = Role("references", None, "references reference dbreference pubmed")
CONFIDENCE = Role("scores", None, "argotppv ppv confidence probability score argotscore")

# The words that headers are made of, besides those of the roles.
HEADER_WORDS = (
    "gene|protein|term|symbol|name|identifier|id|accession|entry|locus|loci|tag|transcript|feature|probe|"
    "marker|query|target|source|list|item|ensembl|entrez|uniprot|uniprotkb|hgnc|mgi|ncbi|tair|agi|flybase|"
    "refseq|official|approved|stable|external|primary|systematic|orf|go|deg|hit|candidate|study|background|"
    "population|universe|cluster|group|module|class|category|pathway|family|label|set|description|first|"
    "second|from|to|node|interactor|bait|prey|human|mouse|my|input|significant|up|down|regulated|row"
)
# Headers even where the dataset has a gene of that name, as human has the synonym ID.
ALWAYS_HEADERS = {"gene", "genes", "id", "symbol", "geneid", "genesymbol", "genename", "term"}
