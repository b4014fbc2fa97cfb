MATCH path = (origin:Term {gokin_key: $id})-[:<<relations>>*0.. {gokin: true}]->(t:Term)
RETURN t.id AS term, t.name AS name, min(length(path)) AS distance
ORDER BY distance, term
