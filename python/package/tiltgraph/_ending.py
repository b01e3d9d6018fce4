"""The two ways in which a game ends."""

import enum
from typing import Final


class Ending(enum.Enum):
    """The result of a tilt that ends the game. It is returned in place of a board or a state."""

    WON = "won"
    LOST = "lost"

    def __repr__(self) -> str:
        return self.name


WON: Final = Ending.WON
LOST: Final = Ending.LOST
