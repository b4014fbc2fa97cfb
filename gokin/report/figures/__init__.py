"""The pictures, one to a file."""
