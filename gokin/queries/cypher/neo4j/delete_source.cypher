MATCH (p:GokinSource {name: $name}) DETACH DELETE p
