"""The `tiltgraph` command."""

import signal
import sys

from . import _core


def main() -> int:
    # The command handles Ctrl-C itself, and Python's handler would only delay it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.command(["tiltgraph", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
