"""Columns of the data sets, and series from results."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import xarray as xr

from undula._post.measured_table import Layout, MeasuredTable
from undula._post.validation.experiment import Curve
from undula._result import open_group
from undula._series import evenly_sampled, times


def read_records(path: Path, names: Sequence[str], layout: Layout) -> list[Curve]:
    """The measured elevations in the columns of these names, in metres and seconds."""
    table = MeasuredTable(path, layout)
    records = [table.metres(name) for name in names]
    time = table.seconds(records[0])
    table.tell_reading()
    return [(time, record) for record in records]


def gauge_series(result: Path) -> dict[float, Curve]:
    """The series at a flume's gauges, by their x."""
    with open_group(result, "gauges") as gauges:
        eta = gauges["eta"].transpose("gauge", "time")
        series = zip(gauges["x"].values, eta.values.astype(np.float64), strict=True)
        return {float(x): (times(eta), values) for x, values in series}


def snapshots(result: Path) -> xr.DataArray:
    """The scheduled snapshots, without the first state if they begin later."""
    with open_group(result) as surface:
        return evenly_sampled(surface["eta"])[0].astype(np.float64).load()
