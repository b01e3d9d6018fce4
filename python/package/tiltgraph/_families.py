"""Counting the boards of a family, and making new ones."""

import logging
import secrets
from typing import Literal

from . import _core, _options
from ._core import Board
from ._options import MAX_STATES, MOVE_LIMIT, Conditions, Counts, Names, Size, Table

MAX_COUNT = 1_000_000
log = logging.getLogger("tiltgraph")


def kin(
    size: Size | None, family: str | None, hole: str | None, **counts: Counts | None
) -> dict[str, object]:
    ranges = {name: _options.counts(name, value) for name, value in counts.items()}
    return {"size": _options.size(size), "family": family, "hole": hole, **ranges}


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
    move_limit: int = MOVE_LIMIT,
    max_boards: int | None = None,
    max_states: int = MAX_STATES,
    threads: int | None = None,
) -> Table:
    """A table that counts every board of a family, as `tiltgraph census` prints.

    It is by walls, marbles and optimal moves, or `by` any other columns. A family that would take
    over a day raises a `LimitError`, unless `max_boards` allows it.

    >>> list(census(size="5x5", by="solvable")["boards"])
    [12576, 19680]
    """
    table = _core.census(
        kin(size, family, hole, red=red, blue=blue, walls=walls),
        _options.names(by),
        _options.whole_if_any("max_boards", max_boards, 1),
        _options.measures(move_limit, 1)["move_limit"],
        _options.shape(columns, where, sort, reverse),
        _options.limits(max_states, threads),
    )
    return dict(table)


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
    stars: int = 0,
    targets: bool = False,
    covered: bool = False,
    symmetry: Literal["mirror", "rotate"] | None = None,
    unique: bool = False,
    no_dead_ends: bool = False,
    minimal: bool = False,
    where: Conditions = (),
    seed: int | None = None,
    effort: int | None = None,
    max_states: int = MAX_STATES,
    threads: int | None = None,
) -> list[Board]:
    """New boards: the same as `tiltgraph generate` makes from the same options and seed.

    Give one of `moves`, `hardest`, `maximize` and `random`. If it finds too few, it warns and gives
    those. The logger `tiltgraph` is told of a seed that it picks, and whether a maximum is proven.

    >>> len(generate(size="7x7", moves="3..9", symmetry="mirror", seed=1))
    7
    """
    if sum([moves is not None, hardest, maximize is not None, random]) != 1:
        raise ValueError("give one of moves, hardest, maximize and random")
    lengths = _options.counts("moves", moves)
    if count is None:
        count = min(lengths[1] - lengths[0] + 1, MAX_COUNT) if lengths else 1
    if seed is None:
        seed = secrets.randbelow(10**9)
        log.info("using seed=%d", seed)
    design = {
        "frame": Board(from_) if isinstance(from_, str) else from_,
        "thin_walls": _options.counts("thin_walls", thin_walls),
        "stars": _options.whole("stars", stars),
        "targets": targets,
        "covered": covered,
        "symmetry": symmetry,
    }
    search = {
        "moves": lengths,
        "maximize": "optimal_moves" if hardest else maximize,
        "count": _options.whole("count", count, 1, MAX_COUNT),
        "unique": unique,
        "no_dead_ends": no_dead_ends,
        "minimal": minimal,
        "conditions": _options.conditions(where),
        "seed": _options.whole("seed", seed),
        "effort": _options.whole_if_any("effort", effort, 1),
    }
    boards, how_hard = _core.generate(
        kin(size, family, hole, red=red, blue=blue, walls=walls),
        design,
        search,
        _options.limits(max_states, threads),
    )
    if how_hard:
        log.info("%s", how_hard)
    return boards
