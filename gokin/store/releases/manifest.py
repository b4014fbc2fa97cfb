"""TEMPORARY."""

from gokin.store.manifest import *  # noqa: F403
