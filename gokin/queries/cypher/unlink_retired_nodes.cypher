MATCH (n:<<label>>)-[r:<<type>>]->()
WHERE n.gokin_key IS NOT NULL AND n.retired AND r.gokin
DELETE r
