"""The named Cypher statements, and the graph questions that use them."""
