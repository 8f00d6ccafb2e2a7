"""Processor operations that Numba does not expose. LLVM picks the instructions for each CPU."""

import ctypes
from typing import Any

from llvmlite import ir
from numba.core import cgutils, codegen, config, types
from numba.extending import intrinsic, models, register_model

WORD_SLOTS = 64
BLOCK_WORDS = 8
BLOCK_SLOTS = BLOCK_WORDS * WORD_SLOTS
LANES = 4
SUMS = 8

_FEATURES = codegen.get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
_CAN_COMPRESS = {"+avx512vbmi2", "+bmi2"} <= set(_FEATURES.split(","))
PLACES_AT_ONCE = 16 if _CAN_COMPRESS else 4

Callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)


def address_of(callback: Any) -> int:
    # `ctypes.cast` would make a cycle, which keeps the callback's whole run in memory.
    return ctypes.c_void_p.from_address(ctypes.addressof(callback)).value or 0


_FLAG, _NUMBER, _WORD = ir.IntType(1), ir.IntType(32), ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, BLOCK_WORDS)
_FLOATS = ir.VectorType(ir.DoubleType(), LANES)


class _VectorType(types.Type):
    """Numbers side by side in vector registers."""

    def __init__(self, name: str, layout: Any) -> None:
        self.layout = layout
        super().__init__(name)


_BLOCK, _LANES = _VectorType("Block", _VECTOR), _VectorType("Lanes", _FLOATS)
_SUMS = _VectorType("Sums", ir.VectorType(ir.DoubleType(), SUMS))


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector_type: _VectorType) -> None:
        super().__init__(manager, vector_type, vector_type.layout)


def _operation(result: Any, arity: int, emit: Any) -> Any:
    """Define a compiled function from `emit(builder, *values)`. An array comes as its address."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        operands = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else value
            for kind, value in zip(signature.args, values, strict=True)
        ]
        emitted = emit(builder, *operands)
        return context.get_dummy_value() if result is types.none else emitted

    def typed(*kinds: Any) -> Any:
        widened = (types.int64 if isinstance(kind, types.Integer) else kind for kind in kinds)
        return result(*widened), generate

    typers = {
        1: lambda _, first: typed(first),
        2: lambda _, first, second: typed(first, second),
        3: lambda _, first, second, third: typed(first, second, third),
        4: lambda _, first, second, third, fourth: typed(first, second, third, fourth),
    }
    return intrinsic(typers[arity])


def _as_block(builder: Any, words: Any) -> Any:
    return builder.bitcast(words, _VECTOR.as_pointer())


def _any_bit(builder: Any, block: Any) -> Any:
    nonzero = builder.icmp_unsigned("!=", block, _VECTOR(None))
    flags = ir.IntType(BLOCK_WORDS)
    return builder.icmp_unsigned("!=", builder.bitcast(nonzero, flags), flags(0))


def _as_lanes(builder: Any, floats: Any, start: Any) -> Any:
    return builder.bitcast(builder.gep(floats, [start]), _FLOATS.as_pointer())


def _repeat(builder: Any, value: Any, times: int = LANES) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, times)(None), value, _WORD(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_NUMBER, times)(None))


def _dot(builder: Any, one: Any, other: Any) -> Any:
    products = builder.fmul(one, other)
    a, b, c, d = (builder.extract_element(products, _WORD(lane)) for lane in range(LANES))
    return builder.fadd(builder.fadd(a, c), builder.fadd(b, d))


def _are_within(builder: Any, bounds: Any, values: Any, start: Any) -> Any:
    """Flipping the bits of an upper bound and its value makes it a lower bound like the others."""
    singles, pairs = ir.VectorType(_NUMBER, LANES), ir.VectorType(_NUMBER, 2 * LANES)

    def load(numbers: Any, at: Any, layout: Any) -> Any:
        return builder.load(
            builder.bitcast(builder.gep(numbers, [at]), layout.as_pointer()), align=4
        )

    once, flips = load(values, start, singles), pairs([0, -1] * LANES)
    twice = builder.shuffle_vector(once, once, pairs([lane // 2 for lane in range(2 * LANES)]))
    lowest = builder.xor(load(bounds, builder.add(start, start), pairs), flips)
    outside = builder.icmp_unsigned(">", lowest, builder.xor(twice, flips))
    flags = ir.IntType(2 * LANES)
    return builder.icmp_unsigned("==", builder.bitcast(outside, flags), flags(0))


def _intrinsic(builder: Any, name: str, *operands: Any) -> Any:
    kind = ir.FunctionType(operands[0].type, [each.type for each in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), operands)


def _take_places_one_by_one(builder: Any, places: Any, at: Any, word: Any, first: Any) -> Any:
    for step in range(PLACES_AT_ONCE):
        place = builder.add(first, builder.cttz(word, _FLAG(0)))
        target = builder.gep(places, [builder.add(at, _WORD(step))])
        builder.store(builder.trunc(place, _NUMBER), target)
        word = builder.and_(word, builder.sub(word, _WORD(1)))
    return word


def _take_places_together(builder: Any, places: Any, at: Any, word: Any, first: Any) -> Any:
    """LLVM's stand-in for this instruction of AVX-512 would be far slower than the loop above."""
    every = ir.VectorType(ir.IntType(8), WORD_SLOTS)(list(range(WORD_SLOTS)))
    flags = builder.bitcast(word, ir.VectorType(_FLAG, WORD_SLOTS))
    # Filling the rest with zeros would make AMD's processors wait for the register's last value.
    packed = _intrinsic(builder, "llvm.experimental.vector.compress.v64i8", every, flags, every)
    numbers = ir.VectorType(_NUMBER, PLACES_AT_ONCE)
    lowest = builder.shuffle_vector(packed, packed, numbers(list(range(PLACES_AT_ONCE))))
    firsts = _repeat(builder, builder.trunc(first, _NUMBER), PLACES_AT_ONCE)
    target = builder.bitcast(builder.gep(places, [at]), numbers.as_pointer())
    builder.store(builder.add(builder.zext(lowest, numbers), firsts), target, align=4)
    return _intrinsic(builder, "llvm.x86.bmi.pdep.64", _WORD(-1 << PLACES_AT_ONCE), word)


