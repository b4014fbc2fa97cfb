MATCH (p:GokinSource) WHERE NOT p.name IN $kept DETACH DELETE p
