MATCH (g:Gene)-[r:SIMILAR_TO]->(:Gene) WHERE r.gokin AND g.gokin_key IS NOT NULL
RETURN g.dataset AS dataset, coalesce(r.settings, '') AS settings, count(r) AS neighbours
