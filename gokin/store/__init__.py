"""The graph's life: connect to it, read it, write it, and move it from one release to the next."""
