MATCH (child:Term)-[r:<<type>>]->(parent:Term) WHERE r.gokin
RETURN child.gokin_key AS source, parent.gokin_key AS target, r.gokin AS gokin
