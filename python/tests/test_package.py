"""Tests of the installed package, many of which compare it with the installed command."""

import doctest
import importlib
import importlib.metadata
import io
import json
import multiprocessing
import os
import pickle
import pkgutil
import signal
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import networkx
import pandas
import polars
import pytest
from pandas.testing import assert_frame_equal

import tiltgraph as tg

ROOT = Path(__file__).parents[2]
COMMAND = Path(sys.executable).with_name("tiltgraph")
PACK = ROOT / "reports/pack.txt"
EXAMPLE = (ROOT / "reports/example/board.txt").read_text()
CROWDED = (ROOT / "benches/boards/crowded.txt").read_text()
TABLES = ["optimal_moves", "dead_ends", "transitions", "distance_histogram"]


def cli(words, text=None):
    run = subprocess.run(
        [COMMAND, *words.split()], input=text, capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
    return run.stdout


def python(code, **options):
    return subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, text=True, **options
    )


def assert_is_csv(table, csv):
    ours, theirs = pandas.DataFrame(table), pandas.read_csv(io.StringIO(csv))
    assert_frame_equal(ours, theirs, check_dtype=not theirs.empty, check_index_type=False)
    assert polars.DataFrame(table).rows() == list(zip(*table.values(), strict=True))
    assert polars.DataFrame(table).null_count().row(0) == tuple(theirs.isna().sum())


@pytest.mark.parametrize(
    "module", list(pkgutil.iter_modules(tg.__path__)), ids=lambda module: module.name
)
def test_the_docstrings_are_right(module):
    assert doctest.testmod(importlib.import_module(f"tiltgraph.{module.name}")).failed == 0


def test_the_readme_and_package_examples_print_what_they_show():
    assert doctest.testmod(tg) == (0, 2)
    code = (ROOT / "README.md").read_text().split("```python\n")[1].split("```")[0]
    shown = [line.split("  # ")[1] for line in code.splitlines() if line.startswith("print")]
    assert python(code).communicate(timeout=120)[0].splitlines() == shown


@pytest.mark.parametrize("name", ["example", "maze", "targets", "unsolvable"])
def test_an_analysis_matches_the_report_of_the_command(name):
    folder = ROOT / "reports" / name
    text = (folder / "board.txt").read_text()
    analysis = tg.analyze(text)
    assert {"format_version": 1} | analysis.summary == json.loads(
        (folder / "summary.json").read_text()
    )
    for table in TABLES:
        assert_is_csv(analysis.table(table), (folder / f"{table}.csv").read_text())
    assert f"{analysis}\n" == cli("analyze", text)
    assert analysis.dot(plain=True, direction="right") == cli(
        "graph --plain --direction right", text
    )
    assert analysis.svg(view="map", bare=True) == cli("graph --view map --bare --format svg", text)
    assert analysis.dot(depth=2, path="L") == cli("graph --depth 2 --path L", text)
    assert analysis.html().startswith("<!doctype html>")
    for drawn in (analysis, analysis.board):
        assert ElementTree.fromstring(drawn._repr_svg_()).tag.endswith("svg")


def test_networkx_gets_every_move_with_its_attributes():
    graph = tg.analyze(EXAMPLE).to_networkx()
    assert (len(graph), graph.number_of_edges(), graph.nodes["s0"]["distance"]) == (17, 34, 7)
    assert networkx.shortest_path_length(graph, "s0", "won") == 7


def test_a_board_can_be_compared_hashed_pickled_and_tilted():
    (board,) = tg.read("# Easy\nR..\nB#O")
    again = pickle.loads(pickle.dumps(board))
    assert (again, again.title, len({board, again, eval(repr(board), vars(tg))})) == (
        board,
        "Easy",
        1,
    )
    assert board.tilt("U") == board != board.tilt("R") and board != board.layout
    assert board.tilt("R").tilt("D") is tg.WON is pickle.loads(pickle.dumps(tg.WON))
    assert tg.Board("BRO/...").tilt("R") is tg.LOST
    assert tg.read("R_+\n__O", symbols={"wall": "+", "floor": "_"}) == [tg.Board("R.#/..O")]


