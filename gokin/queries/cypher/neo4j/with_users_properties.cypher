UNWIND $sources AS source
MATCH (:<<label>> {gokin_key: source})-[r:<<type>>]->(t:Term)
WHERE r.gokin = true AND any(name IN keys(r) WHERE NOT name IN $ours)
RETURN source, t.gokin_key AS target, properties(r) AS properties
