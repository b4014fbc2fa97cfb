// For each row: source.
MATCH (g:Gene {gokin_key: source})-[r:SIMILAR_TO]->(:Gene)
WHERE r.gokin
DELETE r
