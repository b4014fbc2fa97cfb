"""The Categorizer paper's methods."""
