"""Hands Java a table as columns, which its readers take as they would a CSV file."""

from collections.abc import Iterable, Sequence
from typing import Any

import jpype
import numpy as np

from ._jvm import java_class
from ._labels import is_missing, text

#: Doubles hold the whole numbers below this.
_EXACT = 2**53


def is_table(value: object) -> bool:
    return hasattr(type(value), "to_csv") and hasattr(value, "columns")


def is_series(value: object) -> bool:
    return hasattr(type(value), "to_csv") and not hasattr(value, "columns")


def has_default_index(index: Any) -> bool:
    """Whether it only counts the rows."""
    return type(index).__name__ == "RangeIndex" and index.name is None and index.start == 0 and index.step == 1


def to_java(table: Any, name: str, *, beside_file: bool) -> Any:
    """Beside a model's own file, in which 2.0 may be a label, floats stay as they are unless a gap made them so."""
    if table.columns.nlevels > 1:
        raise ValueError(f"the {name} has {table.columns.nlevels} levels of column names. Give each column one")
    flat = _with_named_levels(table, name)
    if _is_square(table):
        flat.insert(0, "", table.index)
    java = java_class("io.table.ColumnTable")(len(flat))
    for title, column in flat.items():
        _add(java, "" if is_missing(title) else str(title), column, beside_file)
    return java


def of_rows(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Any:
    listed = list(rows)
    java = java_class("io.table.ColumnTable")(len(listed))
    for place, title in enumerate(header):
        _add_cells(java, title, [row[place] for row in listed])
    return java


def _add(java: Any, title: str, column: Any, beside_file: bool) -> None:
    kind = column.dtype.kind
    keeps_point = kind == "f" and beside_file and not column.hasnans
    is_narrow = kind == "f" and getattr(column.dtype, "itemsize", 8) < 8
    if (kind == "f" and not is_narrow) or (kind in "iu" and column.between(-_EXACT, _EXACT).all()):
        numbers = np.require(column.to_numpy(np.float64, na_value=np.nan), requirements="C")
        java.addNumbers(title, jpype.JArray.of(numbers), keeps_point)
    elif column.dtype == object and not all(type(cell) is str for cell in column.to_numpy()):
        # Cells that are equal, as 1 and True are, may be different labels.
        _add_cells(java, title, column)
    else:
        codes, values = column.factorize()
        # A float32 stands for its shortest decimal, as 0.1 does.
        values = np.asarray(values, f"f{column.dtype.itemsize}") if is_narrow else values
        as_labels = kind == "O" or (is_narrow and not keeps_point)
        _add_texts(java, title, codes, list(map(text, values) if as_labels else map(str, values.astype(str))))


def _add_cells(java: Any, title: str, cells: Iterable[Any]) -> None:
    places: dict[str, int] = {}
    codes = [-1 if is_missing(cell) else places.setdefault(text(cell), len(places)) for cell in cells]
    _add_texts(java, title, codes, list(places))


def _add_texts(java: Any, title: str, codes: Any, texts: list[str]) -> None:
    java.addTexts(title, jpype.JArray.of(np.array(codes, np.int32)), jpype.JString[:](texts))


def _is_square(table: Any) -> bool:
    """Whether an index without a name is the side of a matrix."""
    return (
        list(table.index.names) == [None]
        and 1 < len(table) <= table.shape[1]
        and "" not in table.columns
        and set(map(text, table.index)) <= set(map(text, table.columns))
    )


def _with_named_levels(table: Any, name: str) -> Any:
    """A named level of the index is a column like any other."""
    flat = table.reset_index(drop=True)
    for level, title in reversed(list(enumerate(table.index.names))):
        if title is None:
            continue
        cells = table.index.get_level_values(level)
        if title not in flat.columns:
            flat.insert(0, title, cells)
        elif list(map(text, cells)) != list(map(text, flat[title])):
            raise ValueError(f"the index and a column of the {name} are both called '{title}', and differ. Drop one")
    return flat
