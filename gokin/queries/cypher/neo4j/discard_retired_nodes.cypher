// Takes out of sight the retired nodes with no label, property or relationship of a user's.
MATCH (n:<<label>>) WHERE n.gokin_key IS NOT NULL AND n.retired
WITH n
WHERE size(labels(n)) = 1 AND all(key IN keys(n) WHERE key IN $properties)
  AND NOT EXISTS { (n)-[r]-() WHERE r.gokin IS NULL OR r.gokin <> true }
REMOVE n:<<label>> SET n:GokinStaged
