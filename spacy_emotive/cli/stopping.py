"""How every command ends when it is stopped from outside."""

import os
import signal
import sys
from typing import Any

import typer
from typer.core import TyperGroup

from spacy_emotive.util.atomic import closed_pipe_errors

# A shell reports 128 and the number of the signal. SIGPIPE is 13, and Windows has no name for it.
_BY_SIGNAL, _SIGPIPE = 128, 13


class StoppingCleanly(TyperGroup):
    """Unwinds on `kill` as on Ctrl-C, and ends quietly when the next command closes the pipe."""

    def invoke(self, ctx: Any) -> Any:
        earlier = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(_BY_SIGNAL + number))
        try:
            with closed_pipe_errors():
                result = super().invoke(ctx)
                sys.stdout.flush()
            return result
        except BrokenPipeError:
            # Python flushes standard output again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(_BY_SIGNAL + _SIGPIPE) from None
        finally:
            signal.signal(signal.SIGTERM, earlier)
