MATCH (g:Gene)-[r:<<type>>]->(:Term) WHERE g.gokin_key IS NOT NULL AND g.dataset = $dataset AND r.gokin
RETURN count(r) AS annotations
