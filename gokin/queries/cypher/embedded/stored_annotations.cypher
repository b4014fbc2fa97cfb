// Of one dataset, or of all if it is ''.
MATCH (g:Gene)-[r:<<type>>]->(t:Term) WHERE r.gokin AND ($dataset = '' OR g.dataset = $dataset)
RETURN g.gokin_key AS source, t.gokin_key AS target, r.evidence AS evidence, r.qualifier AS qualifier,
       r.`references` AS `references`, r.original_ids AS original_ids, r.gokin AS gokin
