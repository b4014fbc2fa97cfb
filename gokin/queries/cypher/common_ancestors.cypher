MATCH path = (origin:Term)-[:<<relations>>*0.. {gokin: true}]->(t:Term)
WHERE origin.gokin_key IN [$a, $b]
WITH origin.gokin_key AS source, t.id AS term, t.name AS name, min(length(path)) AS distance
WITH term, name, min(CASE WHEN source = $a THEN distance END) AS distance_a,
                 min(CASE WHEN source = $b THEN distance END) AS distance_b
WHERE distance_a IS NOT NULL AND distance_b IS NOT NULL
RETURN term, name, distance_a, distance_b
ORDER BY distance_a + distance_b, term
