"""The decorators that compile the kernel. All of Numba's options are set here.

Only an `entry_point` gets machine code. The functions that it calls become part of it.
"""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
from numba.core import compiler, types
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from xcs_engine.kernel.numba_support.cache import KernelCache
from xcs_engine.kernel.numba_support.pipeline import InnerLibrary, KernelPipeline

Function = TypeVar("Function", bound=Callable[..., Any])


class Style(NamedTuple):
    """How an inner function is compiled."""

    inline: bool
    checked: bool = False
    """It may allocate, and a bad index or a division by zero raises, as in Python."""
    pipeline: Any = KernelPipeline


_CALLED, INLINED = Style(inline=False), Style(inline=True)


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL."""
    # Without Numba's runtime nothing allocates, and nothing pays for reference counting.
    dispatcher = numba.njit(
        function,
        _nrt=False,
        nogil=True,
        error_model="numpy",
        no_cfunc_wrapper=True,
        pipeline_class=KernelPipeline,
    )
    dispatcher._cache = KernelCache(function)
    return cast("Function", dispatcher)


def compiled(function: Function) -> Function:
    """Let compiled code call a function. To call it from Python, wrap it in `entry_point`."""
    return register(function, _CALLED)


def inlined(function: Function) -> Function:
    """The same, for a function whose body should go into each caller."""
    return register(function, INLINED)


def register(function: Function, style: Style) -> Function:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return emit_call(context, builder, function, style, signature.args, arguments)

    define_call(function, functools.partial(signature_of, function, style), emit)
    return function


def define_call(
    function: Function, signature_for: Callable[[Any], Any], emit: Callable[..., Any]
) -> None:
    """Tell Numba what a call with these types of argument returns, and how to make it."""

    class _Typing(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, argument_types: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            return None if keywords else signature_for(argument_types)

    infer_global(function, types.Function(_Typing))
    lower_builtin(function, types.misc.VarArg(types.Any))(lambda *given: emit(*given))


def signature_of(function: Function, style: Style, argument_types: tuple[Any, ...]) -> Any:
    given = tuple(map(_widen, argument_types))
    return _compile(function, style, given).signature.return_type(*given)


def emit_call(
    context: Any, builder: Any, function: Function, style: Style, given: Any, arguments: Any
) -> Any:
    callee = _compile(function, style, tuple(given))
    omitted = zip(callee.signature.args[len(given) :], _defaults(function, given), strict=True)
    defaults = [context.get_constant_generic(builder, kind, value) for kind, value in omitted]
    context.add_linking_libs(callee.library.parts())
    return context.call_internal(builder, callee.fndesc, callee.signature, [*arguments, *defaults])


@functools.cache
def _compile(function: Function, style: Style, given: tuple[Any, ...]) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.forceinline = style.inline
    flags.nrt = flags.boundscheck = style.checked
    flags.error_model = "python" if style.checked else "numpy"
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = InnerLibrary(target.codegen(), function.__name__)
    arguments = (*given, *map(numba.typeof, _defaults(function, given)))
    return compiler.compile_extra(
        typing, target, function, arguments, None, flags, {}, library, style.pipeline
    )


def _defaults(function: Function, given: tuple[Any, ...]) -> tuple[Any, ...]:
    omitted = function.__code__.co_argcount - len(given)
    return (function.__defaults__ or ())[-omitted:] if omitted > 0 else ()


def _widen(kind: Any) -> Any:
    """Pass every whole number as int64, or each width and constant would compile a new copy."""
    return types.int64 if isinstance(kind, types.Integer) else types.misc.unliteral(kind)
