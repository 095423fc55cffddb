"""The `linesmith` command, which is also `python -m linesmith`."""

import signal
import sys

from . import _native


def main() -> None:
    # The program handles Ctrl-C itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["linesmith", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
