"""What waves do to a shore: run-up, overtopping and flooding."""

import math
from itertools import pairwise

import numpy as np
import scipy
import xarray as xr

from undula._errors import InputError, UnsuitableError
from undula._grading import cell_widths
from undula._series import Floats, Indices, evenly_sampled, labelled, read_block, times, units_of

FEWEST_RUNUPS = 50
"""Of fewer run-ups, not even the highest is one of 2%."""

_PROMINENCE = 1 / 3
"""A lesser peak, in standard deviations of the level, is a ripple on a run-up."""

_LEAST_RISE = 1e-9
"""A lesser peak, in metres, is rounding."""

_LEAST_EVENT = 1e-3
"""A smaller volume, as a share of the largest, is a trickle and no event."""


def runup(level: xr.DataArray, *, waves: float | None = None) -> xr.Dataset:
    """The run-ups in the record of the water's edge on one transect.

    A run-up is a peak that stands out by a third of the record's standard deviation. Returns the
    `peak` of each, highest first, with its `time` and the `probability` that it is exceeded,
    rank / (count + 1), along a dimension `rank`. `r2` is the level whose probability is 2%, and is
    NaN for a count under 50. `highest`, `lowest` and `mean`, the set-up, are of the whole record.

    The count is that of the run-ups, as Stockdon et al. (2006) have it for beaches. Give the number
    of incident `waves` to count those instead, as EurOtop does for dikes.

    NaN in the record says that the water has left the transect. `lowest` and `mean` are then NaN.
    """
    if waves is not None and not (math.isfinite(waves) and waves > 0):
        raise InputError(f"the number of waves must be positive, not {waves}")
    level, _ = evenly_sampled(level)
    values, units = _one_record(level, "transect"), units_of(level)
    if np.isnan(values).all():
        raise UnsuitableError("the water never reaches the transect: start it further out at sea")
    filled = np.nan_to_num(values, nan=np.nanmin(values))
    least = max(_PROMINENCE * filled.std(), _LEAST_RISE)
    peaks = scipy.signal.find_peaks(filled, prominence=least)[0]
    peaks = peaks[np.argsort(-filled[peaks], kind="stable")]
    count, rank = waves or peaks.size, np.arange(1, peaks.size + 1)
    probability, r2 = rank / (count + 1), math.nan
    if count >= FEWEST_RUNUPS and peaks.size:
        r2 = float(np.interp(0.02, probability, filled[peaks], right=np.nan))
    return labelled(
        "rank",
        peak=(filled[peaks], "height of the run-up", units),
        time=(times(level)[peaks], "time of the run-up", "s"),
        probability=(probability, "probability of exceedance", "1"),
        r2=(r2, "level that 2% exceed", units),
        highest=(filled.max(), "highest level", units),
        lowest=(values.min(), "lowest level", units),
        mean=(scipy.integrate.trapezoid(values) / (values.size - 1), "mean level", units),
    ).assign_coords(rank=rank)


def overtopping(volume: xr.DataArray, *, length: float | None = None) -> xr.Dataset:
    """The mean discharge and the single events, from the volume that has crossed one line.

    Returns the `total` volume and the mean `rate`, which are exact however far apart the samples
    are. With the line's `length` in metres, all volumes and the rate are per metre, as a flume's
    are already.

    An event is a surge in the direction of the net flow, and lasts until the next begins. Returns
    the `start` and the net `volume` of each along a dimension `event`, and the `largest` volume.
    Events mean little unless `backflow`, the volume that went back over that which went forward,
    is small.
    """
    units = str(volume.attrs.get("units", "m3")) if isinstance(volume, xr.DataArray) else ""
    volume, interval = evenly_sampled(volume)
    values, time = _one_record(volume, "line"), times(volume)
    if np.isnan(values).any():
        raise UnsuitableError("the record has NaN: select the times before it")
    if length is not None:
        if units == "m2":
            raise InputError("a flume's volume is per metre already: leave out the length")
        if not (math.isfinite(length) and length > 0):
            raise InputError(f"the length must be a positive number of metres, not {length}")
        values, units = values / length, "m2"
    total = values[-1] - values[0]
    forward = values if total >= 0 else -values
    gains = np.diff(forward)
    starts = _surges(gains)
    volumes = np.diff(forward[[*starts, -1]])
    largest = volumes.max(initial=0)
    is_event = volumes > _LEAST_EVENT * largest
    backflow = -gains[gains < 0].sum() / (gains[gains > 0].sum() or 1) + 0.0
    return labelled(
        "event",
        start=(time[starts][is_event], "time at which the event begins", "s"),
        volume=(volumes[is_event], "volume of the event", units),
        largest=(largest, "volume of the largest event", units),
        total=(total, "volume that has crossed", units),
        rate=(total / (interval * gains.size), "mean discharge", f"{units} s-1"),
        backflow=(backflow, "volume that went back over that which went forward", "1"),
    )


def _surges(gains: Floats) -> Indices:
    """The samples at which surges begin. The flow falls by half or more between two.

    A film may drain over a crest from one wave to the next, so the flow need not stop.
    """
    flow = np.pad(np.maximum(gains, 0), 1)
    peaks = scipy.signal.find_peaks(flow, prominence=flow / 2)[0]
    # A surge begins where the flow was last at its least. Equal peaks may have no dip between them.
    lows = ((a, b, b - int(flow[a : b + 1][::-1].argmin())) for a, b in pairwise([0, *peaks]))
    return np.array([low for a, b, low in lows if flow[low] <= flow[b] / 2], np.int64)


def _one_record(series: xr.DataArray, dim: str) -> Floats:
    if series.size != series.sizes["time"]:
        raise InputError(f"expected the record of one {dim}: select it, as with .sel({dim}='1')")
    return read_block(series, slice(None))[:, 0]


def flooding(depth: xr.DataArray, statistics: xr.Dataset, *, periodic: str = "") -> xr.Dataset:
    """The land that water has covered, from a result's `depth` and its group of statistics.

    Returns the map `flood_depth`, the greatest depth of water on the land, which is NaN at sea and
    where the water never came; the `area` that was ever flooded; and `mean_area`, that which was
    under water on average. A flume's areas are lengths. `periodic` names any periodic axes, as in
    "y", whose end nodes stand for a whole cell and not for half of one.
    """
    if "wet" not in statistics:
        raise UnsuitableError("the statistics have no map 'wet': run the case with this version")
    wet = statistics["wet"].values
    if depth.dims != statistics["wet"].dims or depth.shape != wet.shape:
        raise InputError("the depth and the statistics must be whole maps of the same result")
    is_flooded = (depth.values <= 0) & (wet > 0)
    widths = (cell_widths(depth[dim].values, dim in list(periodic)) for dim in depth.dims)
    cells = math.prod(np.ix_(*widths), start=np.ones(wet.shape))[is_flooded]
    units = "m2" if sum(size > 1 for size in depth.shape) > 1 else "m"
    water = depth.copy(data=np.where(is_flooded, statistics["max"].values + depth.values, np.nan))
    water.attrs = {"long_name": "greatest depth of water on the land", "units": "m"}
    return labelled(
        "",
        area=(cells.sum(), "land that was ever under water", units),
        mean_area=(cells @ wet[is_flooded], "land that was under water on average", units),
    ).assign(flood_depth=water)
