// For each row: the element ids of both ends.
MATCH (child) WHERE elementId(child) = source
MATCH (parent) WHERE elementId(parent) = target
CREATE (child)-[:<<type>> {gokin: gokin}]->(parent)
