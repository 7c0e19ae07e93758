"""The decorators and memory access that kernel sources are written with.

A kernel works on 64-bit signed integers and `Words` alone. It never allocates, raises or returns a
container, so the object built from it needs nothing from numba at run time.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic as numba_intrinsic

from movegen.kernels.form import chosen_form

Function = TypeVar("Function", bound=Callable[..., Any])

WORD, BYTE = ir.IntType(64), ir.IntType(8)
CHECKED = chosen_form() == "checked"
_OPTIONS = {
    "error_model": "numpy",
    "boundscheck": CHECKED,
    "nogil": True,
    "_nrt": False,
    # Python never calls these functions, and the wrappers cost more to compile than most bodies.
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


class Words(Protocol):
    """A run of 64-bit words: a raw pointer in an object, an array in the other forms."""

    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


def _compile(function: Function, **options: bool) -> Function:
    dispatcher = numba.njit(**_OPTIONS, **options)(function)
    call_template = dispatcher.get_call_template

    def without_literals(arguments: Any, keywords: Any) -> Any:
        return call_template([types.unliteral(argument) for argument in arguments], keywords)

    # numba would compile a function once more for every constant passed to it. LLVM folds them anyway.
    dispatcher.get_call_template = without_literals
    return cast(Function, dispatcher)


def kernel(function: Function) -> Function:
    """Compile a function for use by other kernels.

    It may call itself, provided that a `return` without recursion comes first. Two functions may not
    call each other.
    """
    return _compile(function, forceinline=False)  # or it would inherit `inline` from its first caller


def inline(function: Function) -> Function:
    """A kernel that is copied into each caller, so that constant arguments fold away."""
    return _compile(function, forceinline=True)


def intrinsic(typer: Callable[..., Any]) -> Callable[..., int]:
    """numba's `intrinsic`, typed as what kernels see: a function that returns a word."""
    return cast(Callable[..., int], numba_intrinsic(typer))


def _address(context: Any, builder: Any, words_type: Any, words: Any, index: Any) -> Any:
    if isinstance(words_type, types.Array):
        words = context.make_array(words_type)(context, builder, words).data
    return builder.gep(words, [index], inbounds=True)


def _at(_: Any, words: Any, offset: Any) -> Any:
    """The words from `offset` on. Not a slice: without its runtime numba lets no function return one."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, words, *arguments)
        if not isinstance(words, types.Array):
            return address
        view = context.make_array(words)(context, builder, arguments[0])
        if CHECKED:
            cgutils.do_boundscheck(context, builder, arguments[1], builder.add(view.nitems, WORD(1)))
        size = builder.sub(view.nitems, arguments[1])
        view.data, view.nitems, view.shape = address, size, cgutils.pack_array(builder, [size])
        return view._getvalue()

    return words(words, types.int64), emit


at = cast(Callable[[Words, int], Words], intrinsic(_at))


@intrinsic
def read_shared(_: Any, words: Any, index: Any) -> Any:
    """Read a word that another thread may write: once, whole, and never from a stale register."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if CHECKED and isinstance(words, types.Array):
            size = context.make_array(words)(context, builder, arguments[0]).nitems
            cgutils.do_boundscheck(context, builder, arguments[1], size)
        return builder.load_atomic(_address(context, builder, words, *arguments), "monotonic", 8)

    return types.int64(words, types.int64), emit


def _byte_address(context: Any, builder: Any, words: Any, arguments: Any) -> Any:
    if CHECKED and isinstance(words, types.Array):
        size = context.make_array(words)(context, builder, arguments[0]).nitems
        cgutils.do_boundscheck(context, builder, arguments[1], builder.mul(size, WORD(8)))
    first = builder.bitcast(_address(context, builder, words, arguments[0], WORD(0)), BYTE.as_pointer())
    return builder.gep(first, [arguments[1]], inbounds=True)


@intrinsic
def byte_at(_: Any, words: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.zext(builder.load(_byte_address(context, builder, words, arguments)), WORD)

    return types.int64(words, types.int64), emit


@intrinsic
def set_byte(_: Any, words: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(builder.trunc(arguments[2], BYTE), _byte_address(context, builder, words, arguments))
        return WORD(0)

    return types.int64(words, types.int64, types.int64), emit


@intrinsic
def prefetch(_: Any, words: Any, index: Any) -> Any:
    """Start to fetch a word's cache line."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        small, byte_pointer = ir.IntType(32), ir.IntType(8).as_pointer()
        function_type = ir.FunctionType(ir.VoidType(), [byte_pointer, small, small, small])
        function = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        address = builder.bitcast(_address(context, builder, words, *arguments), byte_pointer)
        builder.call(function, [address, small(0), small(3), small(1)])
        return WORD(0)

    return types.int64(words, types.int64), emit
