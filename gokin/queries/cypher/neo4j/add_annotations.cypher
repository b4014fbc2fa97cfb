// For each row: the element ids of both ends, and an annotation's properties.
MATCH (g) WHERE elementId(g) = source
MATCH (t) WHERE elementId(t) = target
CREATE (g)-[:<<type>> {
  evidence: evidence, qualifier: qualifier, references: references, original_ids: original_ids, gokin: gokin
}]->(t)
