"""Holds off the garbage collector while we make many objects that have no cycles."""

import gc
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def pausing_collection(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Else it walks the whole heap, spaCy's included, every few batches, and frees nothing."""

    @wraps(function)
    def paused(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if not gc.isenabled():
            return function(*args, **kwargs)
        gc.disable()
        try:
            return function(*args, **kwargs)
        finally:
            gc.enable()

    return paused
