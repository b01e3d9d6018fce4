"""The two ways in which a game ends."""

import enum
from typing import Final


class Ending(enum.Enum):
    """What a tilt gives in place of a board or a state, when the game is over."""

    WON = "won"
    LOST = "lost"

    def __repr__(self) -> str:
        return self.name


WON: Final = Ending.WON
LOST: Final = Ending.LOST
