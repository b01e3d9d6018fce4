"""From keywords, in any of the forms that they take, to what `_core` wants."""

import operator
import re
from collections.abc import Iterable, Mapping
from typing import Final, SupportsIndex

from ._core import Column

Table = dict[str, Column]
Names = str | Iterable[str]
"""Several in one text with commas between them, or each by itself."""
Conditions = str | Iterable[str]
Counts = int | str | tuple[int, int] | range
"""`3`, or `"3..9"`, `(3, 9)` or `range(3, 10)`."""
Size = str | tuple[int, int]
Symbols = str | Mapping[str, str]

MAX_STATES: Final = 20_000_000
MOVE_LIMIT: Final = 10


def whole(name: str, value: SupportsIndex | float, least: int = 0, most: int = 2**64 - 1) -> int:
    """Also takes a float such as `1e6`."""
    if isinstance(value, float) and not value.is_integer():
        raise TypeError(f"{name} is a whole number, and not {value}")
    number = int(value) if isinstance(value, float) else operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} is from {least:,} to {most:,}, and not {value}")
    return number


def whole_if_any(name: str, value: int | None, least: int = 0) -> int | None:
    return None if value is None else whole(name, value, least)


def counts(name: str, value: Counts | None) -> tuple[int, int] | None:
    match value:
        case None:
            return None
        case str() if found := re.fullmatch(r"(\d+)(?:\.\.(\d+))?", value):
            least, most = int(found[1]), int(found[2] or found[1])
        case range(step=1):
            least, most = value.start, value.stop - 1
        case str() | range():
            raise ValueError(f'write {name} like 3, "3..9" or (3, 9), and not {value!r}')
        case (least, most):
            pass
        case _:
            least = most = value
    return whole(name, least), whole(name, most, least)


def size(value: Size | None) -> tuple[int, int] | None:
    match value:
        case None:
            return None
        case str() if found := re.fullmatch(r"(\d+)[xX×](\d+)", value):
            return whole("size", int(found[1])), whole("size", int(found[2]))
        case (rows, cols):
            return whole("size", rows), whole("size", cols)
    raise ValueError(f'write the size like "7x7" or (7, 7), and not {value!r}')


def names(value: Names | None) -> str | None:
    return value if value is None or isinstance(value, str) else ",".join(value)


def conditions(value: Conditions) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def symbols(value: Symbols | None) -> str | None:
    if value is None or isinstance(value, str):
        return value
    return ",".join(f"{key.replace('_', '-')}={symbol}" for key, symbol in value.items())


def limits(max_states: int = MAX_STATES, threads: int | None = None) -> dict[str, object]:
    return {
        "max_states": whole("max_states", max_states, 1, 10**9),
        "threads": None if threads is None else whole("threads", threads, 1, 1024),
    }


def measures(move_limit: int, player_budget: int) -> dict[str, int]:
    return {
        "move_limit": whole("move_limit", move_limit, 0, 1000),
        "player_budget": whole("player_budget", player_budget),
    }


def shape(
    columns: Names | None, where: Conditions, sort: str | None, reverse: bool
) -> dict[str, object]:
    if reverse and sort is None:
        raise ValueError("reverse needs a column to sort by")
    return {
        "columns": names(columns),
        "conditions": conditions(where),
        "sort": sort,
        "reverse": reverse,
    }
