MATCH (p:GokinSource) RETURN DISTINCT p.name AS name
