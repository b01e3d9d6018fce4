"""One line that tells how far long work has come, on a terminal or in a notebook."""

import sys
import time

# In seconds. Work that ends sooner shows nothing.
PATIENCE = 1.0
PAUSE = 0.2


class ProgressLine:
    def __init__(self) -> None:
        self.began = time.monotonic()
        self.next_time = self.began + PATIENCE
        self.width = 0

    def show(self, states: int, boards: int = 0, share: float = 0.0) -> None:
        now = time.monotonic()
        if now < self.next_time or not is_watched():
            return
        self.next_time, elapsed = now + PAUSE, now - self.began
        if share:
            words = f"{share:.1%} counted, about {elapsed * (1 - share) / share:,.0f} s left"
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
    return sys.stderr is not None and ("ipykernel" in sys.modules or sys.stderr.isatty())
