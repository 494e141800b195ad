"""Writes a pandas table for the CSV reader, so that it means what its file would."""

from pathlib import Path
from typing import Any

from ._labels import is_missing, text


def is_table(value: object) -> bool:
    return hasattr(value, "to_csv") and hasattr(value, "columns")


def is_series(value: object) -> bool:
    return hasattr(value, "to_csv") and not hasattr(value, "columns")


def has_default_index(index: Any) -> bool:
    """Whether it only counts the rows."""
    return type(index).__name__ == "RangeIndex" and index.name is None and index.start == 0 and index.step == 1


def write(table: Any, path: Path, *, beside_file: bool) -> None:
    """Beside a model's own file, in which 2.0 may be a label, floats stay as they are unless a gap made them so."""
    if table.columns.nlevels > 1:
        raise ValueError(f"the {path.stem} has {table.columns.nlevels} levels of column names. Give each column one")
    flat = _with_named_levels(table, path.stem)
    for place in range(flat.shape[1]):
        column = flat.iloc[:, place]
        if column.dtype.kind == "f":
            if (column % 1 == 0).any() and (column.hasnans or not beside_file):
                flat.isetitem(place, (column + 0).astype(str).str.removesuffix(".0").where(column.notna()))
        elif column.dtype == object or column.dtype == "category":
            flat.isetitem(place, [None if is_missing(cell) else text(cell) for cell in column])
    flat.to_csv(path, index=False)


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
