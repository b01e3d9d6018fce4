"""A user's game, with its states numbered for `_core`."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from ._ending import LOST, WON, Ending
from ._progress import ProgressLine

State = TypeVar("State", bound=Hashable)


class NumberedGame(Generic[State]):
    """A game whose states are numbered as they are found. The start is 0, a win -1, a loss -2."""

    def __init__(
        self,
        start: State,
        tilt: Callable[[State, str], State | Ending],
        label: Callable[[State], object],
    ) -> None:
        if isinstance(start, Ending):
            raise TypeError("the start must be a state, and not WON or LOST")
        self.own_tilt, self.own_label = tilt, label
        self.states = [start]
        self.numbers: dict[State | Ending, int] = {start: 0, WON: -1, LOST: -2}
        self.progress = ProgressLine()

    def tilt(self, number: int, direction: str) -> int:
        after = self.own_tilt(self.states[number], direction)
        if after is None:
            raise TypeError("tilt returned None; if nothing moves, return the same state")
        found = self.numbers.setdefault(after, len(self.states))
        if found == len(self.states) and not isinstance(after, Ending):
            self.states.append(after)
        return found

    def label(self, number: int) -> str:
        """Returns the label of state `number`, and shows progress. It is called once per state."""
        self.progress.show(len(self.states))
        return str(self.own_label(self.states[number]))
