"""Categories from a file, a table or a name."""
