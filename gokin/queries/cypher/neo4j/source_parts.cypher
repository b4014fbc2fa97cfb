MATCH (p:GokinSource {name: $name}) RETURN p.content AS content ORDER BY p.part
