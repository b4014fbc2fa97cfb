MATCH (p:GokinSource) RETURN p.name AS name, sum(coalesce(p.size, size(p.content))) AS size
