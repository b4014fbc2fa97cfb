MATCH (n:<<label>>)
WHERE n.retired AND NOT EXISTS { MATCH (n)-[r]->() WHERE r.gokin IS NULL OR NOT r.gokin }
                AND NOT EXISTS { MATCH (n)<-[r]-() WHERE r.gokin IS NULL OR NOT r.gokin }
RETURN n AS node
