"""Times the package against running the `tiltgraph` command and loading its CSV with `read_csv`.

The output is one of the tables in docs/performance.md.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd
from pandas.testing import assert_frame_equal

import tiltgraph as tg

COMMAND = Path(sys.executable).with_name("tiltgraph")
LARGE_BOARD = Path(__file__).parents[1] / "benches/boards/six-marbles.txt"
CORE = "states,transitions,dead_ends,optimal_moves"
OTHER_FILES = "summary.json,optimal_moves.csv,dead_ends.csv,graph.dot,graph.svg,report.html"
ROUNDS = 7


def race(
    work: str, package: Callable[[], dict[str, tg.Column]], words: list[str | Path], csv: Path
) -> None:
    """Times two ways to load a table, checks that they agree, and prints a row named `work`.

    One way calls `package`. The other runs the command with the arguments `words`, and reads `csv`.
    """
    ours, theirs = [], []
    for _ in range(ROUNDS):
        began = time.perf_counter()
        frame = pd.DataFrame(package())
        halfway = time.perf_counter()
        subprocess.run([COMMAND, "--quiet", *words], check=True, stdout=subprocess.DEVNULL)
        read = pd.read_csv(csv, low_memory=False)
        theirs.append(time.perf_counter() - halfway)
        ours.append(halfway - began)
    assert_frame_equal(frame, read)
    our_time, their_time = statistics.median(ours), statistics.median(theirs)
    print(f"| {work} | {our_time:.2f} s | {their_time:.2f} s | {their_time / our_time:.1f} |")


def main(folder: Path) -> None:
    pack, csv = folder / "pack.txt", folder / "pack.csv"
    boards = tg.generate(size="10x10", walls=13, random=True, count=200_000, seed=1)
    pack.write_text("".join(map(str, boards)))
    print(
        "| Into pandas | The package | The command and `read_csv` | Times faster |\n|---|--:|--:|--:|"
    )
    core: list[str | Path] = ["batch", pack, "--columns", CORE, "--out", csv]
    race(
        "200,000 classic boards from a file, core", lambda: tg.batch(pack, columns=CORE), core, csv
    )
    race("The same from a list", lambda: tg.batch(boards, columns=CORE), core, csv)
    race(
        "From a file, the default columns",
        lambda: tg.batch(pack),
        ["batch", pack, "--out", csv],
        csv,
    )
    race(
        "The `transitions` of `six-marbles`",
        lambda: tg.analyze(LARGE_BOARD.read_text()).table("transitions"),
        [
            "analyze",
            LARGE_BOARD,
            "--player-budget",
            "0",
            "--skip",
            OTHER_FILES,
            "--out",
            folder / "report",
        ],
        folder / "report/transitions.csv",
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
