"""A value type for kernels: 64 float32 numbers that stay in the processor's vector registers.

Kernels score one item against a block of 64 others at a time. Written as inner loops, those 64 steps
pass through memory and vectorise only at the compiler's whim. As one LLVM vector they always do, on any
processor. A mask is a uint64 with one bit a lane. Arrays are C-contiguous float32, with no bounds checks.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from gokin.analytics.kernels.jit import intrinsic, overload

LANES = 64
SQUARE = 16  # the side of the squares that `transpose_square` turns

_INT32 = ir.IntType(32)
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_BITS = ir.VectorType(ir.IntType(1), LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_lanes = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _address(context: Any, builder: Any, kind: Any, array: Any, row: Any, column: Any, vector: Any) -> Any:
    assert (kind.dtype, kind.ndim, kind.layout) == (types.float32, 2, "C")
    view = context.make_array(kind)(context, builder, array)
    offset = builder.add(builder.mul(row, cgutils.unpack_tuple(builder, view.shape)[1]), column)
    return builder.bitcast(builder.gep(view.data, [offset]), vector.as_pointer())


def _shuffle(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INT32, len(order)), order))


@intrinsic
def load(_: Any, array: Any, row: Any, column: Any) -> Any:
    """Read array[row, column : column + LANES]."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(
            _address(context, builder, array, values[0], values[1], values[2], _VECTOR), align=4
        )

    return _lanes(array, types.intp, types.intp), emit


@intrinsic
def store(_: Any, array: Any, row: Any, column: Any, value: Any) -> Any:
    """Write array[row, column : column + LANES]."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(
            values[3], _address(context, builder, array, values[0], values[1], values[2], _VECTOR), align=4
        )

    return types.void(array, types.intp, types.intp, _lanes), emit


@intrinsic
def splat(_: Any, number: Any) -> Any:
    """Put one number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = builder.insert_element(ir.Constant(_VECTOR, ir.Undefined), values[0], _INT32(0))
        return _shuffle(builder, first, first, [0] * LANES)

    return _lanes(types.float32), emit


@intrinsic
def where(_: Any, mask: Any, if_set: Any, otherwise: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(builder.bitcast(values[0], _BITS), values[1], values[2])

    return _lanes(types.uint64, _lanes, _lanes), emit


@intrinsic
def transpose_square(
    _: Any, source: Any, row: Any, column: Any, target: Any, to_row: Any, to_column: Any
) -> Any:
    """Copy a square of `source` to `target`, turned over. Four rounds of interleaving rows do it."""
    vector, half = ir.VectorType(ir.FloatType(), SQUARE), SQUARE // 2
    interleavings = [[start + n // 2 + n % 2 * SQUARE for n in range(SQUARE)] for start in (0, half)]

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        def lines(kind: Any, array: Any, top: Any, left: Any) -> list[Any]:
            rows = [builder.add(top, top.type(n)) for n in range(SQUARE)]
            return [_address(context, builder, kind, array, row, left, vector) for row in rows]

        rows = [builder.load(line, align=4) for line in lines(source, *values[:3])]
        for _ in range(4):
            rows = [
                _shuffle(builder, rows[n], rows[n + half], way) for n in range(half) for way in interleavings
            ]
        for turned, line in zip(rows, lines(target, *values[3:]), strict=True):
            builder.store(turned, line, align=4)

    return types.void(source, types.intp, types.intp, target, types.intp, types.intp), emit


def _binary(result: Any, instruction: Callable[[Any, Any, Any], Any]) -> Any:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        return result(_lanes, _lanes), lambda context, builder, signature, values: instruction(
            builder, *values
        )

    return apply


def _comparison(sign: str) -> Any:
    return _binary(types.uint64, lambda b, x, y: b.bitcast(b.fcmp_ordered(sign, x, y), ir.IntType(LANES)))


def _extreme(sign: str) -> Any:
    return _binary(_lanes, lambda b, x, y: b.select(b.fcmp_ordered(sign, x, y), x, y))


def _define(symbol: Any, apply: Any) -> None:
    @overload(symbol)
    def on_lanes(left: Any, right: Any) -> Any:
        def call(left: Any, right: Any) -> Any:
            return apply(left, right)

        return call if left == right == _lanes else None


greater, equal = _comparison(">"), _comparison("==")
maximum, minimum = _extreme(">"), _extreme("<")
_define(operator.add, _binary(_lanes, ir.IRBuilder.fadd))
_define(operator.sub, _binary(_lanes, ir.IRBuilder.fsub))
_define(operator.mul, _binary(_lanes, ir.IRBuilder.fmul))
_define(operator.truediv, _binary(_lanes, ir.IRBuilder.fdiv))
