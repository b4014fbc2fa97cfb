// For each row: an annotation's ends and properties. A user's own properties on it stay.
MATCH (g:Gene {gokin_key: source})-[r:<<type>>]->(t:Term {gokin_key: target})
WHERE r.gokin AND r.evidence = evidence AND r.qualifier = qualifier
SET r.`references` = `references`, r.original_ids = original_ids
