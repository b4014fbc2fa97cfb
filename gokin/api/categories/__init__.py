"""Genes in categories."""
