"""Reading boards, and measuring many of them."""

import os
from collections.abc import Iterable

from . import _core, _options
from ._analysis import Analysis
from ._core import Board
from ._options import Conditions, Names, Symbols, Table

Source = Board | Analysis | str | os.PathLike[str]


def read(text: str | bytes, symbols: Symbols | None = None) -> list[Board]:
    """Returns every board in `text`.

    The text can be pasted as it is from a judge, a blog, source code or a spreadsheet. If the
    boards use other characters, name them in `symbols`, as `"wall=+,floor=_"` or `{"wall": "+"}`.

    A damaged board raises `BoardError`, which is a `ValueError` with a `line`. Anything suspicious
    that does not stop the reading issues a `BoardWarning`.

    >>> read("R.O/...\\nR../..O")[1].layout
    '#####/#R..#/#..O#/#####'
    """
    encoded = text.encode(errors="surrogateescape") if isinstance(text, str) else text
    return _core.read(encoded, _options.symbols(symbols))


def batch(
    boards: Source | Iterable[Source],
    *,
    columns: Names | None = None,
    where: Conditions = (),
    sort: str | None = None,
    reverse: bool = False,
    distinct: bool = False,
    symbols: Symbols | None = None,
    move_limit: int | None = None,
    player_budget: int | None = None,
    max_states: int | None = None,
    threads: int | None = None,
) -> Table:
    """Returns a table with a row for each board, like the one that `tiltgraph batch` prints.

    `boards` is one source or an iterable of sources. A source is a `Board`, a `str` that holds
    boards, or the `pathlib.Path` of a file of boards. Only the `columns` that you ask for are
    computed. A board that is damaged or too large gets a row with its `error`, and causes a
    warning.

    >>> list(batch(["R.O/...", "R../..O"], columns="solution")["solution"])
    ['R', 'DR']
    """
    keywords = _options.texts(locals(), without=["boards", "symbols"])
    given = [boards] if isinstance(boards, Board | Analysis | str | os.PathLike) else boards
    unwrapped = (source._graph if isinstance(source, Analysis) else source for source in given)
    return dict(_core.batch(unwrapped, _options.symbols(symbols), keywords))
