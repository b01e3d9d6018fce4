"""Keywords as text. The library parses that text, and knows each option's default and limits."""

from collections.abc import Iterable, Mapping
from typing import Final

from ._core import Column

Table = dict[str, Column]
Names = str | Iterable[str]
"""Column names, either in one text with commas between them, or each by itself."""
Conditions = str | Iterable[str]
Counts = int | str | tuple[int, int] | range
"""A number such as `3`, or a range such as `"3..9"`, `(3, 9)` or `range(3, 10)`."""
Size = str | tuple[int, int]
Symbols = str | Mapping[str, str]

# What stands between the items of a sequence. Any other keyword's pair is a range.
SEPARATORS: Final = {"size": "x", "columns": ",", "by": ","}


def texts(keywords: Mapping[str, object], *, without: Iterable[str] = ()) -> list[tuple[str, str]]:
    """Returns a name and a text for each keyword that is not `None`, and for each condition."""
    pairs: list[tuple[str, str]] = []
    for name, value in keywords.items():
        if name in without or value is None:
            continue
        if name == "where" and isinstance(value, Iterable) and not isinstance(value, str):
            pairs += [(name, text(name, condition)) for condition in value]
        else:
            pairs.append((name, text(name, value)))
    return pairs


def text(name: str, value: object) -> str:
    match value:
        case str() | bool():
            return str(value)
        case float() if value.is_integer():
            return str(int(value))
        case range(step=1):
            return f"{value.start}..{value.stop - 1}"
        case range():
            return repr(value)
        case Iterable():
            return SEPARATORS.get(name, "..").join(text(name, item) for item in value)
        case _:
            return str(value)


def symbols(value: Symbols | None) -> str | None:
    if value is None or isinstance(value, str):
        return value
    return ",".join(f"{key.replace('_', '-')}={symbol}" for key, symbol in value.items())
