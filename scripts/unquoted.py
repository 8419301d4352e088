"""Runs a module with its arguments unquoted: `python -m scripts.unquoted MODULE ARGUMENT...`.

project.yml quotes paths, which may hold spaces. On Windows, spaCy passes those quotes on as part
of the argument, and no file's name can hold one there.
"""

import runpy
import sys


def unquoted(argument: str) -> str:
    is_quoted = len(argument) > 1 and argument[0] == argument[-1] and argument[0] in "\"'"
    return argument[1:-1] if is_quoted else argument


if __name__ == "__main__":
    sys.argv = list(map(unquoted, sys.argv[1:]))
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
