"""Throwaway databases on both engines."""
