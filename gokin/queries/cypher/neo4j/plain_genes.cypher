// The genes with nothing of a user's: no label, property or relationship, and no property on gokin's relationships.
UNWIND $keys AS key
MATCH (g:Gene {gokin_key: key})
WHERE size(labels(g)) = 1 AND all(name IN keys(g) WHERE name IN $gene_properties)
  AND NOT EXISTS {
    (g)-[r]-()
    WHERE r.gokin IS NULL OR r.gokin <> true
       OR (type(r) <> 'SIMILAR_TO' AND any(name IN keys(r) WHERE NOT name IN $annotation_properties))
  }
RETURN collect(key) AS keys
