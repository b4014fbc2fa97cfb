// One row a gene, and one string an annotation, cross the network several times faster than a row each.
MATCH (g:Gene)-[r:ANNOTATED_WITH]->(t:Term) WHERE g.gokin_key IS NOT NULL AND g.dataset = $dataset AND r.gokin
RETURN g.gokin_key AS gene,
       collect(t.gokin_key + $separator + coalesce(r.evidence, '') + $separator + coalesce(r.qualifier, '')) AS annotations