def test_reading_errors_and_warnings_carry_their_line():
    with pytest.raises(ValueError, match="unknown symbol") as raised:
        tg.read("R.O\n.?B\n")
    assert (pickle.loads(pickle.dumps(raised.value)).line, raised.value.column) == (2, 2)
    with pytest.warns(tg.BoardWarning) as warned:
        tg.analyze('rows = ["R.", "#O"]\nstars = r1c2')
    assert (warned[0].message.line, warned[0].filename) == (2, __file__)


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (ValueError, "2 boards", lambda: tg.analyze("R.O/...\nO.R/...")),
        (ValueError, "D, L, R and U", lambda: tg.Board(EXAMPLE).tilt("x")),
        (ValueError, "the tables are", lambda: tg.analyze(EXAMPLE).table("moves")),
        (ValueError, "view: write auto, full", lambda: tg.analyze(EXAMPLE).svg(view="all")),
        (ValueError, "no nodes", lambda: tg.analyze(EXAMPLE).dot(view="map", plain=True)),
        (
            ValueError,
            'won at tilt 7 of 8; stop there with path="RULDRDL"',
            lambda: tg.analyze(EXAMPLE).dot(path="RULDRDLU"),
        ),
        (ValueError, "the columns are", lambda: tg.batch(EXAMPLE, columns="moves")),
        (ValueError, "`size=` or `family=`", lambda: tg.census()),
        (ValueError, "10x10", lambda: tg.census(size="7")),
        (ValueError, "walls: write a number", lambda: tg.census(size="5x5", walls=-1)),
        (ValueError, "exactly one with `moves=`", lambda: tg.generate(size="5x5")),
        (
            ValueError,
            "red: the board to start from",
            lambda: tg.generate(from_=EXAMPLE, red=2, moves=3),
        ),
        (ValueError, "needs a board", lambda: tg.explore(0, lambda state, way: state).html()),
        (ValueError, "characters with `symbols=`$", lambda: tg.read("R.O\n.?B")),
        (ValueError, "^max_states: write a whole", lambda: tg.analyze(EXAMPLE, max_states=1.5)),
        (ValueError, "^reverse: ", lambda: tg.batch(EXAMPLE, reverse=True)),
        (TypeError, "paths, and not int", lambda: tg.batch([3])),
        (TypeError, "is None; if nothing changes", lambda: tg.explore(0, lambda state, way: None)),
        (TypeError, "unhashable", lambda: tg.explore(0, lambda state, way: [state])),
        (FileNotFoundError, "none.txt", lambda: tg.batch(Path("none.txt"))),
        (tg.LimitError, "max_states", lambda: tg.analyze(EXAMPLE, max_states=5)),
        (tg.LimitError, "99 states", lambda: tg.explore(0, lambda n, way: n + 1, max_states=99)),
        (tg.LimitError, "367,992", lambda: tg.census(size=(8, 8))),
        (tg.LimitError, "66×66", lambda: tg.generate(size=(10**15, 9), random=True)),
    ],
)
def test_a_wrong_request_says_what_is_wrong(error, words, call):
    with pytest.raises(error, match=words):
        call()


def test_batch_matches_the_command_for_every_kind_of_input():
    options = {
        "columns": "all,title",
        "where": "states > 20",
        "sort": "player_moves",
        "reverse": True,
    }
    expected = cli(
        f"batch {PACK} --columns all,title --where states>20 --sort player_moves --reverse"
    )
    assert_is_csv(tg.batch(PACK, **options), expected)
    text, columns = PACK.read_text(), ["board", "title", "layout", "assists"]
    expected = cli(f"batch --columns {','.join(columns)}", text)
    for boards in (text, tg.read(text), iter(tg.read(text))):
        assert_is_csv(tg.batch(boards, columns=columns, threads=3), expected)
    assert len(tg.batch(["R.O/...", "O.R/..."], distinct=True)["layout"]) == 1
    assert pandas.DataFrame(tg.batch([])).empty


