"""The numba settings of every kernel."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
import numba.extending
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

# Without fastmath, sums keep their order, so tile size and thread count cannot change a score.
_SETTINGS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    """A cache that is damaged, full or read-only costs a compilation, and nothing else."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # Cached code needs only the runtime. numba would also import its whole compiler.
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        except Exception:  # a damaged pickle can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first use, and keep the machine code on disk if there is a place for it."""
    compiled = numba.njit(**_SETTINGS)(function)
    with suppress(RuntimeError):  # no folder can be written
        compiled._cache = _OptionalCache(function)
    return compiled


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a step that only kernels call."""
    return numba.njit(forceinline=True, no_cpython_wrapper=True, **_SETTINGS)(function)


def intrinsic(typing: Callable[..., Any]) -> Callable[..., Any]:
    """Define an operation by the LLVM instructions that it stands for."""
    return numba.extending.intrinsic(typing)


def overload(symbol: Any) -> Callable[[Callable[..., Any]], Any]:
    """Give an operator a meaning for further types."""
    return numba.extending.overload(symbol, jit_options={"forceinline": True})
