// For each row: source, target, evidence, qualifier.
MATCH (g:Gene {gokin_key: source})-[r:<<type>>]->(t:Term {gokin_key: target})
WHERE r.gokin AND r.evidence = evidence AND r.qualifier = qualifier
DELETE r