def test_a_bad_board_keeps_its_row():
    with pytest.warns(UserWarning, match="1 of the boards"):
        table = tg.batch(
            ["R.O/...", "R..\n..?\n..O", "R#O/.##"], columns="solvable,optimal_moves,error"
        )
    assert table["solvable"][:] == [True, None, False] and "unknown symbol" in table["error"][-2]
    assert polars.DataFrame(table).schema["optimal_moves"] == polars.Int64
    assert pandas.DataFrame(table)["optimal_moves"].isna().tolist() == [False, True, True]


def test_census_and_generate_match_the_commands():
    assert_is_csv(
        tg.census(
            size="5x5", walls=range(3), by=["assists", "solvable"], where=["states>2", "boards>9"]
        ),
        cli(
            "census --size 5x5 --walls 0..2 --by assists,solvable --where states>2 --where boards>9"
        ),
    )
    for options, words in [
        (
            {"family": "thinkfun", "moves": (4, 8), "minimal": True},
            "--family thinkfun --moves 4..8 --minimal",
        ),
        ({"size": "5x6", "hardest": True, "unique": True}, "--size 5x6 --hardest --unique"),
        ({"size": "5x5", "maximize": "states"}, "--size 5x5 --maximize states"),
        (
            {"from_": EXAMPLE, "walls": 1, "random": True, "count": 3},
            "--example --walls 1 --random --count 3",
        ),
        (
            {"size": "7x7", "stars": 2, "thin_walls": "2..4", "symmetry": "rotate", "moves": 6},
            "--size 7x7 --stars 2 --thin-walls 2..4 --symmetry rotate --moves 6",
        ),
    ]:
        assert tg.generate(seed=5, **options) == tg.read(cli(f"generate --seed 5 {words}"))
    with pytest.warns(UserWarning, match="found 0 of 1"):
        assert tg.generate(size="4x4", moves=9) == []


def test_exploring_a_board_from_python_matches_the_built_in_graph():
    board = tg.Board(EXAMPLE)
    own, built_in = (
        tg.explore(board, tg.Board.tilt, label=lambda state: f"={state.layout}"),
        tg.analyze(board),
    )
    assert own.summary.items() < built_in.summary.items()
    assert pandas.DataFrame(own.table("transitions")).equals(
        pandas.DataFrame(built_in.table("transitions"))
    )
    assert own.table("optimal_moves")["label"][0] == f"={board.layout}"


def test_a_count_past_63_bits_stays_exact():
    game = tg.explore(
        0, lambda step, way: step if way in "LR" else tg.WON if step == 62 else step + 1
    )
    table = game.table("optimal_moves")
    for frame in (pandas.DataFrame(table), polars.DataFrame(table)):
        assert frame["optimal_solutions"][0] == 2**63 == game.summary["optimal_solutions"]


def test_other_threads_run_during_long_work():
    worker = threading.Thread(target=tg.census, kwargs={"size": "6x6", "walls": 3, "by": "states"})
    worker.start()
    turns = 0
    while worker.is_alive():
        worker.join(0.001)
        turns += 1
    assert turns > 10


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_has_threads_of_its_own():
    boards = tg.read(PACK.read_text())
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(states_of, boards).get(60) == list(map(states_of, boards))


def states_of(board):
    return tg.analyze(board).summary["states"]


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a terminal and signals")
@pytest.mark.parametrize(
    ("work", "words"),
    [
        ("tg.census(size='8x8', max_boards=1e15)", "% counted"),
        ("tg.explore(0, lambda n, way: n + 1)", "states"),
    ],
)
def test_long_work_shows_progress_and_stops_on_ctrl_c(work, words):
    screen, terminal = os.openpty()
    code = f"""
import signal, tiltgraph as tg
signal.signal(signal.SIGINT, signal.default_int_handler)
try: {work}
except KeyboardInterrupt: print(tg.analyze('R.O/...').summary['solution'])"""
    child = python(code, stderr=terminal)
    os.close(terminal)
    assert words in os.read(screen, 200).decode()
    child.send_signal(signal.SIGINT)
    assert child.communicate(timeout=60)[0] == "R\n"


