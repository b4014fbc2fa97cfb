MATCH (origin:Term {gokin_key: $id})<-[:<<relations>>*0.. {gokin: true}]-(t:Term)
WITH DISTINCT t
// With IS NOT NULL, Neo4j would scan the genes for each term while its index statistics lag behind a load.
MATCH (g:Gene)-[r:<<type>>]->(t) WHERE coalesce(g.gokin_key, '') <> '' AND g.dataset = $dataset AND r.gokin
RETURN g.id AS id, g.symbol AS symbol, t.id AS term, t.name AS name, t.aspect AS aspect, t.obsolete AS obsolete,
       r.evidence AS evidence, r.qualifier AS qualifier, r.`references` AS `references`
