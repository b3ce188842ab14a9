"""Series and statistics as CSV, a block of rows at a time."""

import csv
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import xarray as xr

from undula._post.files import replacing
from undula._post.products import Product, Products, Writer
from undula._post.request import Request
from undula._post.run import Run, variables_along
from undula._post.stats import gauge_figures
from undula._post.words import heading, printable, units
from undula._series import pieces, time_blocks, times

Rows = Iterable[Sequence[str]]

_GAUGE_UNITS = {
    **dict.fromkeys(("mean", "min", "max", "hm0", "mean_height", "h_third", "h_max", "crest"), "m"),
    **dict.fromkeys(("mean_period", "peak_period"), "s"),
    "waves": "1",
    "wet": "1",
}
_ALIKE = str.maketrans({";": "\N{FULLWIDTH SEMICOLON}", "|": "\N{BROKEN BAR}"})
# A lone sign and a plain number, as in "x = -5", are no formulas.
_SPACE_BEFORE_FORMULA = re.compile(r' (?="*([=@]\S|[-+](?![\d.]*( |$))))')


def _text(text: str) -> str:
    """One cell of text, whichever separator a spreadsheet is set to.

    Quotes protect only the comma: to a program that parts cells at another sign, they stand within
    a cell. So such a sign gives way to one that looks like it. A cell that begins like a formula
    would be run, but is shown after an apostrophe.
    """
    text = _SPACE_BEFORE_FORMULA.sub("\N{NO-BREAK SPACE}", printable(text).translate(_ALIKE))
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _number(value: Any) -> str:
    """The fewest digits that give the stored value back."""
    return "" if value is None or math.isnan(value) else str(value)


def _position(value: float) -> str:
    """A place or a time, without the rounding errors in sums of steps."""
    return f"{value:.14g}"


def _write(headings: Sequence[str], rows: Rows, target: Path, names: Iterable[str] = ()) -> None:
    """Write a table. `names` are the texts that its rows hold."""
    headings = list(map(_text, headings))
    # Excel takes a file for UTF-8 only by its mark; plain ASCII needs none.
    encoding = "utf-8" if all(cell.isascii() for cell in chain(headings, names)) else "utf-8-sig"
    with replacing(target) as path, path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(chain([headings], rows))


def write_table(headings: Sequence[str], rows: Sequence[Sequence[Any]], target: Path) -> None:
    """Write rows of numbers and text."""
    cells = [[_text(one) if isinstance(one, str) else _number(one) for one in row] for row in rows]
    _write(headings, cells, target, chain(*cells))


def _series(request: Request, group: xr.Dataset) -> Writer:
    """A row for each time, with a column for each variable of a group at each of its places."""
    group = request.within(group)
    series = [group[name] for name in variables_along(group, "time") if group[name].ndim <= 2]

    def rows() -> Iterator[list[str]]:
        time = times(group["time"])
        for block in time_blocks(series[0]):
            values = [one[block].values.reshape(len(time[block]), -1) for one in series]
            for moment, *parts in zip(time[block], *values, strict=True):
                yield [_position(moment), *map(_number, chain(*parts))]

    headings = (heading(name, units(one)) for one in series for name in _column_names(one))
    return partial(_write, ["time (s)", *headings], rows())


def _column_names(series: xr.DataArray) -> list[str]:
    """The names of a variable's columns. A gauge's own name stands for its elevation."""
    if series.ndim == 1:
        return [str(series.name)]
    suffix = "" if series.name == "eta" else f" {series.name}"
    return [f"{place}{suffix}" for place in series[series.dims[1]].values]


def _gauges(request: Request) -> Writer:
    names = request.gauges["gauge"].values
    return _series(request, request.run.group("gauges").sel(gauge=names))


def _group(name: str, key: str = "") -> Product[Writer]:
    return Product(lambda request: _series(request, request.run.group(name, key)), needs=name)


def _columns(request: Request) -> Writer:
    """A row for each time, column and level, from the bed up."""
    group = request.within(request.run.group("columns", "kinematics.columns"))
    series = [
        group[name] for name in dict.fromkeys(("z", *variables_along(group, "time", "level")))
    ]
    names = [_text(str(name)) for name in group["column"].values]

    def rows() -> Iterator[list[str]]:
        time = times(group["time"])
        for block in time_blocks(series[0]):
            values = np.stack([one[block].transpose("time", "column", ...) for one in series], -1)
            for moment, column, level in np.ndindex(values.shape[:3]):
                cells = map(_number, values[moment, column, level])
                yield [_position(float(time[block][moment])), names[column], str(level), *cells]

    headings = ["time (s)", "column", "level", *(heading(str(s.name), units(s)) for s in series)]
    return partial(_write, headings, rows(), names=names)


def _gauge_statistics(request: Request) -> Writer:
    figures = gauge_figures(request)
    window, gauges = figures["window"], figures["gauges"]
    orders = range(1, len(gauges[0]["amplitudes"]) + 1)
    headings = ["gauge", "x (m)", "y (m)", "start (s)", "end (s)"]
    headings += [heading(name, unit) for name, unit in _GAUGE_UNITS.items()]
    headings += [f"amplitude_{n} (m)" for n in orders] + [f"phase_{n} (degree)" for n in orders]
    rows = []
    for gauge in gauges:
        place = request.run.case.on_map(gauge["x"], gauge["y"])
        values = (*(gauge[name] for name in _GAUGE_UNITS), *gauge["amplitudes"], *gauge["phases"])
        where = map(_position, (*place, window["start"], window["end"]))
        rows.append([_text(gauge["name"]), *where, *map(_number, values)])
    return partial(_write, headings, rows, names=[row[0] for row in rows])


def _statistics(request: Request) -> Writer:
    """A row for each node that the water has reached."""
    run, maps = request.run, request.run.statistics(request.options.limits_time)

    def rows() -> Iterator[list[str]]:
        for strip in pieces(maps.sizes["y"], 2**18 // maps.sizes["x"]):
            wet = np.isfinite(run.depth[strip].values)
            if "wet" in maps:
                wet &= maps["wet"][strip].values > 0
            where = (along[wet] for along in run.places(maps.isel(y=strip)))
            fields = (maps[name][strip].values[wet] for name in run.maps)
            for x, y, *values in zip(*where, *fields, strict=True):
                yield [_position(x), _position(y), *map(_number, values)]

    headings = [heading(name, units(maps[name])) for name in run.maps]
    return partial(_write, ["x (m)", "y (m)", *headings], rows())


def products(run: Run) -> Products:
    tables = {
        "gauges": Product(_gauges, ("gauge",), "gauges"),
        "gauge_statistics": Product(_gauge_statistics, ("gauge", "period", "harmonics"), "gauges"),
        "statistics": Product(_statistics, needs="statistics"),
        "kinematics": _group("kinematics", "kinematics.points"),
        "columns": Product(_columns, needs="columns"),
        "diagnostics": _group("diagnostics"),
        "runup": _group("runup"),
        "discharge": _group("discharge"),
        "loads": _group("loads"),
        "paddles": _group("paddles"),
    }
    # Any other group is a table too, unless it has maps or profiles.
    for name, group in run.groups.items():
        if {group[series].ndim <= 2 for series in variables_along(group, "time")} == {True}:
            tables.setdefault(name, _group(name))
    return tables
