"""Compiled loops. They take only arrays and numbers, and release the GIL."""

from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
