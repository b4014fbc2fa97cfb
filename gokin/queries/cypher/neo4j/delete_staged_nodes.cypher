MATCH (n:GokinStaged) WHERE NOT EXISTS { (n)-[r]-() WHERE r.gokin IS NULL OR r.gokin <> true }
CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 10000 ROWS
