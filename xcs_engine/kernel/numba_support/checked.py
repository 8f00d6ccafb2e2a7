"""Compiles code that the kernel cannot trust: indices are checked, and no loop runs for ever."""

import operator
import sys
from collections.abc import Callable
from types import CellType, CodeType, FunctionType
from typing import Any, cast

import numba
from numba.core import (
    analysis,
    compiler,
    compiler_machinery,
    inline_closurecall,
    ir,
    ir_utils,
    types,
    untyped_passes,
)
from numba.core.errors import NumbaError

from xcs_engine.kernel.numba_support.compiler import Style, inlined, register
from xcs_engine.spec.plugins.digest import globals_named

# Compiled code cannot be interrupted, so a call fails after this many turns of its loops.
MOST_TURNS = 10**8
_LIBRARIES = {"numpy", "numba", "scipy", "xcs_engine", *sys.stdlib_module_names}


@inlined
def _count_turn(turns: int) -> int:
    if turns >= MOST_TURNS:
        raise RuntimeError
    return turns + 1


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class _CountTurns(compiler_machinery.FunctionPass):  # type: ignore[misc]
    _name = "count_turns"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        blocks, place = state.func_ir.blocks, state.func_ir.loc
        entry = blocks[min(blocks)]
        turns, count = (entry.scope.redefine(name, place) for name in ("$turns", "$count_turn"))
        for header in analysis.compute_cfg_from_blocks(blocks).loops():
            blocks[header].prepend(ir.Assign(ir.Expr.call(count, [turns], (), place), turns, place))
        entry.prepend(ir.Assign(ir.Const(0, place), turns, place))
        entry.prepend(ir.Assign(ir.Global("count_turn", _count_turn, place), count, place))
        state.func_ir._definitions = ir_utils.build_definitions(blocks)
        return True


def _keep_store(store: Any, _: set[str], needed: set[str], *__: Any) -> Any:
    needed.add(store.target.name)
    return store


# In a function with a comprehension, Numba drops `rule.condition[i] = 1` as a store to a temporary.
ir_utils.remove_dead_extensions[ir.SetItem] = _keep_store


class _Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        # Numba's short cut for an array of a comprehension knows only its own iterators.
        before = inline_closurecall.enable_inline_arraycall
        inline_closurecall.enable_inline_arraycall = False
        try:
            return super().compile_extra(function)
        except NumbaError as error:
            # Each caller up the chain would bury one of Numba's own errors under its own.
            raise TypeError(str(error)) from None
        finally:
            inline_closurecall.enable_inline_arraycall = before

    def define_pipelines(self) -> list[Any]:
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_CountTurns, untyped_passes.InlineClosureLikes)
        passes.finalize()
        return [passes]


def checked(function: Any, callers: tuple[Any, ...] = ()) -> Callable[..., Any]:
    """A copy that compiled code can call, with copies of the helpers that it calls."""
    if function in callers:
        raise RecursionError(f"{function.__name__} calls itself")
    # Compiled code that calls back into Python needs an environment, which inner functions lack.
    if calls_python := {"print", "objmode"}.intersection(_all_names(function.__code__)):
        raise TypeError(f"It uses {calls_python.pop()}")
    copy = _with_helpers(function, lambda helper: checked(helper, (*callers, function)))
    return register(copy, Style(inline=True, checked=True, pipeline=_Pipeline))


def uncompiled(function: Any, callers: tuple[Any, ...] = ()) -> Callable[..., Any]:
    """For running as Python: helpers under `njit`, which check no index, run as Python too."""
    if function in callers:
        return cast("Callable[..., Any]", function)
    copy = _with_helpers(function, lambda helper: uncompiled(helper, (*callers, function)))
    # Otherwise the function keeps its own globals, which it may assign to.
    is_same = all(map(operator.is_, _named_values(copy), _named_values(function)))
    return function if is_same else copy


def _all_names(code: CodeType) -> list[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return [*code.co_names, *(name for each in inner for name in _all_names(each))]


def _global_names(function: Any) -> list[str]:
    return [name for name in globals_named(function.__code__) if name in function.__globals__]


def _named_values(function: Any) -> list[Any]:
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    return [*(function.__globals__[name] for name in _global_names(function)), *cells]


def _is_library_code(function: FunctionType) -> bool:
    return str(function.__module__).partition(".")[0] in _LIBRARIES


def _with_helpers(function: Any, convert: Callable[[Any], Any]) -> FunctionType:
    def reached(value: Any) -> Any:
        plain = getattr(value, "py_func", value)
        is_helper = isinstance(plain, FunctionType) and not _is_library_code(plain)
        return convert(plain) if is_helper else value

    names = function.__globals__
    return FunctionType(
        function.__code__,
        names | {name: reached(names[name]) for name in _global_names(function)},
        function.__name__,
        function.__defaults__,
        tuple(CellType(reached(cell.cell_contents)) for cell in function.__closure__ or ()),
    )


def trusted(function: Callable[..., Any]) -> Callable[..., Any]:
    """For the engine's own code round a checked function, which may hand it arrays."""
    return register(function, Style(inline=True, checked=True, pipeline=compiler.Compiler))


def callback_of(function: Callable[[Any], None], bundle: Any) -> Any:
    """Compile it to take the bundle's address. It returns 1, or 0 if it raises."""

    def guarded(given: Any, _: int) -> int:
        try:
            function(given)
        except Exception:
            return 0
        return 1

    return numba.cfunc(types.int64(numba.typeof(bundle), types.int64))(guarded)
