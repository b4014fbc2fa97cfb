// The neighbours in a dataset, and those whose IC came from it.
MATCH (g:Gene)-[r:SIMILAR_TO]->(:Gene)
WHERE r.gokin AND g.gokin_key IS NOT NULL AND (g.dataset = $dataset OR r.settings CONTAINS $ic_setting)
DELETE r
