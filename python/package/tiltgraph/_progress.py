"""A line that shows the progress of long work, on a terminal or in a notebook."""

import sys
import time

# How long work must run before its progress is shown, and the time between updates, in seconds.
DELAY = 1.0
INTERVAL = 0.2


class ProgressLine:
    def __init__(self) -> None:
        self.began = time.monotonic()
        self.next_time = self.began + DELAY
        self.width = 0

    def show(self, states: int, boards: int = 0, fraction: float = 0.0) -> None:
        now = time.monotonic()
        if now < self.next_time or not is_watched():
            return
        self.next_time, elapsed = now + INTERVAL, now - self.began
        if fraction:
            words = (
                f"{fraction:.1%} counted, about {elapsed * (1 - fraction) / fraction:,.0f} s left"
            )
        elif boards or states:
            words = f"{boards:,} boards" if boards else f"{states:,} states"
        else:
            words = "working"
        self.write(f"tiltgraph: {words} ({elapsed:.0f} s)")

    def clear(self) -> None:
        if self.width:
            self.write("")

    def write(self, line: str) -> None:
        self.width = max(self.width, len(line))
        print(f"\r{line:{self.width}}\r", end="", file=sys.stderr, flush=True)


def is_watched() -> bool:
    """Returns whether standard error goes to a terminal or a notebook."""
    return sys.stderr is not None and ("ipykernel" in sys.modules or sys.stderr.isatty())
