// For each row: source, target, evidence, qualifier. One that was made by hand may lack the last two.
MATCH (g:Gene {gokin_key: source})-[r:<<type>>]->(t:Term {gokin_key: target})
WHERE r.gokin AND coalesce(r.evidence, '?') = coalesce(evidence, '?')
  AND coalesce(r.qualifier, '?') = coalesce(qualifier, '?')
DELETE r
