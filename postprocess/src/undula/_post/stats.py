"""The figures of `undula-post stats`, as plain data."""

import math
from contextlib import suppress
from typing import Any

import numpy as np
import xarray as xr

from undula._crossings import zero_crossing
from undula._errors import UnsuitableError
from undula._heights import moments, wave_heights
from undula._post.messages import note
from undula._post.request import Request
from undula._post.run import MAPS, Run
from undula._post.sea_analyses import crests_at, separated
from undula._series import point_batches
from undula._spectra import peak_period

Figures = dict[str, Any]

_ROUNDING = 1e-11
"""Waves lower than this share of the depth are rounding errors, and have no period."""


def gather(request: Request) -> Figures:
    """Everything in SI units, with None for what cannot be known."""
    figures: Figures = {
        "run": run_figures(request.run),
        "window": None,
        "harmonics": None,
        "gauges": [],
        "statistics": _map_figures(request.run),
        "reflection": _reflection_figures(request) if request.options.reflection else None,
    }
    options = request.options
    try:
        return figures | gauge_figures(request)
    except UnsuitableError as error:
        if any(value is not None for value in vars(options).values()):
            raise
        note(f"no statistics of gauges: {error}")
        return figures


def _number(value: Any) -> float | None:
    return float(value) if math.isfinite(value) else None


def run_figures(run: Run) -> Figures:
    attrs = run.surface.attrs
    figures: Figures = {
        "title": run.title,
        "status": run.status,
        "failure": attrs.get("failure"),
        "undula_version": attrs["undula_version"],
        "device": attrs.get("device"),
        "nx": run.surface.sizes["x"],
        "ny": run.surface.sizes["y"],
        "snapshots": run.surface.sizes["time"],
    }
    steps = run.diagnostics
    if steps is None or steps.sizes["time"] == 0:
        unknown = ("end", "iterations", "max_residual", "energy", "volume")
        return figures | {"steps": 0} | dict.fromkeys(unknown)
    # The first entry is the initial state, not a step.
    iterations = steps["iterations"].values[1:]
    counts = {"mean": iterations.mean(), "max": int(iterations.max())} if iterations.size else None
    return figures | {
        "steps": iterations.size,
        "end": float(steps["time"][-1]),
        "iterations": counts,
        "max_residual": _number(steps["residual"].values.max()),
        "energy": _budget(run, steps["energy"], abs(float(steps["energy"][0]))),
        "volume": _budget(run, steps["volume"], _displaced_volume(run)),
    }


def _budget(run: Run, series: xr.DataArray, scale: float) -> Figures:
    """Drift is the largest departure from the start; only a closed basin is meant to have none."""
    values = series.values.astype(np.float64)
    forcing = run.case.forcing(str(series.name))
    conserved = run.is_closed and not forcing and scale > 0
    return {
        "units": series.attrs.get("units", ""),
        "initial": _number(values[0]),
        "final": _number(values[-1]),
        "drift": _number(np.abs(values - values[0]).max() / scale) if conserved else None,
        "forced_by": forcing,
    }


def budget_remark(budget: Figures, scale: str) -> str:
    """Words to follow its first and last values."""
    if budget["forced_by"]:
        return f"; forced by {' and '.join(budget['forced_by'])}"
    return "" if budget["drift"] is None else f"; drift {budget['drift']:.1e} of the {scale}"


def _displaced_volume(run: Run) -> float:
    """The integral of |eta| at the start, which unlike the net volume is a fair scale."""
    if run.eta.sizes["time"] == 0:
        return 0.0
    displaced = abs(run.eta[0].astype(np.float64)).fillna(0)
    for axis in "x" if run.is_flume else "xy":
        spacing = float(displaced[axis][1] - displaced[axis][0])
        periodic = run.is_periodic(axis)
        displaced = displaced.sum(axis) * spacing if periodic else displaced.integrate(axis)
    return float(displaced.sum())


