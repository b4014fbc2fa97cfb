// For each row: the keys of two genes, and their similarity.
MATCH (g:Gene {gokin_key: source})
MATCH (h:Gene {gokin_key: target})
CREATE (g)-[:SIMILAR_TO {score: score, rank: rank, settings: settings, gokin: gokin}]->(h)
