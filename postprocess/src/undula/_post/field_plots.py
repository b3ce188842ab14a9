"""Pictures of fields over the domain: the surface, its statistics, the bed and any other."""

import numpy as np
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from undula._errors import UnsuitableError
from undula._post.case import SIDES, turned
from undula._post.mapping.ground import off_land
from undula._post.mapping.maps import Map, SurfaceMap, map_page
from undula._post.mapping.marks import MOST_NAMED_GAUGES
from undula._post.mapping.scales import (
    ColourScale,
    even_scale,
    fitted,
    height_scale,
    rising_scale,
    signed_scale,
    surface_scale,
)
from undula._post.mapping.walls import flume_walls, wall_classes
from undula._post.measurements import Measurements, read_measurements
from undula._post.request import Request
from undula._post.run import Run
from undula._post.sections import (
    BedSection,
    SurfaceSection,
    draw_along,
    draw_bed,
    name_zones,
    page_over_bed,
)
from undula._post.style import EARTH, GREY, INK, SEA, Page, legend_above, legend_beside, value_range
from undula._post.words import label_of, shorten, title_of, warn

_MARKERS = "os^Dv"
_LEVELS = ("max", "mean", "min")  # of the elevation, which share a panel
_CURRENT = ("u_mean", "v_mean")
_LEAST_WET = 0.5
"""Where ground is under water for a lesser share of the time, a few swashes make up the mean."""

# A variable's own name, such as max, does not tell a reader of what it is the greatest.
_NAMES = {
    "mean": "mean elevation",
    "max": "highest elevation",
    "min": "lowest elevation",
    "breaking": "time in a breaker",
    "wet": "time under water",
    "u_mean": "mean current along x",
    "v_mean": "mean current along y",
}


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


def map_scene(request: Request, *elevations: xr.DataArray) -> Scene:
    """The surface from above, in colours for these maps. A long basin leaves room for a section."""
    plan, at_sea = request.plan, [off_land(request.run, eta) for eta in elevations]
    scale = surface_scale(request, "elevation (m)", *at_sea)
    is_own = not plan.mirror or (plan.mirror in ("south", "north") and not request.options.extent)
    is_long = plan.width >= 2.5 * plan.height and is_own and not plan.turn
    if not (is_long and request.line.along == "x"):
        view = SurfaceMap(plan, scale, "Surface elevation")
        return Scene(view.page, view)
    line = request.line
    view = SurfaceMap(plan, scale, f"Surface elevation from above and{line}", 1.5, 0.65)
    _, middle, bottom = view.page.panels
    view.mark_line(line.position)
    section = SurfaceSection(middle, line, *value_range(*map(line.shown, elevations)))
    scene = Scene(view.page, view, section, _bed(bottom, request))
    bottom.set_xlabel(plan.labels[0])
    return scene


def profile_scene(request: Request, low: float, high: float, *envelope: xr.DataArray) -> Scene:
    """The surface and the bed from the side, each on its own vertical scale."""
    line = request.line
    page = Page(request.run, f"Surface elevation{line}", (2.7, 1.0))
    top, bottom = page.panels
    section = SurfaceSection(top, line, low, high)
    name_zones(top, line)
    if bounds := [draw_along(top, line, e, color=GREY, lw=0.9, dashes=(4, 2)) for e in envelope]:
        label = f"highest crest and lowest trough in the snapshots, {request.surface_window}"
        legend_above(top, [(section.curve, "surface"), (bounds[0], label), *section.key])
    return Scene(page, section, _bed(bottom, request))


def _bed(axes: Axes, request: Request) -> BedSection:
    options = request.options
    span = (options.start, options.end) if options.time is None else (options.time, options.time)
    return BedSection(axes, request.line, request.run.depth_range(*span)[1])


def plot_surface(request: Request) -> Page:
    eta = request.snapshot()
    return map_scene(request, eta).show(eta)


def plot_profile(request: Request) -> Page:
    eta = request.snapshot()
    low, high = value_range(*map(request.line.shown, (eta, *request.envelope)))
    return profile_scene(request, low, high, *request.envelope).show(eta)


