"""Tests that an audit in Python matches the command's."""

import io
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import tiltgraph

REPORTS = Path(__file__).parents[2] / "reports"
LEVELS, RESULTS = REPORTS / "pack.txt", REPORTS / "audit" / "simulated"


def test_the_table_is_the_commands():
    words = [sys.executable, "-m", "tiltgraph", "audit", REPORTS / "cards", LEVELS]
    printed = subprocess.run([*words, "--results", RESULTS], capture_output=True, check=True)
    table = tiltgraph.audit([REPORTS / "cards", LEVELS], results=RESULTS)
    pd.testing.assert_frame_equal(
        pd.DataFrame(table), pd.read_csv(io.BytesIO(printed.stdout)), check_dtype=False
    )


def test_the_page_is_the_commands():
    title = "Audit of ten levels, with simulated players"
    page = tiltgraph.audit_html(LEVELS, results=[str(RESULTS)], title=title)
    kept = (REPORTS / "audit" / "audit.html").read_text(encoding="utf-8")
    assert page.split("<body>")[1] == kept.split("<body>")[1]


def test_boards_are_judged_together_and_faults_are_reported(tmp_path):
    boards = [tiltgraph.Board("R../.#O"), "R./O."]
    results = tmp_path / "ann.csv"
    results.write_text("layout,solved,seconds,play\nR./O.,true,4,U\n")
    with pytest.warns(UserWarning, match=r"ann\.csv:2: letter 1"):
        table = tiltgraph.audit(boards, results=results, columns="rank,players")
    assert {name: list(column) for name, column in table.items()} == {
        "rank": [2, 1],
        "players": [0, 0],
    }
    with pytest.raises(OSError, match="missing"):
        tiltgraph.audit(boards, results=tmp_path / "missing")
    with pytest.raises(TypeError, match="not an analysis|not Analysis"):
        tiltgraph.audit([tiltgraph.analyze("R./O.")])
