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

from undula._post.export.product import Format, Product, Writer, places, statistics
from undula._post.files import replacing
from undula._post.messages import printable
from undula._post.request import Request
from undula._post.run import MAPS
from undula._post.stats import gauge_figures
from undula._post.window import between
from undula._series import time_blocks, times

Rows = Iterable[Sequence[str]]

_FLOW = ("u", "v", "w", "dudt", "dvdt", "dwdt", "ax", "ay", "az", "pressure")
_GAUGE_UNITS = {
    **dict.fromkeys(("mean", "min", "max", "hm0", "mean_height", "h_third", "h_max", "crest"), "m"),
    **dict.fromkeys(("mean_period", "peak_period"), "s"),
    "waves": "1",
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


def _heading(name: str, units: str) -> str:
    return _text(name if units == "1" else f"{name} ({units})")


def _number(value: Any) -> str:
    """The fewest digits that give the stored value back."""
    return "" if value is None or math.isnan(value) else str(value)


def _position(value: float) -> str:
    """Without the rounding errors of n × step."""
    return f"{value:.14g}"


def _write(headings: Sequence[str], rows: Rows, target: Path) -> None:
    # Excel takes a file for UTF-8 only by its mark; plain ASCII needs none.
    # Rows that hold names come as a list, and those of numbers alone as they are read.
    text = chain(headings, *rows) if isinstance(rows, list) else headings
    encoding = "utf-8" if all(cell.isascii() for cell in text) else "utf-8-sig"
    with replacing(target) as path, path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(chain([headings], rows))


def _series(request: Request, series: Sequence[xr.DataArray], names: Sequence[str]) -> Writer:
    """A row for each time, with the values of each variable in turn."""
    series = [between(one, request.options.start, request.options.end) for one in series]

    def rows() -> Iterator[list[str]]:
        time = times(series[0])
        for block in time_blocks(series[0]):
            values = [one.isel(time=block).values.reshape(len(time[block]), -1) for one in series]
            for moment, *parts in zip(time[block], *values, strict=True):
                yield [_position(moment), *map(_number, chain(*parts))]

    return partial(_write, ["time (s)", *names], rows())


def _gauges(request: Request) -> Writer:
    eta = request.run.select_gauges(request.options.gauge)
    return _series(request, [eta], [_heading(str(name), "m") for name in eta["gauge"].values])


def _kinematics(request: Request) -> Writer:
    flow = request.run.group("kinematics", "kinematics.points")
    names = [
        _heading(f"{point} {name}", flow[name].attrs["units"])
        for name in _FLOW
        for point in flow["point"].values
    ]
    return _series(request, [flow[name] for name in _FLOW], names)


def _diagnostics(request: Request) -> Writer:
    steps = request.run.group("diagnostics", "diagnostics")
    names = [_heading(str(name), steps[name].attrs.get("units", "1")) for name in steps]
    return _series(request, list(steps.values()), names)


def _gauge_statistics(request: Request) -> Writer:
    figures = gauge_figures(request)
    window, gauges = figures["window"], figures["gauges"]
    orders = range(1, len(gauges[0]["amplitudes"]) + 1)
    headings = ["gauge", "x (m)", "y (m)", "start (s)", "end (s)"]
    headings += [_heading(name, units) for name, units in _GAUGE_UNITS.items()]
    headings += [f"amplitude_{n} (m)" for n in orders] + [f"phase_{n} (degree)" for n in orders]
    rows = []
    for gauge in gauges:
        place = request.run.case.frame.on_map(gauge["x"], gauge["y"])
        values = (*(gauge[name] for name in _GAUGE_UNITS), *gauge["amplitudes"], *gauge["phases"])
        where = map(_position, (*place, window["start"], window["end"]))
        rows.append([_text(gauge["name"]), *where, *map(_number, values)])
    return partial(_write, headings, rows)


def _statistics(request: Request) -> Writer:
    """A row for each node in the water."""
    run, maps = request.run, statistics(request)
    names = [name for name in MAPS if name in maps]

    def rows() -> Iterator[list[str]]:
        lines = max(1, 2**18 // maps.sizes["x"])
        for first in range(0, maps.sizes["y"], lines):
            strip = {"y": slice(first, first + lines)}
            wet = np.isfinite(run.depth.isel(strip).values)
            where = (along[wet] for along in places(run, maps.isel(strip)))
            fields = (maps[name].isel(strip).values[wet] for name in names)
            for x, y, *values in zip(*where, *fields, strict=True):
                yield [_position(x), _position(y), *map(_number, values)]

    headings = [_heading(name, maps[name].attrs["units"]) for name in names]
    return partial(_write, ["x (m)", "y (m)", *headings], rows())


FORMAT = Format(
    (".csv",),
    {
        "gauges": Product(_gauges, ("gauge",), "gauges"),
        "gauge_statistics": Product(_gauge_statistics, ("gauge", "period", "harmonics"), "gauges"),
        "statistics": Product(_statistics, group="statistics"),
        "kinematics": Product(_kinematics, group="kinematics"),
        "diagnostics": Product(_diagnostics),
    },
)
