"""Bytes to checked tables. Nothing here knows a database."""
