"""Compiled loops. They take only arrays and numbers, and release the GIL."""
