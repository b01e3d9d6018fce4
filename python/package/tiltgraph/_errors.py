"""The package's exceptions and warnings."""

import sys
import warnings


class BoardError(ValueError):
    """A text holds no board, or a damaged one. `line` and `column` count from 1."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class LimitError(RuntimeError):
    """A board or a family exceeds a limit, such as `max_states` or `max_boards`."""


class BoardWarning(UserWarning):
    """A text has something suspicious at `line`, but could still be read."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def warn(message: str, line: int | None) -> None:
    """Issues `message` as a `BoardWarning`, or as a `UserWarning` if `line` is `None`.

    The warning points at the user's own code, however many of the package's frames lie between.
    """
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(
        ("tiltgraph.", "functools")
    ):
        level, frame = level + 1, frame.f_back
    warning = UserWarning(message) if line is None else BoardWarning(message, line)
    warnings.warn(warning, stacklevel=level)
