MATCH (g:Gene) WHERE g.gokin_key IS NOT NULL AND g.dataset = $dataset AND NOT g.retired
RETURN g.gokin_key AS gokin_key, g.id AS id, g.symbol AS symbol, g.namespace AS namespace,
       g.synonyms AS synonyms, g.xrefs AS xrefs
