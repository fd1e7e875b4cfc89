"""A Numba pipeline for functions that only compiled code calls.

Numba optimises each function and makes machine code for it, then does both again inside every
caller, and every caller's caller. For the bots that came to a minute. A part stops at LLVM's
intermediate form, so the work is done once, in the function that Python calls.
"""

from typing import Any

from numba import _dynfunc
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _Unfinished(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _no_machine_code(library: Any, function: Any, environment: Any) -> Any:
    # Numba files each compiled function under a Python callable, even one that has no way in.
    module, name = function.lookup_module(), function.qualname
    return _dynfunc.make_function(module, name, "", 0, environment, (library,))


class PartCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        context = self.state.targetctx  # a copy, made for this function alone
        context.get_executable = _no_machine_code
        self.state.library = _Unfinished(context.codegen(), function.__qualname__)
        return super().compile_extra(function)
