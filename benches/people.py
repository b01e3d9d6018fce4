"""Compares tiltgraph's measures with how hard people found some levels.

    python benches/people.py FOLDER

FOLDER holds `rush-hour.jsonl`, `sokoban.jsonl` or both. Each line is a JSON object with the `rows`
of one level and one or more human figures: `seconds`, `unsolved` or `rating`. If a line also gives
`optimal_moves` or `states`, the script checks them.

For each human figure, it prints the Spearman correlation of each measure with that figure, and a 95%
confidence interval from resampling the levels.
"""

import json
import random
import statistics
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import tiltgraph as tg

HUMAN_FIGURES = ("seconds", "unsolved", "rating")
MEASURES = (
    "optimal_moves",
    "player_moves",
    "states",
    "transitions",
    "dead_ends",
    "max_depth",
    "max_distance",
    "bottlenecks",
    "components",
    "risky_steps",
    "optimal_solutions",
)
RESAMPLES = 2000

Level = dict[str, Any]


def rush_hour(rows: list[str]) -> tg.Analysis:
    """Each letter is a car and `x` is a wall. A move slides one car any distance along its length,
    and the game is won when car `A` reaches the right edge."""
    width = len(rows[0]) + 1
    # A wall after each row, and a row of walls at each end, keep the cars on the board.
    start = "x" * width + "".join(row + "x" for row in rows) + "x" * width
    cars = sorted(set(start) - {".", "x"})
    steps = {car: 1 if car + car in start else width for car in cars}

    def moves(grid: str) -> Iterator[tuple[str, str | tg.Ending]]:
        for car in cars:
            first, last = grid.index(car), grid.rindex(car)
            for front, back, step in (first, last, -steps[car]), (last, first, steps[car]):
                cells, shift = list(grid), 0
                while cells[front + shift + step] == ".":
                    cells[back + shift], cells[front + shift + step] = ".", car
                    shift += step
                    is_out = car == "A" and (last + shift) % width == width - 2
                    yield f"{car}{shift // steps[car]:+}", tg.WON if is_out else "".join(cells)

    return tg.explore(start, moves=moves, threads=1)


def sokoban(rows: list[str]) -> tg.Analysis:
    """The rows are in the usual notation. A move is one step of the player, who may push one box."""
    width = max(map(len, rows))
    grid = "".join(row.ljust(width) for row in rows)

    def bits(symbols: str) -> int:
        return sum(1 << cell for cell, symbol in enumerate(grid) if symbol in symbols)

    walls, goals = bits("#"), bits(".*+")

    def moves(state: tuple[int, int]) -> Iterator[tuple[str, tuple[int, int] | tg.Ending]]:
        player, boxes = state
        for name, step in ("down", width), ("left", -1), ("right", 1), ("up", -width):
            ahead = 1 << (player + step)
            if not ahead & (walls | boxes):
                yield name, (player + step, boxes)
            elif ahead & boxes and not (beyond := 1 << (player + 2 * step)) & (walls | boxes):
                pushed = boxes ^ ahead ^ beyond
                yield name, tg.WON if pushed == goals else (player + step, pushed)

    return tg.explore((bits("@+").bit_length() - 1, bits("$*")), moves=moves, threads=1)


GAMES = {"rush-hour": rush_hour, "sokoban": sokoban}


def measured(game: Callable[[list[str]], tg.Analysis], level: Level) -> Level:
    """Returns `level` with its measures added."""
    table = tg.batch(game(level["rows"]), columns=MEASURES, threads=1)
    found = {measure: table[measure][0] for measure in MEASURES}
    for key in found.keys() & level.keys():
        if found[key] != level[key]:
            raise ValueError(f"{level['rows']}: {key} is {found[key]}, and not {level[key]}")
    return level | found


def ranks(values: Sequence[float]) -> list[float]:
    """Returns the rank of each value. Equal values get the mean of their ranks."""
    rank_of, below = {}, 0
    for value, count in sorted(Counter(values).items()):
        rank_of[value] = below + (count + 1) / 2
        below += count
    return [rank_of[value] for value in values]


def spearman(levels: Sequence[Level], one: str, other: str) -> float:
    """Returns the rank correlation of two keys. It is 0 if either is the same in every level."""
    columns = [ranks([level[key] for level in levels]) for key in (one, other)]
    return statistics.correlation(*columns) if all(len(set(c)) > 1 for c in columns) else 0.0


def with_interval(statistic: Callable[[Sequence[Level]], float], levels: list[Level]) -> str:
    """Returns two table cells: `statistic` of `levels`, and its percentile bootstrap interval."""
    rng = random.Random(1)
    resampled = [statistic(rng.choices(levels, k=len(levels))) for _ in range(RESAMPLES)]
    low, *_, high = statistics.quantiles(resampled, n=40)
    return f"{statistic(levels):.2f} | {low:.2f} to {high:.2f}"


def player_minus_length(figure: str, levels: Sequence[Level]) -> float:
    return spearman(levels, "player_moves", figure) - spearman(levels, "optimal_moves", figure)


def print_table(game: str, figure: str, levels: list[Level]) -> None:
    complete = [level for level in levels if all(level[key] is not None for key in MEASURES)]
    print(f"## {game}, {figure}: {len(complete)} levels\n")
    if len(complete) < len(levels):
        print(f"{len(levels) - len(complete)} more are left out, because they lack a measure.\n")
    if len(complete) < 3:
        return
    print("| Measure | Correlation | 95% interval |\n|---|--:|--:|")
    for measure in MEASURES:
        if len({level[measure] for level in complete}) == 1:
            cells = "| the same in every level"
        else:
            cells = with_interval(partial(spearman, one=measure, other=figure), complete)
        print(f"| `{measure}` | {cells} |")
    cells = with_interval(partial(player_minus_length, figure), complete)
    print(f"| `player_moves` minus `optimal_moves` | {cells} |\n")


def main(folder: Path) -> None:
    files = {game: path for game in GAMES if (path := folder / f"{game}.jsonl").is_file()}
    if not files:
        sys.exit(f"{folder} has no rush-hour.jsonl and no sokoban.jsonl")
    for game, path in files.items():
        lines = path.read_text(encoding="utf-8-sig").splitlines()
        with ProcessPoolExecutor() as pool:
            given = [json.loads(line) for line in lines if line.strip()]
            levels = list(pool.map(partial(measured, GAMES[game]), given))
        for figure in HUMAN_FIGURES:
            if having := [level for level in levels if level.get(figure) is not None]:
                print_table(game, figure, having)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
