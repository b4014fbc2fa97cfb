// For each row: source, target.
MATCH (child:Term {gokin_key: source})-[r:<<type>>]->(parent:Term {gokin_key: target})
WHERE r.gokin
DELETE r
