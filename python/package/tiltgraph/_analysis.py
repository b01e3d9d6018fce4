"""Analysing the whole state graph of one board or game."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from . import _core, _options
from ._core import Board
from ._ending import Ending
from ._options import Table
from ._progress import ProgressLine

if TYPE_CHECKING:
    import networkx

State = TypeVar("State", bound=Hashable)
Moves = Iterable[tuple[str, State | Ending]] | Mapping[str, State | Ending]
View = Literal["auto", "full", "optimal", "overview", "components", "map", "board"]
Direction = Literal["down", "right"]
# The most states that a notebook draws one by one. It shows a larger graph as a map.
MAX_SHOWN_STATES = 60


class Analysis:
    """Every state that play can reach, and how far each is from a win.

    `analyze` and `explore` return an analysis. Printing it shows a summary like that of
    `tiltgraph analyze`, and a notebook draws the graph.
    """

    def __init__(
        self, graph: _core.Analysis, board: Board | None, states: Sequence[Any] = ()
    ) -> None:
        self._graph = graph
        self._states = states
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

    def state(self, number: int) -> Any:
        """Returns the state that has this number in the tables: your own object, or a `Board`."""
        if not 0 <= number < self._graph.states:
            raise IndexError(f"the states are numbered from 0 to {self._graph.states - 1}")
        return self._states[number] if self.board is None else self._graph.board(number)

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
        around: int | str | None = None,
        path: str | None = None,
        max_nodes: int | None = None,
        title: str | None = None,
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
        around: int | str | None = None,
        path: str | None = None,
        max_nodes: int | None = None,
        title: str | None = None,
        bare: bool = False,
    ) -> str:
        """Returns the graph as an SVG picture. The keywords are options of `tiltgraph graph`."""
        return self._draw("svg", locals())

    def frames(
        self,
        search: Literal["forward", "backward"],
        *,
        format: Literal["svg", "dot"] = "svg",
        direction: Direction | None = None,
        depth: int | None = None,
        path: str | None = None,
        max_nodes: int | None = None,
        title: str | None = None,
        bare: bool = False,
    ) -> list[str]:
        """Returns one picture for each step of a search, as `tiltgraph graph --frames` draws them.

        Raises `LimitError` if the last picture would have more than `max_nodes` states.
        """
        keywords = {**locals(), "frames": search}
        return self._graph.draw(_options.texts(keywords, without=["self", "search"]))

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
        around: int | str | None = None,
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
        texts = _options.texts({**keywords, "format": file_format}, without=["self"])
        return self._graph.draw(texts)[0]

    def _repr_svg_(self) -> str:
        if self._graph.states > MAX_SHOWN_STATES:
            return self.svg(view="map")
        return self.svg(direction="right")

    def __repr__(self) -> str:
        return f"<Analysis states={self._graph.states} optimal_moves={self._graph.optimal_moves}>"

    def __str__(self) -> str:
        return self._graph.text().rstrip()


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
    tilt: Callable[[State, str], State | Ending] | None = None,
    label: Callable[[State], object] = str,
    *,
    moves: Callable[[State], Moves[State]] | None = None,
    title: str | None = None,
    move_limit: int | None = None,
    player_budget: int | None = None,
    max_states: int | None = None,
    threads: int | None = None,
) -> Analysis:
    """Explores every state of a game with your own rules, beginning at the state `start`.

    `moves(state)` gives each move as a pair of its name and its result. A name is text without
    white space. A result is the next state, `WON` or `LOST`, and states must be hashable. A move that
    leads to the same state is left out. If the moves are the four tilts, you can give
    `tilt(state, direction)` instead, which is called with "D", "L", "R" and "U".

    `label(state)` is the text that tables and pictures show for a state. It can have several lines,
    and it is called only when it is needed. `title` names the game in headings and in `batch`.

    An exception from any of your functions reaches the caller. Raises `LimitError` if the game has
    more than `max_states` states, and `ValueError` if a state gives one name twice.

    >>> from tiltgraph import LOST, WON
    >>> def moves(number):
    ...     for name, after in [("double", 2 * number), ("add", number + 3)]:
    ...         yield name, WON if after == 11 else LOST if after > 11 else after
    >>> explore(1, moves=moves).summary["solution"]
    'add double add'
    """
    keywords = _options.texts(locals(), without=["start", "tilt", "label", "moves", "title"])
    if tilt is not None and moves is None:
        moves = partial(_tilts, tilt)
    elif tilt is not None or moves is None:
        raise TypeError("give either moves or tilt")
    progress = ProgressLine()
    try:
        graph, states = _core.explore(
            start, moves, tilt is not None, label, title, progress, keywords
        )
    finally:
        progress.clear()
    return Analysis(graph, None, states)


def _tilts(tilt: Callable[[State, str], State | Ending], state: State) -> Moves[State]:
    return [(direction, tilt(state, direction)) for direction in "DLRU"]
