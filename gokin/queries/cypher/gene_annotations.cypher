MATCH (g:Gene)-[r:<<type>>]->(t:Term) WHERE g.gokin_key IN $genes AND r.gokin
RETURN g.id AS id, g.symbol AS symbol, t.id AS term, t.name AS name, t.aspect AS aspect, t.obsolete AS obsolete,
       r.evidence AS evidence, r.qualifier AS qualifier, r.`references` AS `references`
