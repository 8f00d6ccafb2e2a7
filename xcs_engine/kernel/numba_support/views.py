"""Views: small classes that work alike in Python and in compiled code, and allocate nothing.

A view is a dataclass. Its properties and methods are each written once, as plain Python. With
`__len__` and `__getitem__`, it can be looped over.
"""

import inspect
import operator
from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
    signature,
)
from numba.extending import (
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from xcs_engine.kernel.numba_support.compiler import INLINED, emit_call, inlined, signature_of

View = TypeVar("View", bound=type)
_ANY_ARGUMENTS = types.misc.VarArg(types.Any)


class _ViewType(types.IterableType):
    def __init__(self, cls: Any, field_types: tuple[Any, ...]) -> None:
        self.cls = cls
        self.fields = dict(zip((field.name for field in fields(cls)), field_types, strict=True))
        super().__init__(cls.__name__)

    @property
    def key(self) -> Any:
        return self.cls, *self.fields.values()

    @property
    def iterator_type(self) -> Any:
        return _IteratorType(self)


class _IteratorType(types.common.SimpleIteratorType):
    def __init__(self, view: _ViewType) -> None:
        self.view = view
        item = signature_of(view.cls.__getitem__, INLINED, (view, types.int64)).return_type
        super().__init__(f"iterator of {view}", item)

    @property
    def key(self) -> Any:
        return self.view


@register_model(_ViewType)
class _ViewModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, view: _ViewType) -> None:
        super().__init__(manager, view, list(view.fields.items()))


@register_model(_IteratorType)
class _IteratorModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, iterator: _IteratorType) -> None:
        members = [("view", iterator.view), ("position", types.misc.EphemeralPointer(types.int64))]
        super().__init__(manager, iterator, members)


def compiled_view(cls: View) -> View:
    """Let compiled code make instances of the class, from whole numbers and bundles."""

    class _Constructor(AbstractTemplate):  # type: ignore[misc]
        key = cls

        def generic(self, given: tuple[Any, ...], _: object) -> Any:
            given = tuple(
                types.int64 if isinstance(kind, types.Integer) else kind for kind in given
            )
            return signature(_ViewType(cls, given), *given)

    @lower_builtin(cls, _ANY_ARGUMENTS)  # type: ignore[untyped-decorator]
    def _construct(context: Any, builder: Any, called: Any, values: Any) -> Any:
        return cgutils.make_anonymous_struct(builder, values)

    infer_global(cls, types.Function(_Constructor))
    for name, member in vars(cls).items():
        if inspect.isfunction(member) and not name.startswith("__"):
            inlined(member)
    return cls


@infer_getattr
class _Members(AttributeTemplate):  # type: ignore[misc]
    key = _ViewType

    def generic_resolve(self, view: _ViewType, name: str) -> Any:
        if name in view.fields:
            return view.fields[name]
        member: Any = getattr(view.cls, name, None)
        if isinstance(member, property) and member.fget:
            return signature_of(member.fget, INLINED, (view,)).return_type
        if member is None:
            return None

        class _Method(AbstractTemplate):  # type: ignore[misc]
            key = member

            def generic(self, given: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
                if keywords:
                    return None
                called = signature_of(member, INLINED, (view, *given))
                return signature(called.return_type, *called.args[1:], recvr=view)

        return types.BoundFunction(_Method, view)


@lower_getattr_generic(_ViewType)  # type: ignore[untyped-decorator]
def _get(context: Any, builder: Any, view: _ViewType, value: Any, name: str) -> Any:
    if name in view.fields:
        return builder.extract_value(value, list(view.fields).index(name))
    return emit_call(context, builder, getattr(view.cls, name).fget, INLINED, [view], [value])


@lower_setattr_generic(_ViewType)  # type: ignore[untyped-decorator]
def _set(context: Any, builder: Any, called: Any, values: Any, name: str) -> None:
    setter = getattr(called.args[0].cls, name).fset
    emit_call(context, builder, setter, INLINED, called.args, values)


def _forward(operation: Callable[..., Any], method: str, arity: int) -> None:
    @infer_global(operation)
    class _Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, given: tuple[Any, ...], _: object) -> Any:
            if isinstance(given[0], _ViewType) and hasattr(given[0].cls, method):
                return signature_of(getattr(given[0].cls, method), INLINED, given)
            return None

    @lower_builtin(operation, _ViewType, *[types.Any] * (arity - 1))  # type: ignore[untyped-decorator]
    def _call(context: Any, builder: Any, called: Any, values: Any) -> Any:
        function = getattr(called.args[0].cls, method)
        return emit_call(context, builder, function, INLINED, called.args, values)


_forward(len, "__len__", 1)
_forward(operator.getitem, "__getitem__", 2)
_forward(operator.setitem, "__setitem__", 3)


@lower_builtin("getiter", _ViewType)  # type: ignore[untyped-decorator]
def _begin(context: Any, builder: Any, called: Any, values: Any) -> Any:
    position = cgutils.alloca_once_value(builder, context.get_constant(types.int64, 0))
    return cgutils.make_anonymous_struct(builder, [values[0], position])


@lower_builtin("iternext", _IteratorType)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next(context: Any, builder: Any, called: Any, values: Any, result: Any) -> None:
    view, iterator = called.args[0].view, context.make_helper(builder, called.args[0], values[0])
    position = builder.load(iterator.position)
    length = emit_call(context, builder, view.cls.__len__, INLINED, [view], [iterator.view])
    has_more = builder.icmp_signed("<", position, length)
    result.set_valid(has_more)
    with builder.if_then(has_more):
        given, arguments = [view, types.int64], [iterator.view, position]
        result.yield_(emit_call(context, builder, view.cls.__getitem__, INLINED, given, arguments))
        builder.store(cgutils.increment_index(builder, position), iterator.position)
