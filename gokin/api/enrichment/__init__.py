"""Enrichment of lists, studies and rankings."""