@pytest.mark.skipif(sys.platform != "linux", reason="it limits its memory")
def test_a_lack_of_memory_raises():
    code = f"""
import resource, tiltgraph as tg
tg.analyze('R.O/...', threads=2)
used = int(open('/proc/self/statm').read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (200 << 20),) * 2)
try: tg.analyze({CROWDED!r}, threads=2)
except MemoryError: print(tg.analyze('R.O/...', threads=2))"""
    assert "Solvable in 1 move" in python(code).communicate(timeout=120)[0]


def test_the_installed_command_returns_its_exit_statuses():
    assert cli("--version") == f"tiltgraph {tg.__version__}\n"
    for words, status in [("solve none.txt", 1), ("sing", 2), ("census --size 8x8", 3)]:
        run = subprocess.run([COMMAND, *words.split()], capture_output=True, check=False)
        assert run.returncode == status


def test_a_column_has_one_type_whatever_its_data():
    boards = ["R#/#O", "R../.#O", EXAMPLE]
    for name in TABLES:
        frames = [polars.DataFrame(tg.analyze(board).table(name)) for board in boards]
        assert all(frame.schema == frames[-1].schema for frame in frames)
    frames = [polars.DataFrame(tg.batch(board, columns="all,title")) for board in boards]
    assert polars.concat(frames).height == 3


def test_a_table_can_be_pickled():
    table = tg.batch(["R#/#O", EXAMPLE], columns="all")
    assert polars.DataFrame(pickle.loads(pickle.dumps(table))).equals(polars.DataFrame(table))


def test_graphml_keeps_the_white_space_of_a_label():
    analysis = tg.explore(0, lambda state, tilt: tg.WON, label=lambda state: "a\tb\r\nc")
    assert analysis.to_networkx().nodes["s0"]["label"] == "a\tb\r\nc"


def test_the_wheel_has_the_licences():
    files = {file.name: file for file in importlib.metadata.files("tiltgraph")}
    for name in ["LICENSE-MIT", "LICENSE-APACHE"]:
        assert files[name].read_text() == (ROOT / name).read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the address space")
@pytest.mark.parametrize(
    "call",
    [
        "analysis.svg(view='full')",
        "analysis.dot(depth=1000)",
        "tg.census(size='6x6', by='canonical', threads=2)",
        "tg.batch(['R.B/..O'] * 2_000_000, sort='states', threads=2)",
        "tg.batch('R.B/..O\\n' * 2_000_000, sort='states', threads=2)",
    ],
)
def test_refused_memory_raises(call):
    code = f"""
import resource, tiltgraph as tg
analysis = tg.analyze(open({str(ROOT / "benches/boards/maze.txt")!r}).read(), threads=2)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (80 << 20),) * 2)
try:
    {call}
except MemoryError:
    print("raised")
"""
    assert python(code).communicate()[0] == "raised\n"


def test_an_analysis_has_the_same_trick_and_explanation_as_batch():
    analysis, table = tg.analyze(EXAMPLE), tg.batch(EXAMPLE, columns="trick,explanation")
    assert (analysis.trick, analysis.explanation) == ("assist", table["explanation"][0])
    assert tg.analyze("R#/#O").trick is None


def test_a_path_can_be_spelled_as_on_the_command_line():
    analysis = tg.analyze(EXAMPLE)
    assert analysis.dot(path="right, down") == analysis.dot(path="RD") != analysis.dot()


def test_the_board_view_is_the_boards_own_picture():
    assert tg.analyze(EXAMPLE).svg(view="board") == tg.Board(EXAMPLE)._repr_svg_()


def test_an_absent_text_is_not_an_empty_one():
    assert tg.Column("LargeUtf8", [None, "", None]).tolist() == [None, "", None]
