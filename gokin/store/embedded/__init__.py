"""The embedded engine, Ladybug: a folder on disk."""
