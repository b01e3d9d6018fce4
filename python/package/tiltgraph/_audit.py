"""Auditing the order of some levels, and the results of their playtesters."""

import os
from collections.abc import Iterable

from . import _core, _options
from ._core import Board
from ._options import Conditions, Names, Symbols, Table

Path = str | os.PathLike[str]
Levels = Board | Path | Iterable[Board | Path]


def audit(
    levels: Levels,
    *,
    results: Path | Iterable[Path] = (),
    columns: Names | None = None,
    where: Conditions = (),
    sort: str | None = None,
    reverse: bool = False,
    symbols: Symbols | None = None,
    move_limit: int | None = None,
    player_budget: int | None = None,
    max_states: int | None = None,
    threads: int | None = None,
) -> Table:
    """Returns a table with a row for each level, like the one that `tiltgraph audit` prints.

    `levels` is one source or an iterable of sources. A source is a `Board`, a `str` that holds
    boards, or the `pathlib.Path` of a file of boards or of a pack's folder. Each file and each named
    tier is judged by itself, and consecutive boards and texts are judged together.

    `results` is the path of a playtester's CSV file or of a folder of them, or an iterable of such
    paths. Each row that cannot be used is left out, and causes a warning with its file and line.

    >>> list(audit(["R../.#O", "R./O."])["rank"])
    [2, 1]
    """
    keywords = _options.texts(locals(), without=["levels", "results", "symbols"])
    return dict(_core.audit(_sources(levels), _paths(results), _options.symbols(symbols), keywords))


def audit_html(
    levels: Levels,
    *,
    results: Path | Iterable[Path] = (),
    title: str | None = None,
    symbols: Symbols | None = None,
    player_budget: int | None = None,
    max_states: int | None = None,
    threads: int | None = None,
) -> str:
    """Returns the HTML of the audit's page, with `title` as its heading. See `audit`."""
    keywords = _options.texts(locals(), without=["levels", "results", "title", "symbols"])
    return _core.audit_html(
        _sources(levels), _paths(results), title, _options.symbols(symbols), keywords
    )


def _sources(levels: Levels) -> Iterable[Board | Path]:
    return [levels] if isinstance(levels, Board | str | os.PathLike) else levels


def _paths(results: Path | Iterable[Path]) -> list[Path]:
    return [results] if isinstance(results, str | os.PathLike) else list(results)
