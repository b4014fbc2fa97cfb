"""Tests of gene sets against a list or a ranking."""
