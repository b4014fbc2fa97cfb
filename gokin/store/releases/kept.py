"""TEMPORARY."""

from gokin.store.kept import *  # noqa: F403
