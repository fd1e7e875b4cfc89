"""A clock that compiled code can read."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic


def _nanoseconds(_: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        now = cgutils.alloca_once(builder, ir.IntType(64))
        shape = ir.FunctionType(ir.IntType(32), [now.type])
        # CPython's own `perf_counter`, in the form that needs no GIL.
        read = cgutils.get_or_insert_function(builder.module, shape, "PyTime_PerfCounterRaw")
        builder.call(read, [now])
        return builder.load(now)

    return numba.int64(), emit


nanoseconds: Callable[[], int] = intrinsic(_nanoseconds)
