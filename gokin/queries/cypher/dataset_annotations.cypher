MATCH (g:Gene) WHERE g.gokin_key IS NOT NULL AND g.dataset = $dataset
MATCH (g)-[r:<<type>>]->(t:Term) WHERE r.gokin AND t.aspect IN $aspects
RETURN g.id AS id, g.symbol AS symbol, t.id AS term, t.name AS name, t.aspect AS aspect, t.obsolete AS obsolete,
       r.evidence AS evidence, r.qualifier AS qualifier, r.`references` AS `references`
