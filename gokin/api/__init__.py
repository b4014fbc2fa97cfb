"""The public API, which `gokin` exports and both front ends call."""
