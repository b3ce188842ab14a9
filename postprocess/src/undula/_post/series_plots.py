"""Pictures drawn from the gauges and the diagnostics."""

import numpy as np
import xarray as xr
from matplotlib.ticker import MaxNLocator

from undula._errors import UnsuitableError
from undula._post.messages import note
from undula._post.request import Request
from undula._post.run import Run
from undula._post.sections import finite
from undula._post.style import (
    HALO,
    SEA,
    SERIES,
    Page,
    log_scale,
    pretty_units,
    shorten,
)
from undula._post.window import between

_MOST_GAUGES = len(SERIES)


def few_gauges(request: Request, eta: xr.DataArray) -> tuple[xr.DataArray, str]:
    """As many gauges as a picture can hold, and a remark if that is not all."""
    eta = eta.sel(gauge=request.wet_gauges)
    count = eta.sizes["gauge"]
    if count <= _MOST_GAUGES or request.options.gauge:
        return eta, ""
    note(f"drawing the first {_MOST_GAUGES} of {count} gauges; --gauge chooses others")
    return eta.isel(gauge=slice(_MOST_GAUGES)), f"; the first {_MOST_GAUGES} of {count} gauges"


def _place(run: Run, gauge: xr.DataArray) -> str:
    return ", ".join(
        f"{axis} = {round(float(gauge[axis]), 4) + 0.0:.10g} m"
        for axis in ("x" if run.is_flume else "xy")
    )


def plot_gauges(request: Request) -> Page:
    run, options = request.run, request.options
    eta = between(run.select_gauges(options.gauge), options.start, options.end)
    if eta.sizes["time"] < 2:
        raise UnsuitableError("the gauges have only one sample")
    eta, remark = few_gauges(request, eta)
    count = eta.sizes["gauge"]
    page = Page(run, [max(1.15, 3.6 / count)] * count)
    values = finite(eta.compute().transpose("gauge", "time").values)
    low, high = np.nanmin(values, initial=0), np.nanmax(values, initial=0)
    span = high - low or 1e-3
    for index, axes in enumerate(page.panels):
        gauge = eta.isel(gauge=index)
        axes.plot(eta["time"], values[index], color=SEA, linewidth=1.1)
        axes.set(ylim=(low - 0.06 * span, high + 0.22 * span), ylabel="elevation (m)")
        label = f"{shorten(str(gauge['gauge'].item()), 60)}  ({_place(run, gauge)})"
        axes.text(0.008, 0.98, label, va="top", transform=axes.transAxes, path_effects=HALO)
    page.panels[-1].set_xlabel("time (s)")
    remark += "; x and y along the turned grid" if run.case.frame.rotation else ""
    page.caption.set_text(f"Surface elevation at the gauges{remark}")
    return page


def plot_diagnostics(request: Request) -> Page:
    run, options = request.run, request.options
    if run.diagnostics is None or run.diagnostics.sizes["time"] < 2:
        raise UnsuitableError("the run has not taken a step")
    page = Page(run, [1.25] * 4)
    panels = dict(zip(("energy", "volume", "iterations", "residual"), page.panels, strict=True))
    for name, axes in panels.items():
        series = between(run.diagnostics[name], options.start, options.end)
        values, label = finite(series.values), name
        if name in ("energy", "volume"):
            # In a closed basin the change is far too small to see beside the value.
            if run.is_closed:
                values, label = values - float(run.diagnostics[name][0]), f"{name}\nchange"
            label += f" ({pretty_units(series.attrs.get('units', '?'))})"
        axes.plot(series["time"], values, color=SEA, linewidth=1.0)
        axes.set_ylabel(label)
    _finish_solver_panels(page)
    energy = run.diagnostics["energy"]
    start = f"{float(energy[0]):.6g} {pretty_units(energy.attrs.get('units', ''))}"
    remark = f"the energy starts at {start}"
    if run.zones:
        remark = "zones add and remove energy and water"
    elif not run.is_closed:
        remark = f"walls absorb, and {remark}"
    subject = "Conservation"
    if causes := run.case.forcing("energy"):
        subject, remark = "Energy, volume", f"forced by {' and '.join(causes)}"
        remark += ", and by zones" if run.zones else ""
    page.caption.set_text(f"{subject} and the Laplace solver; {remark}")
    return page


def _finish_solver_panels(page: Page) -> None:
    iterations, residual = page.panels[2:]
    iterations.set(ylabel="iterations\n(a step)", ylim=(0, 1.15 * iterations.dataLim.y1 + 1))
    iterations.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    residual.set(ylabel="residual\n(relative)", xlabel="time (s)")
    values = np.asarray(residual.lines[0].get_ydata())
    positive = values[values > 0]
    if positive.size:
        log_scale(residual)
        decades = np.log10([positive.min(), positive.max()])
        residual.set_ylim(10 ** np.floor(decades[0] - 0.01), 10 ** np.ceil(decades[1] + 0.01))