def _map_figures(run: Run) -> Figures | None:
    """The range of each map, outside the zones."""
    if not run.holds("statistics"):
        return None
    maps = run.group("statistics", "statistics")
    inside = (run.outside_zones("y") & run.outside_zones("x")).values
    figures: Figures = {key: float(maps.attrs[key]) for key in ("start", "end")}
    for name in (name for name in MAPS if name in maps):
        field = maps[name].compute().values
        values = field[inside & np.isfinite(field)].astype(np.float64)
        figures[name] = {
            key: float(getattr(values, key)()) if values.size else None
            for key in ("min", "mean", "max")
        }
    return None if figures["hm0"]["max"] is None else figures


def _reflection_figures(request: Request) -> Figures:
    waves = separated(request)
    return {
        "start": float(waves["time"][0]),
        "end": float(waves["time"][-1]),
        "direction": waves.attrs["direction"],
        "hm0_incident": 4 * float(waves["incident"].std()),
        "hm0_reflected": 4 * float(waves["reflected"].std()),
        "coefficient": _number(waves["coefficient"].item()),
        "unresolved": float(waves["unresolved"]),
    }


def _wave_figures(run: Run, gauge: xr.DataArray, has_waves: bool) -> Figures:
    """The highest crest stands beside what each theory expects of the highest of so many."""
    theories = ("rayleigh", "forristall_long", "forristall_short")
    figures: Figures = {"waves": 0} | dict.fromkeys(("h_third", "h_max", "crest", *theories))
    if not has_waves:
        return figures
    with suppress(UnsuitableError):
        waves = zero_crossing(gauge)
        figures |= {name: _number(waves[name].item()) for name in ("h_third", "h_max")}
        figures |= {"waves": waves.sizes["wave"], "crest": float(waves["crest"].max())}
        highest = crests_at(run, gauge).isel(rank=0)
        figures |= {name: _number(highest[name].item()) for name in theories}
    return figures


def gauge_figures(request: Request) -> Figures:
    window, fit = request.gauge_window, _harmonics(request)
    return {
        "window": {"start": window.start, "end": window.end, "reason": window.reason},
        "harmonics": fit
        and {key: fit.attrs[key] for key in ("period", "period_source", "periods")},
        "gauges": gauge_rows(request, fit),
    }


def gauge_rows(request: Request, fit: xr.Dataset | None = None) -> list[Figures]:
    rows: list[Figures] = []
    for eta in point_batches(request.gauge_window.series, "gauge"):
        rows += _some_gauges(request, eta, fit and fit.isel(gauge=slice(len(rows), None)))
    return rows


def _some_gauges(request: Request, eta: xr.DataArray, fit: xr.Dataset | None) -> list[Figures]:
    table = wave_heights(eta).assign(
        mean=("gauge", moments(eta)[0]),
        min=eta.min("time", skipna=False),
        max=eta.max("time", skipna=False),
        peak_period=("gauge", list(map(peak_period, request.spectra(eta).transpose("gauge", ...)))),
    )
    for name in ("mean_height", "mean_period", "peak_period"):
        table[name] = table[name].where(table["hm0"] > _ROUNDING * float(request.run.depth.max()))
    return [
        _one_gauge(table, fit, index)
        | _wave_figures(request.run, eta.isel(gauge=index), math.isfinite(height))
        for index, height in enumerate(table["mean_height"].values)
    ]


def _harmonics(request: Request) -> xr.Dataset | None:
    try:
        return request.harmonics(request.gauge_window.series, request.gauge_window.interval)
    except UnsuitableError as error:
        if request.options.period or request.options.harmonics:
            raise
        note(f"no harmonics: {error}")
        return None


def _one_gauge(table: xr.Dataset, fit: xr.Dataset | None, index: int) -> Figures:
    row = table.isel(gauge=index)
    names = ("x", "y", "mean", "min", "max", "hm0", "mean_height", "mean_period", "peak_period")
    figures: Figures = {"name": str(row["gauge"].item())}
    figures |= {name: _number(row[name].item()) for name in names}
    for key, name in (("amplitudes", "amplitude"), ("phases", "phase")):
        figures[key] = [] if fit is None else list(map(_number, fit[name].isel(gauge=index).values))
    return figures