def plot_heights(request: Request) -> Page:
    window, hm0, height = request.surface_window, request.heights.hm0, request.heights.mean_height
    _require_numbers(request, hm0)
    if request.run.is_flume:
        page, axes = _page_over_bed(
            request, f"Wave heights from snapshots, {window}", "wave height (m)"
        )
        curves = [
            draw_along(axes, request.line, off_land(request.run, one)) for one in (height, hm0)
        ]
        labels = ("mean crest-to-trough height", "Hm0, four standard deviations")
        _finish(request, axes, list(zip(curves, labels, strict=True)))
        return page
    # Hm0 of a regular wave is √2 times its height, which is not what its maker expects to see.
    # Where the water is still there is no whole wave to measure, and the height is nothing.
    height = height.fillna(hm0.where(hm0 <= 1e-3 * hm0.max()) * 0)
    # The run's own Hm0 saw every step, over other times and without any tide.
    field, label, title = hm0, "Hm0 of snapshots (m)", "Significant wave height from snapshots"
    if request.run.has_one_period and height.isnull().equals(hm0.isnull()):
        field, label, title = (
            height,
            "mean height (m)",
            "Mean crest-to-trough height from snapshots",
        )
    field = off_land(request.run, field)
    return map_page(request, f"{title}, {window}", field, height_scale(request, label, field))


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
        _draw_measurements(
            axes, measured, fit.sizes["harmonic"], line.run.positions(line.along)[[0, -1]]
        )
        dot = Line2D([], [], linestyle="", marker="o", markersize=4.5, color=GREY, fillstyle="none")
        key.append((dot, f"measured ({shorten(source.name, 30)})"))
    _finish(request, axes, key)
    return page


def _require_numbers(request: Request, field: xr.DataArray) -> None:
    if field.isnull().all():
        window, remedy = request.surface_window, "try an earlier --end"
        remedy += ", or a line that never falls dry" if request.run.has_land else ""
        raise UnsuitableError(f"the surface has NaN in {window}: {remedy}")


def _draw_measurements(axes: Axes, measured: Measurements, count: int, ends: np.ndarray) -> None:
    low, high = ends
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


def _finish(request: Request, axes: Axes, key: list[tuple[Artist, str]]) -> None:
    """Scale the axes from zero to above their curves, and add the legend."""
    peak = max(np.nanmax(curve.get_ydata(), initial=0) for curve in axes.lines)
    axes.set_ylim(*request.options.limits or (0, 1.12 * peak or 1e-3))
    legend_above(axes, key)


def plot_bed(request: Request) -> Page:
    run = request.run
    if run.is_flume:
        return _bed_along_flume(request)
    scale = rising_scale(request, label_of(run.depth), run.depth.where(run.depth > 0), "depths")
    without = "" if run.uplift is None else ", without the uplift"
    view = Map(request.plan, scale, title_of(run.depth) + without, walls=wall_classes(run))
    view.show_still_water(run.depth)
    return view.page


def _bed_along_flume(request: Request) -> Page:
    run, line = request.run, request.line_through()
    page = Page(run, "The bed", (3.0,))
    (axes,) = page.panels
    draw_bed(axes, line)
    floor, ceiling = axes.get_ylim()
    axes.set_ylim(*line.limits or (floor, max(ceiling - 0.1 * floor, -0.3 * floor)))
    axes.locator_params(axis="y", nbins=6)
    name_zones(axes, line)
    for wall, reflection in flume_walls(run):
        is_east = wall > np.mean(axes.get_xlim())
        offset, align = ((-4, 6), "right") if is_east else ((4, 6), "left")
        label = f"reflection {reflection:.3g}"
        axes.annotate(label, (wall, 0), offset, "data", "offset points", ha=align, size=9)
    if run.gauges is not None:
        x = run.gauges["x"].values
        _mark_gauges(axes, run, run.gauges.isel(gauge=x == x.clip(*line.ends)))
    return page


def _mark_gauges(axes: Axes, run: Run, gauges: xr.Dataset) -> None:
    x = gauges["x"].values
    z = np.fmax(np.interp(x, run.depth["x"], -run.depth[0]), 0)
    (dots,) = axes.plot(x, z, "o", markersize=5, color=INK, clip_on=False, zorder=4)
    legend_above(axes, [(dots, "gauge")])
    names = gauges["gauge"].values.tolist() if x.size <= MOST_NAMED_GAUGES else []
    for name, place in zip(names, zip(x, z, strict=True), strict=False):
        label = shorten(name, 20)
        axes.annotate(label, place, (0, 6), "data", "offset points", ha="center", size=9)


def plot_uplift(request: Request) -> Page:
    """The uplift on a scale of its own, since it may be far too small to see beside the depth."""
    return plot_field(request, "uplift", "Uplift of the bed", EARTH)


