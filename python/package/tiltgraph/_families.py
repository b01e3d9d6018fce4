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
    """A table that counts every board of a family, as `tiltgraph census` prints.

    It is by walls, marbles and optimal moves, or `by` any other columns. A family that would take
    over a day raises a `LimitError`, unless `max_boards` allows it.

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
    """New boards: the same as `tiltgraph generate` makes from the same options and seed.

    Give one of `moves`, `hardest`, `maximize` and `random`. If it finds too few, it warns and gives
    those. The logger `tiltgraph` is told of a seed that it picks, and whether a maximum is proven.

    >>> len(generate(size="7x7", moves="3..9", symmetry="mirror", seed=1))
    7
    """
    keywords = _options.texts(locals(), without=["from_"])
    return _core.generate(Board(from_) if isinstance(from_, str) else from_, keywords)
