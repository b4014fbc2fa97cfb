"""A study's table: its statistics, its hits, or its ranking."""