def plot_field(request: Request, name: str, title: str = "", colour: str = SEA) -> Page:
    """Any field at the root of the result: a map, or a curve along a flume."""
    field = request.snapshot(name)
    time, label = float(field.coords.get("time", 0)), label_of(field)
    when = f" at t = {time:.6g} s" if "time" in field.coords else ""
    caption = (title or title_of(field)) + when
    if not request.run.is_flume:
        return map_page(request, caption, field, signed_scale(request, label, field), ashore=True)
    line = request.line_through()
    page = page_over_bed(line, caption, [label], (2.4, 1.0), time)
    draw_along(page.panels[0], line, field, color=colour)
    return page


def plot_statistics(request: Request) -> Page:
    run, name = request.run, request.options.map or "hm0"
    maps = run.statistics()
    if name not in run.maps:
        raise UnsuitableError(f"the result has no map of {name}; it has {', '.join(run.maps)}")
    window = f"t = {maps.attrs['start']:.6g} to {maps.attrs['end']:.6g} s"
    # Where waves have all but vanished, their period and shape say nothing and swamp the scale.
    for shape in {"tm02", "skewness"} & set(run.maps if run.is_flume else [name]):
        maps[shape] = maps[shape].where(maps["hm0"] > 0.01 * maps["hm0"].max())
    if run.is_flume and request.options.map is None:
        return _statistics_along_flume(request, maps, f"Statistics of the elevation, {window}")
    plan, fields = request.plan, _with_mirror_image(request, maps, name)
    view = Map(plan, _statistic_scale(request, name, *fields), f"{title_of(maps[name])}, {window}")
    view.show(*fields)
    return view.page


def mean_current(maps: xr.Dataset) -> list[xr.DataArray]:
    """Its two parts, on ground that is mostly under water."""
    return [maps[name].where(maps["wet"] >= _LEAST_WET) for name in _CURRENT]


def _with_mirror_image(request: Request, maps: xr.Dataset, name: str) -> list[xr.DataArray]:
    """A statistic where it has a meaning; for a part of the current, also as a mirror shows it."""
    run, side = request.run, request.options.mirror
    if name == "wet":
        return [maps[name].where(maps[name] > 0)]
    if name not in _CURRENT:
        return [off_land(run, maps[name])]
    parts, part = mean_current(maps), _CURRENT.index(name)
    if not side:
        return [parts[part]]
    u, v = turned(parts[0], parts[1], run.case.rotation)
    image = (-u, v) if SIDES[side][0] == "x" else (u, -v)
    return [parts[part], turned(*image, degrees=-run.case.rotation)[part]]


def _label(field: xr.DataArray) -> str:
    return label_of(field.rename(_NAMES.get(str(field.name), field.name)))


def _statistic_scale(request: Request, name: str, *fields: xr.DataArray) -> ColourScale:
    field, label = fields[0], _label(fields[0])
    if name == "wet":
        tenths = tuple(n / 10 for n in range(11))
        return fitted(request, ColourScale(label, "depths", 0, 1, tenths), field)
    if name == "breaking":
        return rising_scale(request, label, field, "waves")
    if name == "tm02":
        return even_scale(request, label, field)
    if name in ("mean", "min", "skewness", *_CURRENT) or (name != "max" and field.min() < 0):
        return signed_scale(request, label, *fields)
    return height_scale(request, label, field)


def _statistics_along_flume(request: Request, maps: xr.Dataset, caption: str) -> Page:
    run, line = request.run, request.line_through()
    others = [name for name in run.maps if name not in ("hm0", *_CURRENT, *_LEVELS)]
    others = [name for name in others if name != "breaking" or maps[name].max() > 0]
    others = [name for name in others if name != "wet" or maps[name].min() < 1]
    rows = [("hm0",), _LEVELS, *((name,) for name in others)]
    labels = ["elevation (m)" if names is _LEVELS else _label(maps[names[0]]) for names in rows]
    labels = [label.replace("time ", "share of time\n", 1) for label in labels]
    heights = (1.5, 1.5, *[1.0] * len(others), 0.8)
    page = page_over_bed(line, caption, labels, heights, maps.attrs["end"], width=8.6, right=1.4)
    for axes, names in zip(page.panels, rows, strict=False):
        key = [(draw_along(axes, line, maps[name]), _NAMES.get(name, name)) for name in names]
        if names is _LEVELS:
            legend_beside(axes, [(curve, words.split()[0]) for curve, words in key])
    top = 1.25 * value_range(line.shown(maps["hm0"]))[1] or 1e-3
    page.panels[0].set_ylim(*line.limits or (0, top))
    name_zones(page.panels[0], line)
    return page
