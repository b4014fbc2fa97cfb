MATCH (origin:Term {gokin_key: $id})<-[:<<relations>>*0.. {gokin: true}]-(t:Term)
WITH DISTINCT t
MATCH (g:Gene)-[r:<<type>>]->(t) WHERE g.gokin_key IS NOT NULL AND g.dataset = $dataset AND r.gokin
RETURN g.id AS id, g.symbol AS symbol, t.id AS term, t.name AS name, t.aspect AS aspect, t.obsolete AS obsolete,
       r.evidence AS evidence, r.qualifier AS qualifier, r.`references` AS `references`
