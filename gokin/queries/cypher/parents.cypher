MATCH (c:Term)-[:<<relations>> {gokin: true}]->(p:Term) WHERE c.gokin_key IN $ids
RETURN c.id AS child, p.id AS parent
