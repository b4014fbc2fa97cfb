"""Files and URLs to validated tables, and those tables to the graph."""
