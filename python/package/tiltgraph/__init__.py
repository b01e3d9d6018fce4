"""Exhaustive state-space analysis of tilt puzzles, such as Marble Escape and ThinkFun's Tilt.

>>> analysis = analyze("R../.#O")
>>> analysis.summary["solution"], list(analysis.table("optimal_moves")["red"])
('RD', ['r1c1', 'r2c1', 'r1c3'])

A keyword argument that is `None` takes the default of the command-line option of the same name.

A table is a dict of columns, which `pandas.DataFrame` and `polars.DataFrame` both accept. Long
work runs without the GIL, shows its progress, and stops on Ctrl-C.
"""

from ._analysis import Analysis, analyze, explore
from ._audit import audit, audit_html
from ._boards import batch, read
from ._core import VERSION, Board, Column
from ._ending import LOST, WON, Ending
from ._errors import BoardError, BoardWarning, LimitError
from ._families import census, generate

__version__ = VERSION
__all__ = [
    "LOST",
    "WON",
    "Analysis",
    "Board",
    "BoardError",
    "BoardWarning",
    "Column",
    "Ending",
    "LimitError",
    "analyze",
    "audit",
    "audit_html",
    "batch",
    "census",
    "explore",
    "generate",
    "read",
]
