MATCH (n:<<label>>)-[r:<<type>>]->(t:Term) WHERE r.gokin
RETURN n.gokin_key AS source, t.gokin_key AS target, r AS properties
