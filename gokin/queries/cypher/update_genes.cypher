// For each row: a gene's properties.
MATCH (g:Gene {gokin_key: gokin_key})
SET g.dataset = dataset, g.id = id, g.namespace = namespace, g.symbol = symbol, g.name = name,
    g.synonyms = synonyms, g.xrefs = xrefs, g.taxon = taxon, g.retired = retired
