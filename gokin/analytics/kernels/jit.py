"""The numba settings of every kernel."""

from collections.abc import Callable
from typing import Any

import numba
import numba.extending

# Without fastmath, sums keep their order, so tile size and thread count cannot change a score.
_SETTINGS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first use, and keep the machine code on disk."""
    return numba.njit(cache=True, **_SETTINGS)(function)


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a step that only kernels call."""
    return numba.njit(forceinline=True, no_cpython_wrapper=True, **_SETTINGS)(function)


def intrinsic(typing: Callable[..., Any]) -> Callable[..., Any]:
    """Define an operation by the LLVM instructions that it stands for."""
    return numba.extending.intrinsic(typing)


def overload(symbol: Any) -> Callable[[Callable[..., Any]], Any]:
    """Give an operator a meaning for further types."""
    return numba.extending.overload(symbol, jit_options={"forceinline": True})
