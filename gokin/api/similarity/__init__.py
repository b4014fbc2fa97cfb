"""Similarity, neighbours and clusters."""
