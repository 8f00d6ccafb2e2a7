"""The decorators that compile the kernel. All of Numba's options are set here.

`numba.njit` optimises each function and makes its machine code, with all its callees, and then
does so again for each caller up the chain. That takes a minute for this kernel. So only an
`entry_point` gets machine code, and the functions that it calls are optimised once, as part of it.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import codegen, compiler, types
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from xcs_engine.kernel.numba_support.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL."""
    # Without Numba's runtime nothing allocates, and nothing pays for reference counting.
    dispatcher = numba.njit(
        function, _nrt=False, nogil=True, error_model="numpy", no_cfunc_wrapper=True
    )
    dispatcher._cache = KernelCache(function)
    return cast("Function", dispatcher)


def compiled(function: Function) -> Function:
    """Let compiled code call a function. To call it from Python, wrap it in `entry_point`."""
    return _register(function, inline=False)


def inlined(function: Function) -> Function:
    """The same, for a function whose body should go into each caller."""
    return _register(function, inline=True)


class _UnfinishedLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """LLVM code that is only ever linked into its callers."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _register(function: Function, inline: bool) -> Function:
    @functools.cache
    def compile_for(argument_types: tuple[Any, ...]) -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt, flags.error_model, flags.forceinline = False, "numpy", inline
        typing, target = cpu_target.typing_context, cpu_target.target_context
        library = _UnfinishedLibrary(target.codegen(), function.__name__)
        return compiler.compile_extra(
            typing, target, function, argument_types, None, flags, {}, library
        )

    class _Typing(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, argument_types: tuple[Any, ...], _: object) -> Any:
            return compile_for(tuple(map(_widen, argument_types))).signature

    infer_global(function, types.Function(_Typing))

    @lower_builtin(function, types.misc.VarArg(types.Any))  # type: ignore[untyped-decorator]
    def _call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        callee = compile_for(signature.args)
        context.add_linking_libs([callee.library])
        return context.call_internal(builder, callee.fndesc, signature, arguments)

    return function


def _widen(kind: Any) -> Any:
    """Pass every whole number as int64, or each width and constant would compile a new copy."""
    return types.int64 if isinstance(kind, types.Integer) else types.misc.unliteral(kind)
