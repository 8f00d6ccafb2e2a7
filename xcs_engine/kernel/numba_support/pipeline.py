"""Numba's compiler, without the work that the kernel does not need.

`numba.njit` optimises each function and makes its machine code, with all its callees, and then
does so again for each caller up the chain. That takes minutes for this kernel. Here an inner
function is only translated, and its entry point links and optimises them all at once.
"""

import functools
import gc
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import binding as llvm
from numba.core import codegen, compiler, typed_passes, types, typing, untyped_passes
from numba.core.compiler_machinery import PassManager
from numba.core.typing.templates import AbstractTemplate
from numba.extending import lower_builtin, models, register_model

# The others serve closures, array expressions and reference counting.
_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.DeadBranchPrune,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)


class _EntryLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Numba's own has two more rounds of optimisation, which are for pruning reference counts."""

    def _optimize_functions(self, module: Any) -> None:
        pass

    def _optimize_final_module(self) -> None:
        # Knowing all of a function's callers, LLVM drops unused arguments and checks for errors.
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.internal
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        tuning.loop_vectorization, tuning.loop_interleaving = True, False
        # Tuned to a named processor, LLVM unrolls short loops until they are slow to compile and
        # to run. The instructions are still chosen for this one.
        machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
            features=self.codegen._tm_features
        )
        builder = llvm.create_pass_builder(machine, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


class InnerLibrary(_EntryLibrary):
    """One function's LLVM code. A caller links each of its `parts`."""

    def finalize(self) -> None:
        self._finalized = True

    def parts(self) -> list[Any]:
        return list(dict.fromkeys([self, *self._linking_libraries]))


class KernelPipeline(compiler.CompilerBase):  # type: ignore[misc]
    def __init__(self, _: Any, target: Any, library: Any, *others: Any) -> None:
        if library is None:
            library = _EntryLibrary(target.codegen(), "kernel")
            library.enable_object_caching()
        typer = _typer()
        super().__init__(typer, target.subtarget(typing_context=typer), library, *others)

    def compile_extra(self, function: Any) -> Any:
        was_collecting = gc.isenabled()
        gc.disable()  # Numba makes millions of objects, and keeps most of them to the end.
        try:
            return super().compile_extra(function)
        finally:
            if was_collecting:
                gc.enable()

    def define_pipelines(self) -> list[Any]:
        passes = PassManager("kernel")
        for each in _PASSES:
            passes.add_pass(each, each.name())
        passes.finalize()
        return [passes]


class _RememberingFunction(types.Function):
    """Numba would try dozens of templates again, several times over, for each `+` or `[]`."""

    def __init__(self, templates: Any) -> None:
        super().__init__(templates)
        self._signatures: dict[Any, Any] = {}

    def get_call_type(self, context: Any, given: Any, keywords: Any) -> Any:
        key = tuple(given), *dict(keywords).items()
        if key not in self._signatures:
            self._signatures[key] = super().get_call_type(context, given, keywords)
        return self._signatures[key]


register_model(_RememberingFunction)(models.OpaqueModel)


def _extreme(comparison: Callable[[Any, Any], Any]) -> Any:
    class _Typing(AbstractTemplate):  # type: ignore[misc]
        key = f"extreme by {comparison.__name__}"

        def generic(self, given: tuple[Any, ...], _: object) -> Any:
            common = self.context.unify_types(*given)
            return common and common(*given)

    @lower_builtin(_Typing.key, types.misc.VarArg(types.Any))  # type: ignore[untyped-decorator]
    def _emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        from numba.cpython.builtins import do_minmax

        return do_minmax(context, builder, signature.args, values, comparison)

    return types.Function(_Typing)


class _Typer(typing.Context):  # type: ignore[misc]
    def __init__(self) -> None:
        from numba.cpython.builtins import cast_int

        super().__init__()
        self._remembering: Callable[[Any], Any] = functools.cache(_RememberingFunction)
        self.refresh()
        # Numba would compile a whole function for each mix of types that these are called with.
        self._direct = {
            id(min): _extreme(operator.lt),
            id(max): _extreme(operator.gt),
            id(int): super().resolve_value_type(cast_int),
        }

    def resolve_value_type(self, value: Any) -> Any:
        kind = self._direct.get(id(value)) or super().resolve_value_type(value)
        return self._remembering(kind.templates) if type(kind) is types.Function else kind


_typer = functools.cache(_Typer)
