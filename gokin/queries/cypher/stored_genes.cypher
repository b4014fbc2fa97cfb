// Of one dataset, or of all if it is ''.
MATCH (g:Gene) WHERE g.gokin_key IS NOT NULL AND NOT g.retired AND ($dataset = '' OR g.dataset = $dataset)
RETURN g.gokin_key AS gokin_key, g.dataset AS dataset, g.id AS id, g.namespace AS namespace,
       g.symbol AS symbol, g.name AS name, g.synonyms AS synonyms, g.xrefs AS xrefs, g.taxon AS taxon,
       g.retired AS retired
