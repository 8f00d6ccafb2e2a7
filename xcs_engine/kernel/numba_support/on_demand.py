"""Parts of the kernel that few runs need, so that the first start does not wait for them.

Each is compiled and cached by itself once a run needs it, and is called by its address.
"""

import ctypes
from collections.abc import Callable
from typing import Any, get_type_hints

import numba
import numpy as np
from llvmlite import binding, ir
from numba.core import cgutils, types
from numpy.typing import NDArray

from xcs_engine.kernel.numba_support.bundle import Bundle
from xcs_engine.kernel.numba_support.compiler import Function, define_call, entry_point

_TYPES: dict[Any, Any] = {
    int: types.int64,
    float: types.float64,
    type(None): types.none,
    NDArray[np.uint32]: types.uint32[::1],
    NDArray[np.float64]: types.float64[::1],
}


class _Part:
    def __init__(self, function: Callable[..., Any], is_needed: Callable[[Any], Any]) -> None:
        self.is_needed = is_needed
        self.address = ctypes.c_void_p()
        self._function = function
        self._dispatcher: Any = entry_point(function)
        # Cached code finds the address by this name, wherever this process has put it.
        self._symbol = f"{function.__module__}.{function.__name__}"
        binding.add_symbol(self._symbol, ctypes.addressof(self.address))

    def signature(self, given: tuple[Any, ...]) -> Any:
        _, *arguments, result = get_type_hints(self._function).values()
        return _TYPES[result](given[0], *(_TYPES[each] for each in arguments))

    def load(self, bundle: Bundle) -> None:
        signature = self.signature((numba.typeof(bundle),))
        self._dispatcher.compile(signature)
        code = self._dispatcher.overloads[signature.args]
        self.address.value = code.library.get_pointer_to_function(code.fndesc.llvm_func_name)

    def emit_call(self, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        calls, result, given = context.call_conv, signature.return_type, signature.args
        pointer = calls.get_function_type(result, given).as_pointer()
        if self._symbol not in builder.module.globals:
            ir.GlobalVariable(builder.module, pointer, self._symbol)
        callee = builder.load(builder.module.get_global(self._symbol))
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, callee)):
            calls.return_user_exc(builder, RuntimeError, (f"{self._symbol} is not loaded",))
        status, value = calls.call_function(builder, callee, result, given, arguments)
        with cgutils.if_unlikely(builder, status.is_error):
            calls.return_status_propagate(builder, status)
        return value


_PARTS: list[_Part] = []


def on_demand(is_needed: Callable[[Any], Any]) -> Callable[[Function], Function]:
    """For a function of a bundle, and then of numbers and flat arrays as its annotations say."""

    def register(function: Function) -> Function:
        part = _Part(function, is_needed)
        _PARTS.append(part)
        define_call(function, part.signature, part.emit_call)
        return function

    return register


def load_parts(bundle: Bundle, everything: bool = False) -> None:
    """Compile those that this bundle needs, or load them from the disk cache."""
    for part in _PARTS:
        if not part.address and (everything or part.is_needed(bundle)):
            part.load(bundle)
