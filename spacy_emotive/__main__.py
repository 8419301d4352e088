import sys

_INTERRUPTED = 130


def main() -> None:
    """Ctrl-C is quiet even while the command's modules are still loading."""
    try:
        from . import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


if __name__ == "__main__":
    main()
