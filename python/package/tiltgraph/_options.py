"""Converting keyword arguments to text.

The Rust library parses that text, and knows each option's default and limits.
"""

from collections.abc import Iterable, Mapping
from typing import Final

from ._core import Column

Table = dict[str, Column]
Names = str | Iterable[str]
"""Column names, either as one string with commas between them, or as separate strings."""
Conditions = str | Iterable[str]
Counts = int | str | tuple[int, int] | range
"""A number such as `3`, or a range such as `"3..9"`, `(3, 9)` or `range(3, 10)`."""
Size = str | tuple[int, int]
Symbols = str | Mapping[str, str]

# The separator that joins the items of a sequence, for each keyword. For any other keyword, a pair
# is a range and is joined with "..".
SEPARATORS: Final = {"size": "x", "columns": ",", "by": ","}


def texts(keywords: Mapping[str, object], *, without: Iterable[str] = ()) -> list[tuple[str, str]]:
    """Returns the name and text of each of `keywords` that is not `None` or named in `without`.

    Each condition of `where` gets a pair of its own.
    """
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
    """Returns `value` as it would be typed on the command line for the option `name`."""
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
