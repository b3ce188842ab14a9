"""What every answer has: a dataset, tables of text, cautions and pictures."""

import json
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import xarray as xr

from undula._confidence import LEVEL
from undula._post.answers.seas import Sea
from undula._post.export.csv_tables import write_table
from undula._post.files import (
    PICTURES,
    refuse_existing,
    refuse_unless_drawn,
    replacing,
    suffix_of_file,
)
from undula._post.shore_figures import Summary
from undula._post.style import Page
from undula._post.tables import table_lines
from undula._post.words import heading, printable, units
from undula._study import with_keys

SUFFIXES = (*PICTURES, ".csv", ".json")

Row = dict[str, Any]
"""A row's values by their names. A figure with limits is an array: it, the lower, the upper."""


@dataclass
class Answer:
    """`rows` has a row for each thing that is answered. `meanings` gives its figures' long names
    and units; its other entries are labels."""

    name: str
    rows: list[Row]
    meanings: Mapping[str, tuple[str, str]]
    tables: list[Summary] = field(default_factory=list)
    pictures: dict[str, Callable[[], Page]] = field(default_factory=dict)
    extras: dict[str, xr.DataArray] = field(default_factory=dict)

    @property
    def cautions(self) -> list[str]:
        return [text for table in self.tables for text in table.cautions]

    def columns(self) -> dict[str, xr.Variable]:
        """The rows by column, with each figure's limits beside it as NAME_low and NAME_high."""
        columns = {}
        for name in self.rows[0] if self.rows else self.meanings:
            values = np.array([row[name] for row in self.rows])
            long_name, unit = self.meanings.get(name, (name, ""))
            attrs = {"long_name": long_name} | ({"units": unit} if unit else {})
            ends = ("", "_low", "_high") if values.ndim == 2 else ("",)
            for end, column in zip(ends, np.atleast_2d(values.T), strict=True):
                columns[name + end] = xr.Variable("row", column, attrs)
        return columns

    def dataset(self) -> xr.Dataset:
        labels = [{k: v for k, v in row.items() if k not in self.meanings} for row in self.rows]
        figures = {k: v for k, v in self.columns().items() if not labels or k not in labels[0]}
        dataset = xr.Dataset(figures, attrs={"confidence": LEVEL, "cautions": self.cautions})
        dataset = dataset.assign(self.extras)
        if not labels:
            return dataset
        first, *others = labels[0]
        if others:
            return with_keys(dataset, "row", labels)
        return dataset.rename_dims(row=first).assign_coords({first: [own[first] for own in labels]})

    def text(self) -> str:
        tables = (
            [*table_lines(title, columns), *(f"  {text}" for text in cautions)]
            for title, columns, cautions in self.tables
        )
        return "\n\n".join(
            "\n".join(printable(line).rstrip() for line in lines) for lines in tables
        )

    def json(self) -> str:
        columns = {name: column.values.tolist() for name, column in self.columns().items()}
        rows = [
            {name: _known(value) for name, value in zip(columns, row, strict=True)}
            for row in zip(*columns.values(), strict=True)
        ]
        return json.dumps({"confidence": LEVEL, "rows": rows, "cautions": self.cautions}, indent=2)

    def save(self, output: str, overwrite: bool | None, with_table: bool = True) -> list[Path]:
        """Write the table or the first picture to a file, or all of them into a folder."""
        suffix, target = suffix_of_file(output, SUFFIXES), Path(output)
        paths = {name: target / f"{name}.png" for name in self.pictures}
        table = target / f"{self.name}.csv" if with_table else None
        if suffix in PICTURES:
            paths, table = {next(iter(self.pictures)): target}, None
        elif suffix:
            paths, table = {}, target
        for path in paths.values():
            refuse_unless_drawn(path, overwrite)
        if table:
            refuse_existing(table, overwrite)
            self._write_table(table)
        for name, path in paths.items():
            page = self.pictures[name]()
            with replacing(path) as unfinished:
                page.figure.savefig(unfinished)
        return [*filter(None, [table]), *paths.values()]

    def _write_table(self, target: Path) -> None:
        if target.suffix.lower() == ".json":
            with replacing(target) as unfinished:
                unfinished.write_text(self.json() + "\n", encoding="utf-8")
            return
        columns = self.columns()
        headings = [heading(name, units(xr.DataArray(one))) for name, one in columns.items()]
        rows = zip(*(column.values.tolist() for column in columns.values()), strict=True)
        write_table(headings, list(rows), target)


def _known(value: Any) -> Any:
    return None if isinstance(value, float) and not math.isfinite(value) else value


def key_columns(seas: list[Sea], rows: Iterable[Row]) -> dict[str, list[str]]:
    """The columns of the study's keys, with which each table begins."""
    listed = list(rows)
    return {key: [str(row[key]) for row in listed] for key in seas[0].keys}


def rows_of(sea: Sea, rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if all(row[key] == value for key, value in sea.keys.items())]


class Cautions:
    """Sentences on what the figures cannot be trusted for, each with the seas it holds for."""

    def __init__(self, seas: list[Sea]) -> None:
        self._count = len(seas)
        self._seas: dict[str, dict[Sea, None]] = {}

    def add(self, sea: Sea, texts: Iterable[str]) -> None:
        for text in texts:
            self._seas.setdefault(text, {})[sea] = None

    def sentences(self) -> list[str]:
        return [
            text if len(seas) == self._count else f"With {'; or '.join(map(str, seas))}: {text}"
            for text, seas in self._seas.items()
        ]
