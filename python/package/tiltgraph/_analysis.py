"""The whole graph of one board or game."""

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
# A notebook shows a larger graph as a map.
MAX_SHOWN_STATES = 60


class Analysis:
    """Every state that play can reach, and how far each is from a win. `analyze` and `explore` make one.

    `print` shows what `tiltgraph analyze` does, and a notebook draws the graph.
    """

    def __init__(self, graph: _core.Analysis, board: Board | None) -> None:
        self._graph = graph
        self.board = board
        """The start, unless the game is one of `explore`."""

    @cached_property
    def summary(self) -> dict[str, Any]:
        """The fields of `summary.json`, with `None` for an absent one."""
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
        """One of a report's four tables."""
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
        """The graph for Graphviz, with the options of `tiltgraph graph`."""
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
        """The same picture, already laid out."""
        return self._draw("svg", locals())

    def html(self) -> str:
        """The report page, on which the board can be played. A game of `explore` has none."""
        return self._graph.html()

    def to_networkx(
        self,
        *,
        view: View = "full",
        depth: int | None = None,
        path: str | None = None,
        max_nodes: int | None = None,
    ) -> networkx.MultiDiGraph[str]:
        """The graph with DOT's names, such as `s0` and `won`, and its attributes. It needs networkx."""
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
    """Explores a board, or the one board of a text. Past `max_states` it raises a `LimitError`.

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
    """Explores any game. `tilt(state, "L")` gives a hashable state, `WON` or `LOST`.

    A tilt that gives the same state is no move. Its exceptions pass on to you. The summary lacks
    the fields that need a board, and the tables have `label` in place of `red`, `blue` and `stars`.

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
