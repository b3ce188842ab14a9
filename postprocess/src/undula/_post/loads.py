"""The figures and the pictures of the loads on walls and piles."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from matplotlib.ticker import NullFormatter

from undula._post.request import Request
from undula._post.shore_figures import Summary
from undula._post.shore_plots import draw_series
from undula._post.style import SERIES, Page, write_in_corner
from undula._post.tables import Figures, cell, span
from undula._post.words import handy_units, shorten
from undula._series import Floats, Indices, times

_MOST_DRAWN = 3
_SHARE = 0.02
_KINDS = {"force": ("fx", "fy", "N"), "moment": ("my", "mx", "N m")}
_HEADINGS = {
    "greatest": "greatest",
    "time": "at t (s)",
    "opposite": "opposite",
    "mean": "mean",
    "rms": "rms",
    "two_percent": "2% of peaks",
}


@dataclass(frozen=True)
class Load:
    """A force or a moment on one body, over the times analysed."""

    name: str
    kind: str
    units: str
    time: Floats
    parts: Floats  # by time: the force along x and y, or the moments that overturn that way

    @cached_property
    def sizes(self) -> Floats:
        return np.asarray(np.hypot(*self.parts.T))

    @property
    def direction(self) -> float:
        """That of the greatest load, in radians anticlockwise from the map's x."""
        x, y = self.parts[self.sizes.argmax()]
        return math.atan2(y, x)

    @cached_property
    def along(self) -> Floats:
        """The part in that direction."""
        return np.asarray(self.parts @ (math.cos(self.direction), math.sin(self.direction)))

    @property
    def starts(self) -> Indices:
        """The samples at which waves begin: where that part rises through its mean."""
        is_above = self.along > self.along.mean()
        return np.flatnonzero(is_above[1:] & ~is_above[:-1]) + 1

    @property
    def peaks(self) -> Floats:
        """The greatest value between each two up-crossings of the mean, from the highest down."""
        values, starts = self.along, self.starts
        peaks = np.maximum.reduceat(values, starts)[:-1] if starts.size else np.empty(0)
        return np.sort(peaks)[::-1]


def loads_of(request: Request) -> list[Load]:
    """The force and then the moment on each body."""
    run, window = request.run, request.loads_window
    group = run.group("loads").sel(time=window.series["time"])
    walls = len(run.case.keys["output"]["loads"].get("bodies", []))
    loads = []
    for n, name in enumerate(group["body"].values.tolist()):
        is_per_metre = run.is_flume and n < walls
        for kind, (first, second, units) in _KINDS.items():
            x, y = (group[part].isel(body=n).values.astype(np.float64) for part in (first, second))
            parts = np.column_stack([x, y if kind == "force" else -y])
            units += "/m" * is_per_metre
            loads.append(Load(name, kind, units, times(window.series), parts))
    return loads


def _figures(load: Load) -> Figures:
    along, peaks = load.along, load.peaks
    shares = np.arange(1, peaks.size + 1) / (peaks.size + 1)
    is_enough = peaks.size > 0 and shares[0] <= _SHARE
    return {
        "units": load.units,
        "greatest": float(along.max()),
        "time": float(load.time[along.argmax()]),
        "direction": math.degrees(load.direction),
        "opposite": float(along.min()),
        "mean": float(along.mean()),
        "rms": float(np.sqrt(np.mean(load.sizes**2))),
        "peaks": peaks.size,
        "two_percent": float(np.interp(_SHARE, shares, peaks)) if is_enough else None,
    }


def load_figures(request: Request) -> Figures:
    bodies: dict[str, Figures] = {}
    for load in loads_of(request):
        bodies.setdefault(load.name, {"name": load.name})[load.kind] = _figures(load)
    window = request.loads_window
    when = {"start": window.start, "end": window.end, "reason": window.reason}
    return when | {"bodies": list(bodies.values())}


def load_summary(figures: Figures) -> Summary:
    rows = [(body["name"], kind, body[kind]) for body in figures["bodies"] for kind in _KINDS]
    columns = {
        "body": [name for name, _, _ in rows],
        "load": [f"{kind} ({own['units']})" for _, kind, own in rows],
        "towards (deg)": [cell(own["direction"], ".0f") for *_, own in rows],
    }
    for key, heading in _HEADINGS.items():
        columns[heading] = [cell(own[key], ".6g" if key == "time" else "#.4g") for *_, own in rows]
    columns["peaks"] = [str(own["peaks"]) for *_, own in rows]
    return Summary(f"Loads, {span(figures)} ({figures['reason']})", columns, [])


def _drawn(request: Request) -> tuple[list[Load], str]:
    loads = loads_of(request)
    count = len(loads) // len(_KINDS)
    remark = f"; the first {_MOST_DRAWN} of {count}" if count > _MOST_DRAWN else ""
    return loads[: _MOST_DRAWN * len(_KINDS)], f"{request.loads_window}{remark}"


def plot_loads(request: Request) -> Page:
    (loads, when), group = _drawn(request), request.within(request.run.group("loads"))
    caption = f"Force and overturning moment in the direction of the greatest, for {when}"
    page = Page(request.run, caption, [max(1.15, 3.8 / len(loads))] * len(loads), "time (s)")
    for axes, load in zip(page.panels, loads, strict=True):
        first, second, _ = _KINDS[load.kind]
        own = group.sel(body=load.name)
        across = math.sin(load.direction) * (1 if load.kind == "force" else -1)
        series = (math.cos(load.direction) * own[first] + across * own[second]).compute()
        scale, units = handy_units(load.sizes.max(), load.units)
        label = f"{shorten(load.name, 30)}: greatest {load.along.max() / scale:.4g} {units}"
        label += f", towards {round(math.degrees(load.direction))}°"
        draw_series(axes, series / scale, request.loads_window, label)
        axes.set_ylabel(f"{load.kind} ({units})")
    return page


def plot_exceedance(request: Request) -> Page:
    loads, when = _drawn(request)
    caption = (
        f"The peak of each wave's load, against the share of peaks that are higher, for {when}"
    )
    heights = [max(1.3, 4.4 / len(loads))] * len(loads)
    page = Page(request.run, caption, heights, "share of the peaks that are higher (–)")
    for axes, load in zip(page.panels, loads, strict=True):
        peaks, (scale, units) = load.peaks, handy_units(load.sizes.max(), load.units)
        shares = np.arange(1, peaks.size + 1) / (peaks.size + 1)
        axes.plot(shares, peaks / scale, ".", color=SERIES[0])
        axes.set(ylabel=f"{load.kind} ({units})", xscale="log")
        axes.xaxis.set(major_formatter="{x:g}", minor_formatter=NullFormatter())
        axes.set_xlim(1, min(0.01, 0.7 / (peaks.size + 1)))
        write_in_corner(
            axes, 0.008, 0.98, f"{shorten(load.name, 30)}: {peaks.size} peaks", va="top"
        )
    return page
