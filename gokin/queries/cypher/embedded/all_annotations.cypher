// A user's own relationships of this type too.
MATCH (g:Gene)-[r:<<type>>]->(t:Term)
RETURN g.gokin_key AS source, t.gokin_key AS target, r.evidence AS evidence, r.qualifier AS qualifier,
       r.`references` AS `references`, r.original_ids AS original_ids, r.gokin AS gokin
