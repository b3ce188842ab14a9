"""Pictures drawn from the snapshots of the surface."""

import numpy as np
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from undula._errors import UnsuitableError
from undula._post.labels import shorten
from undula._post.maps import ColourScale, Map, Plan, about_zero, map_page
from undula._post.measurements import Measurements, read_measurements
from undula._post.messages import warn
from undula._post.request import Request
from undula._post.sections import BedSection, SurfaceSection, draw_along, name_zones, page_over_bed
from undula._post.style import GREY, Page, legend_above, value_range

_MARKERS = "os^Dv"


class Scene:
    """A page that can show any snapshot, for stills and animations alike."""

    def __init__(self, page: Page, *parts: Map | SurfaceSection | BedSection) -> None:
        self.page, self._parts = page, parts
        self._clock = page.panels[0].annotate(
            "", (1, 1), (0, 6), "axes fraction", "offset points", ha="right", size=11
        )
        self.moving = [self._clock, *(artist for part in parts for artist in part.moving)]

    def show(self, eta: xr.DataArray, time_format: str = ".6g") -> Page:
        for part in self._parts:
            part.show(eta)
        self._clock.set_text(f"t = {float(eta['time']):{time_format}} s")
        return self.page


def map_scene(request: Request, low: float, high: float) -> Scene:
    """The surface from above; a long basin leaves room for a section beneath."""
    plan, scale = Plan(request.run, request.options.mirror), about_zero("elevation (m)", low, high)
    is_long = plan.width >= 2.5 * plan.height and plan.mirror not in ("west", "east")
    if not (is_long and request.line.along == "x"):
        view = Map(plan, scale, "Surface elevation")
        return Scene(view.page, view)
    view = Map(plan, scale, f"Surface elevation from above and{request.line}", 1.5, 0.65)
    _, middle, bottom = view.page.panels
    view.mark_line(request.line.position)
    section = SurfaceSection(middle, request.line, low, high)
    return Scene(view.page, view, section, _bed(bottom, request))


def profile_scene(request: Request, low: float, high: float, *envelope: xr.DataArray) -> Scene:
    """The surface and the bed from the side, each on its own vertical scale."""
    line = request.line
    page = Page(request.run, f"Surface elevation{line}", (2.7, 1.0))
    top, bottom = page.panels
    section = SurfaceSection(top, line, low, high)
    name_zones(top, line)
    if bounds := [draw_along(top, line, e, color=GREY, lw=0.9, dashes=(4, 2)) for e in envelope]:
        label = f"highest crest and lowest trough, {request.surface_window}"
        legend_above(top, [(section.curve, "surface"), (bounds[0], label)])
    return Scene(page, section, _bed(bottom, request))


def _bed(axes: Axes, request: Request) -> BedSection:
    options = request.options
    span = (options.start, options.end) if options.time is None else (options.time, options.time)
    return BedSection(axes, request.line, request.run.depth_range(*span)[1])


def plot_surface(request: Request) -> Page:
    eta = request.snapshot()
    return map_scene(request, *value_range(eta)).show(eta)


def plot_profile(request: Request) -> Page:
    eta = request.snapshot()
    low, high = value_range(*map(request.line.of, (eta, *request.envelope)))
    return profile_scene(request, low, high, *request.envelope).show(eta)


def plot_heights(request: Request) -> Page:
    window, hm0, height = request.surface_window, request.heights.hm0, request.heights.mean_height
    _require_numbers(request, hm0)
    if request.run.is_flume:
        page, axes = _page_over_bed(request, f"Wave heights, {window}", "wave height (m)")
        curves = [draw_along(axes, request.line, field) for field in (height, hm0)]
        labels = ("mean crest-to-trough height", "Hm0, four standard deviations")
        _finish(axes, list(zip(curves, labels, strict=True)))
        return page
    # Hm0 of a regular wave is √2 times its height, which is not what its maker expects to see.
    # Where the water is still there is no whole wave to measure, and the height is nothing.
    height = height.fillna(hm0.where(hm0 <= 1e-3 * hm0.max()) * 0)
    field, label, title = hm0, "Hm0 (m)", "Significant wave height"
    if request.run.has_one_period and height.isnull().equals(hm0.isnull()):
        field, label, title = height, "height (m)", "Mean crest-to-trough height"
    scale = ColourScale(label, "viridis", *value_range(field))
    return map_page(request, f"{title}, {window}", field, scale)


def plot_harmonics(request: Request) -> Page:
    window, line, source = request.surface_window, request.line, request.options.measurements
    measured = read_measurements(source, line.along, request.options) if source else {}
    fit = request.harmonics(line.of(window.series), window.interval)
    _require_numbers(request, fit["amplitude"])
    caption = (
        f"Harmonics of T = {fit.attrs['period']:.5g} s{line}, "
        f"fitted over the {fit.attrs['periods']} periods up to t = {window.end:.6g} s"
    )
    page, axes = _page_over_bed(request, caption, "amplitude (m)")
    key = []
    for order, amplitude in enumerate(fit["amplitude"], 1):
        curve = draw_along(axes, line, amplitude, color=f"C{order - 1}", linewidth=1.8)
        key.append((curve, f"harmonic {order}" if order <= 3 else str(order)))
    if source:
        _draw_measurements(axes, measured, fit.sizes["harmonic"])
        dot = Line2D([], [], linestyle="", marker="o", markersize=4.5, color=GREY, fillstyle="none")
        key.append((dot, f"measured ({shorten(source.name, 30)})"))
    _finish(axes, key)
    return page


def _require_numbers(request: Request, field: xr.DataArray) -> None:
    if field.isnull().all():
        window = request.surface_window
        raise UnsuitableError(f"the surface has NaN in {window}: try an earlier --end")


def _draw_measurements(axes: Axes, measured: Measurements, count: int) -> None:
    low, high = axes.get_xlim()
    for order, points in sorted(measured.items()):
        if order > count:
            warn(f"measured harmonic {order} is left out: --harmonics {order} would draw it")
            continue
        if outside := sum(not low <= position <= high for position, _ in points):
            warn(f"{outside} measurements of harmonic {order} lie outside the domain")
        marker = _MARKERS[(order - 1) % len(_MARKERS)]
        axes.plot(*np.transpose(points), marker, ms=4.5, mfc="white", color=f"C{order - 1}")


def _page_over_bed(request: Request, caption: str, label: str) -> tuple[Page, Axes]:
    page = page_over_bed(request.line, caption, [label], (3.4, 0.8), request.surface_window.end)
    name_zones(page.panels[0], request.line)
    return page, page.panels[0]


def _finish(axes: Axes, key: list[tuple[Artist, str]]) -> None:
    """Scale the axes from zero to above their curves, and add the legend."""
    peak = max(np.nanmax(curve.get_ydata(), initial=0) for curve in axes.lines)
    axes.set_ylim(0, 1.12 * peak or 1e-3)
    legend_above(axes, key)
