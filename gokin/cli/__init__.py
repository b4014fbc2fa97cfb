"""The commands: each parses options, calls the API and prints."""
