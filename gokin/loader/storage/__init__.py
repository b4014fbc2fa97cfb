"""Turns validated tables into the graph, and moves a database from one release to the next."""
