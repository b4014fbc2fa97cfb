"""The roles that columns have only in tables of annotations and of ids."""

from gokin.loader.tables.roles import Role


def _role(what: str, aliases: str) -> Role:
    return Role(what, None, tuple(aliases.split()))


SYMBOL = _role(
    "symbols",
    """symbol genesymbol dbobjectsymbol genenamesprimary genename externalgenename hgncsymbol mgisymbol
    approvedsymbol officialsymbol preferredname predictedgenename""",
)
SYNONYMS = _role(
    "synonyms", "genenames genesynonym synonyms synonym dbobjectsynonym alias aliases aliassymbol prevsymbol"
)
GENE_DESCRIPTION = _role("descriptions", "genedescription proteinnames dbobjectname approvedname")
# Beside GO ids, `description` may be the term's.
DESCRIPTION = _role("descriptions", " ".join([*GENE_DESCRIPTION.aliases, "description"]))
ENTREZ = _role(
    "Entrez ids",
    """entrez entrezid entrezgene entrezgeneid ncbigene ncbigeneid ncbigeneformerlyentrezgeneid geneid
    eg egid""",
)
PRODUCT = _role(
    "ids of a gene's products",
    """transcript transcriptid transcriptname transcriptstableid ensembltranscriptid peptidename proteinid
    proteinstableid ensemblpeptideid entryname""",
)
TAXON = _role("taxa", "taxon taxid taxonid organismid")
NEGATED = _role("negations", "negated negation not")
REFERENCES = _role("references", "references reference dbreference pubmed")
CONFIDENCE = _role("scores", "argotppv ppv confidence probability score argotscore")
