"""Bundles: dataclasses of arrays that compiled code takes as a single pointer.

Numba passes a tuple of arrays by value, seven words an array, and counts references to each
array of a `structref`. Either costs more than a step of XCS does. A bundle instead keeps a table
of its fields' addresses and shapes, from which compiled code reads what it needs.
"""

from dataclasses import dataclass, fields
from functools import cache, reduce
from typing import Any, Self

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import (
    NativeValue,
    lower_getattr_generic,
    models,
    register_model,
    unbox,
)

_WORD = ir.IntType(64)
_ENTRY_WORDS = 4  # an address and up to three dimensions


class BundleType(types.Type):
    def __init__(self, name: str, members: dict[str, Any]) -> None:
        self.members = members
        self._key = f"{name} {members}"  # Numba hashes it at every turn.
        super().__init__(name)

    @property
    def key(self) -> str:
        return self._key


@dataclass(frozen=True)
class Bundle:
    """Fields are writable C-ordered arrays, or records that `record` made.

    A field has the same dtype and rank in every instance of a class.
    """

    def __post_init__(self) -> None:
        # This runs for every deck, so it makes as few calls of NumPy as it can.
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        words, kinds = list[int](), []
        for value in values.values():
            is_record = isinstance(value, np.void)
            array: Any = value.base if is_record else value
            shape = () if is_record else array.shape
            assert array.flags.c_contiguous
            words += (array.ctypes.data, *shape, *[0] * (_ENTRY_WORDS - 1 - len(shape)))
            kinds.append((array.dtype, len(shape)))
        table, layout = np.array(words, np.int64), (type(self), *kinds)
        if layout not in _TYPES:
            members = {name: _member_type(value) for name, value in values.items()}
            _TYPES[layout] = BundleType(type(self).__name__, members)
        vars(self).update(_table=table, _address=table.ctypes.data, _numba_type_=_TYPES[layout])

    @property
    def address(self) -> int:
        """What compiled code is given in the bundle's place."""
        return int(vars(self)["_address"])

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        raise TypeError("A bundle holds addresses, so it cannot be copied or pickled")


_TYPES: dict[tuple[Any, ...], BundleType] = {}


def record(dtype: np.dtype[Any], **values: Any) -> Any:
    """Make a mutable struct of scalars, whose fields are attributes in Python as in the kernel."""
    struct = np.zeros(1, np.dtype((np.record, dtype)))[0]
    for name, value in values.items():
        struct[name] = value
    return struct


def record_of(**values: Any) -> Any:
    """The same, with the type of each field taken from its first value."""
    layout = _layout_of(tuple(zip(values, map(type, values.values()), strict=True)))
    return np.array([tuple(values.values())], layout)[0]


@cache
def _layout_of(members: tuple[Any, ...]) -> np.dtype[Any]:
    return np.dtype((np.record, np.dtype(list(members), align=True)))


def _member_type(value: Any) -> Any:
    scalar = numba.from_dtype(value.dtype)
    return scalar if isinstance(value, np.void) else types.Array(scalar, value.ndim, "C")


@register_model(BundleType)
class _BundleModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, bundle_type: BundleType) -> None:
        super().__init__(manager, bundle_type, _WORD.as_pointer())


@unbox(BundleType)  # type: ignore[untyped-decorator]
def _unbox_bundle(bundle_type: BundleType, bundle: Any, context: Any) -> Any:
    address = context.pyapi.object_getattr_string(bundle, "_address")
    pointer = context.pyapi.long_as_voidptr(address)
    context.pyapi.decref(address)
    return NativeValue(context.builder.bitcast(pointer, _WORD.as_pointer()))


@infer_getattr
class _BundleAttributes(AttributeTemplate):  # type: ignore[misc]
    key = BundleType

    def generic_resolve(self, bundle_type: BundleType, name: str) -> Any:
        return bundle_type.members.get(name)


@lower_getattr_generic(BundleType)  # type: ignore[untyped-decorator]
def _read_member(context: Any, builder: Any, bundle_type: BundleType, table: Any, name: str) -> Any:
    members = bundle_type.members
    member, entry = members[name], list(members).index(name) * _ENTRY_WORDS

    def read(offset: int) -> Any:
        word = builder.load(builder.gep(table, [_WORD(entry + offset)]))
        # The table never changes, so LLVM may lift these loads out of loops.
        word.set_metadata("invariant.load", builder.module.add_metadata([]))
        return word

    if not isinstance(member, types.Array):
        return builder.inttoptr(read(0), context.get_value_type(member))

    layout, item = context.data_model_manager[member], context.get_data_type(member.dtype)
    item_size = _WORD(context.get_abi_sizeof(item))
    shape = [read(1 + axis) for axis in range(member.ndim)]
    strides = [item_size]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    parts = {
        "nitems": reduce(builder.mul, shape),
        "itemsize": item_size,
        "data": builder.inttoptr(read(0), item.as_pointer()),
        "shape": cgutils.pack_array(builder, shape),
        "strides": cgutils.pack_array(builder, strides),
    }
    array = layout.get_value_type()(None)
    for part, value in parts.items():
        array = layout.set(builder, array, value, part)
    return array
