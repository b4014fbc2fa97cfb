"""Figures and HTML, from result tables."""
