"""Connections to the two engines, and the Cypher that runs on them."""
