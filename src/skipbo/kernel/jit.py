"""The one way that code here is compiled, and the few machine operations that it needs."""

import hashlib
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from numba.core import cgutils
from numba.core.types import unliteral
from numba.extending import intrinsic
from platformdirs import user_cache_path

from .parts import PartCompiler

_KERNEL = Path(__file__).parent
_BOTS = _KERNEL.parent / "bots"

# Numba adds two uint8 as uint64, and uint64 to int64 as a float, so widen fields on read.
wide = cast("Callable[[Any], int]", np.int64)


@cache
def cache_folder(package: Path = _KERNEL) -> Path | None:
    """Where `package`'s machine code is kept, or None if nothing can be written there.

    Numba's own cache misses edits to a callee in another file and ignores the bounds-check
    flag, so the folder is named by all that the code depends on.
    """
    folders = [_KERNEL] if package == _KERNEL else sorted({_KERNEL, _BOTS, package})
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for folder in folders:
        for source in sorted(folder.glob("*.py")):
            digest.update(source.read_bytes())
    home = Path(numba.config.CACHE_DIR or user_cache_path("skipbo", appauthor=False))
    folder = home / f"{package.name}-{digest.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def _compile(function: Callable[..., Any], **options: Any) -> Any:
    options.setdefault("forceinline", False)  # or it would be inherited from the first caller
    # Without Numba's runtime there is no allocation and no reference counting in any loop.
    compiled = numba.njit(
        _nrt=False, error_model="numpy", fastmath=True, no_cfunc_wrapper=True, **options
    )(function)
    # Numba would compile it afresh for each constant that it is passed, which triples the wait.
    template = compiled.get_call_template
    compiled.get_call_template = lambda args, named: template([*map(unliteral, args)], named)
    return compiled


def jit[F: Callable[..., Any]](function: F, *, nogil: bool = True) -> F:
    """Compile a function that Python may call, and keep its machine code on disk."""
    folder = cache_folder(Path(function.__code__.co_filename).parent)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return cast("F", _compile(function, cache=folder is not None, nogil=nogil))
    finally:
        numba.config.CACHE_DIR = usual


def quick[F: Callable[..., Any]](function: F) -> F:
    """`jit` for a call of a microsecond. It keeps the GIL, which can take far longer to regain."""
    return jit(function, nogil=False)


def part[F: Callable[..., Any]](function: F, **options: Any) -> F:
    """Compile a function that only compiled code may call."""
    options |= {"no_cpython_wrapper": True, "pipeline_class": PartCompiler}
    return cast("F", _compile(function, **options))


def inline[F: Callable[..., Any]](function: F) -> F:
    """A `part` that is written into each of its callers."""
    return part(function, forceinline=True)


def _lowest_bit(_: Any, bits: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.true_bit)

    return numba.int64(numba.int64), emit


def _count_bits(_: Any, bits: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return numba.int64(numba.int64), emit


def _copy_record(_: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        size = context.get_constant(numba.intp, source.size)
        cgutils.raw_memcpy(builder, args[0], args[1], size, 1)
        return context.get_dummy_value()

    return (numba.void(target, source), emit) if target == source else None


lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
count_bits: Callable[[int], int] = intrinsic(_count_bits)
copy_record: Callable[[Any, Any], None] = intrinsic(_copy_record)
