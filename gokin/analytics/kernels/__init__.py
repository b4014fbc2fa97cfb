"""Compiled loops. They take only arrays and numbers, and release the GIL."""

from typing import Any

import numpy as np

type Array = np.ndarray[Any, np.dtype[Any]]
