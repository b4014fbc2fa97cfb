"""From a study's table to its hits, for every analysis that takes one."""
