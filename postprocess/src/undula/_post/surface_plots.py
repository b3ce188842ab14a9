"""Pictures drawn from the snapshots."""

import numpy as np
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from undula._errors import UnsuitableError
from undula._heights import wave_heights
from undula._post.maps import ColourScale, Map, Plan
from undula._post.measured_table import Layout
from undula._post.measurements import Measurements, read_measurements
from undula._post.messages import warn
from undula._post.request import Request
from undula._post.scenes import map_scene, profile_scene
from undula._post.sections import curve_along, draw_bed, name_zones, span_line, value_range
from undula._post.style import GREY, SERIES, Page, legend_above, shorten

_MARKERS = "os^Dv"


def plot_surface(request: Request) -> Page:
    eta = request.snapshot()
    scene = map_scene(request, *value_range(eta))
    scene.show(eta)
    return scene.page


def plot_profile(request: Request) -> Page:
    eta = request.snapshot()
    drawn = map(request.line.of, (eta, *(request.envelope or ())))
    scene = profile_scene(request, *value_range(*drawn), envelope=True)
    scene.show(eta)
    return scene.page


def plot_heights(request: Request) -> Page:
    if request.run.is_flume:
        return _heights_along_flume(request)
    window = request.surface_window
    plan = Plan(request.run, request.options.mirror)
    heights = request.heights
    hm0 = heights["hm0"]
    _require_numbers(request, hm0)
    # Hm0 of a regular wave is √2 times its height, which is not what its maker expects to see.
    # Where the water is still there is no whole wave to measure, and the height is nothing.
    height = heights["mean_height"].fillna(hm0.where(hm0 <= 1e-3 * hm0.max()) * 0)
    if request.run.has_one_period and height.isnull().equals(hm0.isnull()):
        field, label, name = height, "height (m)", "Mean crest-to-trough height"
    else:
        field, label, name = hm0, "Hm0 (m)", "Significant wave height"
    view = Map(plan, ColourScale(label, "viridis", *value_range(field)))
    view.show(field)
    view.page.caption.set_text(f"{name}, {window}{plan.remarks()}")
    return view.page


def _heights_along_flume(request: Request) -> Page:
    window = request.surface_window
    heights = wave_heights(request.line.of(window.series))
    _require_numbers(request, heights["hm0"])
    page, axes = _page_over_bed(request, "wave height (m)")
    key = []
    names = {"mean_height": "mean crest-to-trough height", "hm0": "Hm0, four standard deviations"}
    for (name, label), colour in zip(names.items(), SERIES, strict=False):
        (curve,) = axes.plot(*curve_along(request.run, request.line, heights[name]), color=colour)
        key.append((curve, label))
    _from_zero(axes)
    legend_above(axes, key)
    page.caption.set_text(f"Wave heights, {window}")
    return page


def plot_harmonics(request: Request) -> Page:
    window, line, source = request.surface_window, request.line, request.options.measurements
    layout = Layout(request.options.separator, request.options.decimal, request.options.skip_rows)
    measured = read_measurements(source, line.along, layout) if source else {}
    fit = request.harmonics(line.of(window.series), window.interval)
    _require_numbers(request, fit["amplitude"])
    page, axes = _page_over_bed(request, "amplitude (m)")
    key: list[tuple[Artist, str]] = []
    for order in fit["harmonic"].values.tolist():
        amplitude = curve_along(request.run, line, fit["amplitude"].sel(harmonic=order))
        (curve,) = axes.plot(*amplitude, color=_colour(order), linewidth=1.8)
        key.append((curve, f"harmonic {order}" if order <= 3 else str(order)))
    if source:
        _draw_measurements(axes, measured, fit.sizes["harmonic"])
        dot = Line2D([], [], linestyle="", marker="o", markersize=4.5, color=GREY, fillstyle="none")
        key.append((dot, f"measured ({shorten(source.name, 30)})"))
    _from_zero(axes)
    legend_above(axes, key)
    page.caption.set_text(
        f"Harmonics of T = {fit.attrs['period']:.5g} s{request.run.describe_line(line)}, "
        f"fitted over the {fit.attrs['periods']} periods up to t = {window.end:.6g} s"
    )
    return page


def _require_numbers(request: Request, field: xr.DataArray) -> None:
    if field.isnull().all():
        raise UnsuitableError(
            f"the surface has NaN in {request.surface_window}: try an earlier --end"
        )


def _colour(order: int) -> str:
    return SERIES[(order - 1) % len(SERIES)]


def _draw_measurements(axes: Axes, measured: Measurements, count: int) -> None:
    low, high = axes.get_xlim()
    for order, points in sorted(measured.items()):
        if order > count:
            warn(f"measured harmonic {order} is left out: --harmonics {order} would draw it")
            continue
        if outside := sum(not low <= position <= high for position, _ in points):
            warn(f"{outside} measurements of harmonic {order} lie outside the domain")
        axes.plot(
            *zip(*points, strict=True),
            linestyle="",
            marker=_MARKERS[(order - 1) % len(_MARKERS)],
            markersize=4.5,
            markerfacecolor="white",
            color=_colour(order),
        )


def _page_over_bed(request: Request, label: str) -> tuple[Page, Axes]:
    page = Page(request.run, (3.4, 0.8))
    top, bottom = page.panels
    span_line(top, request.run, request.line)
    name_zones(top, request.run, request.line)
    top.set_ylabel(label)
    draw_bed(bottom, request.run, request.line, request.surface_window.end)
    return page, top


def _from_zero(axes: Axes) -> None:
    peak = max(np.nanmax(curve.get_ydata(), initial=0) for curve in axes.lines)
    axes.set_ylim(0, 1.12 * peak or 1e-3)
