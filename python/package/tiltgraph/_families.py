"""Counting the boards of a family, and making new ones."""

from typing import Literal

from . import _core, _options
from ._core import Board
from ._options import Conditions, Counts, Names, Size, Table


def census(
    *,
    size: Size | None = None,
    family: Literal["thinkfun"] | None = None,
    red: Counts | None = None,
    blue: Counts | None = None,
    walls: Counts | None = None,
    hole: str | None = None,
    by: Names | None = None,
    where: Conditions = (),
    columns: Names | None = None,
    sort: str | None = None,
    reverse: bool = False,
    move_limit: int | None = None,
    max_boards: int | None = None,
    max_states: int | None = None,
    threads: int | None = None,
) -> Table:
    """Counts every board of a family, and returns the table that `tiltgraph census` prints.

    The boards are grouped by walls, marbles and optimal moves, or by the columns named in `by`.
    Raises `LimitError` if the count would take more than about a day, unless `max_boards` allows a
    family of that size.

    >>> list(census(size="5x5", by="solvable")["boards"])
    [12576, 19680]
    """
    return dict(_core.census(_options.texts(locals())))


def generate(
    *,
    moves: Counts | None = None,
    hardest: bool = False,
    maximize: str | None = None,
    random: bool = False,
    count: int | None = None,
    size: Size | None = None,
    family: Literal["thinkfun"] | None = None,
    from_: Board | str | None = None,
    red: Counts | None = None,
    blue: Counts | None = None,
    walls: Counts | None = None,
    hole: str | None = None,
    thin_walls: Counts | None = None,
    stars: int | None = None,
    targets: bool = False,
    covered: bool = False,
    symmetry: Literal["mirror", "rotate"] | None = None,
    unique: bool = False,
    no_dead_ends: bool = False,
    minimal: bool = False,
    where: Conditions = (),
    seed: int | None = None,
    effort: int | None = None,
    max_states: int | None = None,
    threads: int | None = None,
) -> list[Board]:
    """Returns new boards: the ones that `tiltgraph generate` makes from the same options and seed.

    Give one of `moves`, `hardest`, `maximize` and `random`. If the search finds too few boards, it
    issues a warning and returns those that it found. The logger `tiltgraph` reports, at level INFO,
    the seed that is picked if you give none, and whether a maximum is proven.

    >>> len(generate(size="7x7", moves="3..9", symmetry="mirror", seed=1))
    7
    """
    keywords = _options.texts(locals(), without=["from_"])
    return _core.generate(Board(from_) if isinstance(from_, str) else from_, keywords)
