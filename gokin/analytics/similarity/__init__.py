"""Similarity of terms and genes, and what builds on it."""
