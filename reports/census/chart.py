"""Draws lengths.svg from the tables beside this file. It needs pandas and matplotlib."""

from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd

FOLDER = Path(__file__).parent
FAMILIES = {
    "5x5": "5×5",
    "6x6": "6×6",
    "7x7": "7×7",
    "7x8": "7×8",
    "8x8": "8×8",
    "thinkfun": "ThinkFun",
}


def main() -> None:
    # Text stays text, and the same tables give the same bytes.
    plt.rcParams["svg.fonttype"] = "none"
    plt.rcParams["svg.hashsalt"] = "census"
    figure, axes = plt.subplots(figsize=(8, 4.5), layout="constrained")
    for name, label in FAMILIES.items():
        table = pd.read_csv(FOLDER / f"{name}.csv")
        boards = table.groupby("optimal_moves")["boards"].sum()
        (line,) = axes.plot(boards, marker=".")
        longest = int(boards.index[-1])
        axes.annotate(
            f"{label}: {longest}",
            (longest, int(boards.iloc[-1])),
            xytext=(0, -6),
            textcoords="offset points",
            horizontalalignment="center",
            verticalalignment="top",
            color=line.get_color(),
        )
    axes.set_yscale("log")
    axes.margins(x=0.07)
    axes.set_xlim(left=0)
    axes.set_ylim(bottom=0.1)
    axes.set_title("Solvable boards, by the length of the shortest solution")
    axes.set_xlabel("Moves")
    axes.set_ylabel("Boards")
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(FOLDER / "lengths.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
