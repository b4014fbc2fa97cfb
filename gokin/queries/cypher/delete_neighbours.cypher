MATCH (g:Gene)-[r:SIMILAR_TO]->(:Gene)
WHERE r.gokin AND g.gokin_key IS NOT NULL AND g.dataset = $dataset AND coalesce(r.settings, '') = $settings
DELETE r