def _add_to_lane(builder: Any, sums: Any, lane: Any, value: Any) -> Any:
    lanes = _repeat(builder, builder.trunc(lane, _NUMBER), SUMS)
    is_chosen = builder.icmp_unsigned("==", lanes, lanes.type(list(range(SUMS))))
    return builder.select(is_chosen, builder.fadd(sums, _repeat(builder, value, SUMS)), sums)


def _divide_or(builder: Any, sums: Any, divisors: Any, otherwise: Any) -> Any:
    is_zero = builder.fcmp_ordered("==", divisors, divisors.type(None))
    return builder.select(is_zero, _repeat(builder, otherwise, SUMS), builder.fdiv(sums, divisors))


def _store_and_find_highest(builder: Any, floats: Any, sums: Any) -> Any:
    builder.store(sums, builder.bitcast(floats, sums.type.as_pointer()), align=8)
    for distance in (4, 2, 1):
        order = ir.VectorType(_NUMBER, SUMS)([lane ^ distance for lane in range(SUMS)])
        others = builder.shuffle_vector(sums, sums, order)
        sums = builder.select(builder.fcmp_ordered(">", others, sums), others, sums)
    return builder.extract_element(sums, _WORD(0))


def _call(builder: Any, address: Any, first: Any, second: Any) -> Any:
    function = builder.inttoptr(address, ir.FunctionType(_WORD, [_WORD, _WORD]).as_pointer())
    return builder.call(function, [first, second])


count_bits = _operation(types.int64, 1, lambda builder, word: builder.ctpop(word))
take_places = _operation(
    types.int64, 4, _take_places_together if _CAN_COMPRESS else _take_places_one_by_one
)
"""From a position of a uint32 array on, write the places of a word's lowest set bits, each plus a
number. It always writes `PLACES_AT_ONCE`, and returns the word without those bits."""

load_block = _operation(
    _BLOCK, 1, lambda builder, words: builder.load(_as_block(builder, words), align=8)
)
store_block = _operation(
    types.none,
    2,
    lambda builder, words, block: builder.store(block, _as_block(builder, words), align=8),
)
block_without = _operation(
    _BLOCK, 2, lambda builder, block, other: builder.and_(block, builder.not_(other))
)
blocks_overlap = _operation(
    types.boolean, 2, lambda builder, block, other: _any_bit(builder, builder.and_(block, other))
)

# Numba's own loops over so few floats spend most of their time on setting up.
load_lanes = _operation(
    _LANES, 2, lambda builder, floats, at: builder.load(_as_lanes(builder, floats, at), align=8)
)
store_lanes = _operation(
    types.none,
    3,
    lambda builder, floats, at, lanes: builder.store(
        lanes, _as_lanes(builder, floats, at), align=8
    ),
)
scale_lanes = _operation(
    _LANES, 2, lambda builder, lanes, factor: builder.fmul(lanes, _repeat(builder, factor))
)
add_lanes = _operation(_LANES, 2, lambda builder, one, other: builder.fadd(one, other))
dot_lanes = _operation(types.float64, 2, _dot)

# Adding to an array's elements in no order makes each addition wait for the last one's store.
new_sums = _operation(_SUMS, 1, lambda builder, start: _repeat(builder, start, SUMS))
add_to_sum = _operation(_SUMS, 3, _add_to_lane)
divide_sums = _operation(_SUMS, 3, _divide_or)
"""Each of the first by the second, with the third argument where that is 0."""
store_and_find_highest = _operation(types.float64, 2, _store_and_find_highest)

are_within = _operation(types.boolean, 3, _are_within)
"""Whether `LANES` uint32 from a position on each lie within their pair of bounds."""

call_address = _operation(types.int64, 3, _call)
"""Call a `Callback`, or compiled code like one, with two whole numbers."""
