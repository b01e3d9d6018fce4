"""Analysing the whole state graph of one board or game."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, cast

from . import _core, _options
from ._core import Board
from ._ending import Ending
from ._game import NumberedGame, State
from ._options import Table

if TYPE_CHECKING:
    import networkx

View = Literal["auto", "full", "optimal", "overview", "components", "map", "board"]
Direction = Literal["down", "right"]
# The most states that a notebook draws one by one. It shows a larger graph as a map.
MAX_SHOWN_STATES = 60


class Analysis:
    """Every state that play can reach, and how far each is from a win.

    `analyze` and `explore` return an analysis. Printing the analysis of a board shows the same text
    as `tiltgraph analyze`, and a notebook draws the graph.
    """

    def __init__(self, graph: _core.Analysis, board: Board | None) -> None:
        self._graph = graph
        self.board = board
        """The starting board, or `None` if the analysis comes from `explore`."""

    @cached_property
    def summary(self) -> dict[str, Any]:
        """The fields of `summary.json`, with `None` for each absent value."""
        return dict(self._graph.summary())

    @cached_property
    def trick(self) -> str | None:
        """The `trick` column, such as `"assist"`. It is `None` if the board cannot be won."""
        return self._graph.trick()

    @cached_property
    def explanation(self) -> str:
        """The `explanation` column: why the board is hard, or why it cannot be won."""
        return " ".join(self._graph.explanation())

    def table(
        self, name: Literal["optimal_moves", "dead_ends", "transitions", "distance_histogram"]
    ) -> Table:
        """Returns the table that a report folder holds as `name` with the extension `.csv`."""
        return dict(self._graph.table(name))

    def dot(
        self,
        *,
        view: View | None = None,
        direction: Direction | None = None,
        depth: int | None = None,
        path: str | None = None,
        max_nodes: int | None = None,
        bare: bool = False,
        plain: bool = False,
    ) -> str:
        """Returns the graph as Graphviz DOT. The keywords are the options of `tiltgraph graph`."""
        return self._draw("dot", locals())

    def svg(
        self,
        *,
        view: View | None = None,
        direction: Direction | None = None,
        depth: int | None = None,
        path: str | None = None,
        max_nodes: int | None = None,
        bare: bool = False,
    ) -> str:
        """Returns the graph as an SVG picture. The keywords are options of `tiltgraph graph`."""
        return self._draw("svg", locals())

    def html(self) -> str:
        """Returns the HTML of the report page, on which the board can be played.

        Raises `ValueError` if the analysis comes from `explore`, since that game has no board.
        """
        return self._graph.html()

    def to_networkx(
        self,
        *,
        view: View = "full",
        depth: int | None = None,
        path: str | None = None,
        max_nodes: int | None = None,
    ) -> networkx.MultiDiGraph[str]:
        """Returns the graph as a networkx graph, which requires networkx to be installed.

        The nodes have the same names as in plain DOT, such as `s0` and `won`, and the nodes and
        edges have the same attributes.
        """
        graphml = self._draw("graphml", {**locals(), "bare": True})
        import networkx

        graph = networkx.parse_graphml(graphml, force_multigraph=True)
        return cast("networkx.MultiDiGraph[str]", graph)

    def _draw(self, file_format: str, keywords: dict[str, object]) -> str:
        return self._graph.draw(
            _options.texts({**keywords, "format": file_format}, without=["self"])
        )

    def _repr_svg_(self) -> str:
        if self._graph.states > MAX_SHOWN_STATES:
            return self.svg(view="map")
        return self.svg(direction="right")

    def __repr__(self) -> str:
        return f"<Analysis states={self._graph.states} optimal_moves={self._graph.optimal_moves}>"

    def __str__(self) -> str:
        return repr(self) if self.board is None else self._graph.text().rstrip()


def analyze(
    board: Board | str,
    *,
    move_limit: int | None = None,
    player_budget: int | None = None,
    max_states: int | None = None,
    threads: int | None = None,
) -> Analysis:
    """Explores every state of `board`, which is a `Board` or a text that holds one board.

    Raises `LimitError` if the board has more than `max_states` states.

    >>> analyze("R../.#O")
    <Analysis states=3 optimal_moves=2>
    """
    keywords = _options.texts(locals(), without=["board"])
    board = Board(board) if isinstance(board, str) else board
    return Analysis(_core.analyze(board, keywords), board)


def explore(
    start: State,
    tilt: Callable[[State, str], State | Ending],
    label: Callable[[State], object] = str,
    *,
    move_limit: int | None = None,
    player_budget: int | None = None,
    max_states: int | None = None,
    threads: int | None = None,
) -> Analysis:
    """Explores every state of a game with your own rules, beginning at the state `start`.

    `tilt(state, direction)` is called with "D", "L", "R" or "U", and must return the next state,
    `WON` or `LOST`. States must be hashable. A tilt that returns the same state is not a move.
    `label(state)` names a state in tables and pictures. An exception from either function ends the
    search and reaches the caller.

    The summary lacks the fields that need a board, and the tables have the column `label` in place
    of `red`, `blue` and `stars`.

    >>> from tiltgraph import WON
    >>> explore(0, lambda cell, way: cell if way != "R" else WON if cell == 2 else cell + 1)
    <Analysis states=3 optimal_moves=3>
    """
    keywords = _options.texts(locals(), without=["start", "tilt", "label"])
    game = NumberedGame(start, tilt, label)
    try:
        graph = _core.explore(game, keywords)
    finally:
        game.progress.clear()
    return Analysis(graph, None)
