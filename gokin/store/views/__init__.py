"""One dataset of one release in memory, under a choice of filters."""
