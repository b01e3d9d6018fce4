"""Tests of games with moves of their own, the manual's page about them, and `benches/people.py`."""

import json
import re
import subprocess
import sys
from itertools import count
from pathlib import Path
from xml.etree import ElementTree

import pytest

import tiltgraph as tg

ROOT = Path(__file__).parents[2]


def reach_11(number):
    for name, after in [("double", 2 * number), ("add", number + 3), ("wait", number)]:
        yield name, tg.WON if after == 11 else tg.LOST if after > 11 else after


def test_the_manual_prints_and_draws_what_it_shows(tmp_path):
    page = (ROOT / "docs/own-game.md").read_text()
    code, shown = (
        "".join(re.findall(f"```{kind}\n(.*?)```", page, re.DOTALL)) for kind in ("python", "text")
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True) == shown
    assert (tmp_path / "own-game.svg").read_text() == (ROOT / "docs/own-game.svg").read_text()


def test_a_board_played_by_name_has_the_boards_figures():
    board = tg.Board(".##../...../R#.../#..O./B..##")
    named = tg.explore(board, moves=lambda state: {way: state.tilt(way) for way in "DLRU"})
    built_in = tg.analyze(board)
    assert "pattern" not in named.summary
    assert named.summary.pop("solution") == " ".join(built_in.summary["solution"])
    assert named.summary.items() < built_in.summary.items()
    assert [named.state(n) for n in range(15)] == [built_in.state(n) for n in range(15)]
    with pytest.raises(IndexError):
        named.state(15)


def test_no_text_speaks_of_tilts_or_marbles():
    for game in tg.explore(1, moves=reach_11), tg.explore(0, lambda state, way: tg.LOST):
        texts = [str(game)]
        for view in "full", "optimal", "overview", "components", "map":
            drawn = ElementTree.fromstring(game.svg(view=view)).findall(".//{*}text")
            texts += [text.text or "" for text in drawn]
        assert not re.search("tilt|marble|blue|board", " ".join(texts))


def test_a_label_is_computed_only_when_it_is_shown():
    asked = []
    analysis = tg.explore(1, moves=reach_11, label=asked.append)
    assert analysis.summary["states"] == 7 and analysis.svg(view="map") and asked == []
    assert str(analysis) and asked == [1]


@pytest.mark.parametrize(
    "use", [str, tg.Analysis.svg, tg.Analysis.to_networkx, lambda game: game.table("optimal_moves")]
)
def test_an_exception_in_a_label_reaches_the_caller(use):
    with pytest.raises(ZeroDivisionError):
        use(tg.explore(1, moves=reach_11, label=lambda state: 1 // 0))


@pytest.mark.parametrize(
    ("error", "words", "moves"),
    [
        (ZeroDivisionError, "zero", lambda state: 1 // state),
        (ValueError, 'two moves that are named "a"', lambda state: [("a", 0), ("a", 1)]),
        (ValueError, "white space", lambda state: [("a b", 1)]),
        (TypeError, "must be a str", lambda state: [(1, 1)]),
        (TypeError, "must be a pair", lambda state: ["up"]),
        (tg.LimitError, "game has more than 99 states", lambda state: [("on", state + 1)]),
        (tg.LimitError, "99 states", lambda state: ((f"m{n}", n) for n in count())),
        (tg.LimitError, "1,000,000 moves", lambda state: ((f"m{n}", tg.LOST) for n in count())),
    ],
)
def test_a_faulty_game_gets_a_clear_error(error, words, moves):
    with pytest.raises(error, match=words):
        tg.explore(0, moves=moves, max_states=99)


def test_a_path_is_given_by_names():
    analysis = tg.explore(1, moves=reach_11)
    assert "the given moves, double add." in analysis.svg(path="double add")
    with pytest.raises(ValueError, match='move 2, "halve", cannot be made; .* double add'):
        analysis.svg(path="double halve")


def test_batch_ranks_analyses_beside_boards():
    sources = [tg.explore(1, moves=reach_11, title="Reach"), "R.O/...", tg.analyze("R../.#O")]
    table = tg.batch(sources, columns="board,title,optimal_moves,rows", sort="optimal_moves")
    assert list(zip(*table.values(), strict=True)) == [
        (2, None, 1, 4),
        (3, None, 2, 4),
        (1, "Reach", 3, None),
    ]
    with pytest.raises(ValueError, match="keeps its own move_limit"):
        tg.batch(sources, move_limit=3)


def test_the_comparison_with_people_finds_a_perfect_order(tmp_path):
    corridors = [["#" * (n + 5), f"#@{' ' * n}$.#", "#" * (n + 5)] for n in range(8)]
    levels = {
        "sokoban": [
            {"rows": rows, "unsolved": -n, "optimal_moves": n + 1}
            for n, rows in enumerate(corridors)
        ],
        "rush-hour": [
            {"rows": ["......", "......", "AA....", "......"], "seconds": 1, "optimal_moves": 1},
            {"rows": ["......", "...B..", "AA.B..", "......"], "seconds": 2, "optimal_moves": 2},
            {"rows": ["......", "...BC.", "AA.BC.", "......"], "seconds": 3, "optimal_moves": 3},
        ],
    }
    for game, lines in levels.items():
        (tmp_path / f"{game}.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    script = [sys.executable, ROOT / "benches/people.py", tmp_path]
    _, rush_hour, sokoban = subprocess.check_output(script, text=True).split("## ")
    assert "seconds: 3 levels" in rush_hour and "| `optimal_moves` | 1.00 |" in rush_hour
    assert "| `optimal_moves` | -1.00 | -1.00 to -1.00 |" in sokoban


def test_frames_and_neighbourhoods_work_for_any_moves():
    def moves(number):
        for name, after in [("double", 2 * number), ("add", number + 3)]:
            yield name, tg.WON if after == 11 else tg.LOST if after > 11 else after

    game = tg.explore(1, moves=moves, label="<{}>".format)
    forward = game.frames("forward", title="Doubling")
    assert [frame.count("&lt;") for frame in forward[:2]] == [1, 3]
    assert len(game.frames("backward", format="dot")) == game.summary["max_distance"] + 1
    assert not any("tilt" in frame for frame in forward)
    assert game.svg(around="double add") == game.svg(around=3)
    assert set(game.to_networkx(around=0)) == {"s0", "s1", "s2"}
    with pytest.warns(UserWarning, match="more neighbours"):
        game.dot(around=0, max_nodes=2)
    with pytest.raises(tg.LimitError, match="depth="):
        game.frames("forward", max_nodes=3)
