"""Pictures drawn from the groups statistics, kinematics, columns and volume."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes

from undula._errors import InputError, UnsuitableError
from undula._post.maps import ColourScale, Map, Plan
from undula._post.request import Request
from undula._post.run import MAPS, Run, in_water, nearest
from undula._post.sections import curve_along, draw_bed, name_zones, span_line, value_range
from undula._post.style import (
    EARTH,
    INK,
    LEFT,
    SAND,
    SEA,
    SERIES,
    WIDTH,
    Page,
    legend_beside,
    pretty_units,
    shorten,
)
from undula._post.window import between, within
from undula._series import times

_ARROWS = 40


def plot_statistics(request: Request) -> Page:
    run, name = request.run, request.options.map
    maps = run.statistics()
    if name is not None and name not in maps:
        raise UnsuitableError(f"the result has no map of {name}")
    window = f"t = {maps.attrs['start']:.6g} to {maps.attrs['end']:.6g} s"
    # Where waves have all but vanished, their period and shape say nothing and swamp the scale.
    for shape in {"tm02", "skewness"} & set(MAPS if run.is_flume else [name]):
        maps[shape] = maps[shape].where(maps["hm0"] > 0.01 * maps["hm0"].max())
    if run.is_flume and name is None:
        return _statistics_along_flume(run, maps, window)
    plan = Plan(run, request.options.mirror)
    field, (label, title) = maps[name or "hm0"], MAPS[name or "hm0"]
    low, high = value_range(field)
    if name in ("mean", "skewness"):
        scale = ColourScale(label, "RdBu_r", -max(-low, high), max(-low, high))
    else:
        low = float(field.fillna(high).min()) if name == "tm02" else low
        scale = ColourScale(label, "viridis", low, high)
    view = Map(plan, scale)
    view.show(field)
    view.page.caption.set_text(f"{title}, {window}{plan.remarks()}")
    return view.page


def _statistics_along_flume(run: Run, maps: xr.Dataset, window: str) -> Page:
    line = run.telling_line(maps["hm0"])
    rows = [("hm0",), ("max", "mean", "min"), ("tm02",), ("skewness",)]
    if "breaking" in maps and maps["breaking"].max() > 0:
        rows.append(("breaking",))
    page = Page(run, (1.5, 1.5, *[1.0] * (len(rows) - 2), 0.8), width=8.6, right=1.4)
    for axes, names in zip(page.panels, rows, strict=False):
        key = [
            (axes.plot(*curve_along(run, line, maps[name]), color=colour)[0], name)
            for name, colour in zip(names, SERIES, strict=False)
        ]
        axes.set_ylabel(MAPS[names[0]][0] if len(names) == 1 else "elevation (m)")
        span_line(axes, run, line)
        if len(names) > 1:
            legend_beside(axes, key)
    page.panels[0].set_ylim(0, 1.25 * value_range(maps["hm0"])[1] or 1e-3)
    name_zones(page.panels[0], run, line)
    draw_bed(page.panels[-1], run, line, maps.attrs["end"])
    page.caption.set_text(f"Statistics of the elevation, {window}")
    return page


def _quantities(run: Run) -> list[str]:
    names = ["u", "v", "w", "ax", "ay", "az", "pressure"]
    return [name for name in names if not (run.is_flume and name in ("v", "ay"))]


def _drawn(run: Run, flow: xr.Dataset, name: str) -> tuple[xr.DataArray, str]:
    """A quantity and its label. Still water's pressure would dwarf that of the waves."""
    if name != "pressure":
        return flow[name], f"{name} ({pretty_units(flow[name].attrs['units'])})"
    return flow[name] + run.case.density * run.case.gravity * flow["z"], "p + ρgz (Pa)"  # noqa: RUF001


def _first_few(flow: xr.Dataset, dim: str) -> tuple[xr.Dataset, str]:
    count = flow.sizes[dim]
    remark = f"; the first {len(SERIES)} of {count}" if count > len(SERIES) else ""
    return flow.isel({dim: slice(len(SERIES))}), remark


def plot_kinematics(request: Request) -> Page:
    run, options = request.run, request.options
    flow, remark = _first_few(run.group("kinematics", "kinematics.points"), "point")
    flow = run.along_grid(within(flow, "u", options.start, options.end))
    if flow.sizes["time"] < 2:
        raise UnsuitableError("the points have only one sample")
    names = _quantities(run)
    page = Page(run, [1.05] * len(names), width=7.8, right=2.4)
    for axes, name in zip(page.panels, names, strict=True):
        series, label = _drawn(run, flow, name)
        axes.set_prop_cycle(color=SERIES)
        curves = axes.plot(flow["time"], series.transpose("time", "point"), linewidth=1.1)
        axes.set_ylabel(label)
    labels = (
        f"{shorten(str(name), 16)}, z = {z:g} m"
        for name, z in zip(flow["point"].values, flow["z"].values, strict=True)
    )
    legend_beside(page.panels[0], list(zip(curves, labels, strict=True)))
    page.panels[-1].set_xlabel("time (s)")
    page.caption.set_text(
        f"Velocity, material acceleration and pressure at the points, while under water{remark}"
    )
    return page


def plot_columns(request: Request) -> Page:
    run, options = request.run, request.options
    flow = run.group("columns", "kinematics.columns")
    flow = flow.sel(column=in_water(flow["eta"], "column")["column"].values)
    flow, remark = _first_few(flow, "column")
    eta = between(flow["eta"], options.start, options.end).compute().transpose("column", "time")
    if options.time is None:
        moments, when = times(eta)[eta.values.argmax(axis=1)], "under each column's highest crest"
    else:
        time = times(eta)[nearest(times(eta), options.time, "--time", "s")]
        moments, when = np.full(len(eta), time), "in the columns"
    profiles = (flow.isel(column=[n]).sel(time=t, drop=True) for n, t in enumerate(moments))
    flow = xr.concat(list(map(run.along_grid, profiles)), "column", data_vars="minimal")
    names = _quantities(run)
    page, panels = _page_of_profiles(run, len(names))
    for axes, name in zip(panels, names, strict=True):
        profile, label = _drawn(run, flow, name)
        axes.set_prop_cycle(color=SERIES)
        curves = axes.plot(profile, flow["z"], marker=".")
        axes.axvline(0, color=INK, linewidth=0.5)
        axes.set(xlabel=label, xmargin=0.08)
        axes.locator_params(axis="x", nbins=3)
    labels = (
        f"{shorten(str(name), 16)}, t = {moment:.6g} s"
        for name, moment in zip(flow["column"].values, moments, strict=True)
    )
    legend_beside(panels[-1], list(zip(curves, labels, strict=True)))
    page.caption.set_text(f"Velocity, material acceleration and pressure {when}{remark}")
    return page


def _page_of_profiles(run: Run, count: int) -> tuple[Page, list[Axes]]:
    """Panels side by side, which share z."""
    height, gap = 4.2, 0.25
    page = Page(run, (height,), right=2.4)
    frame = page.panels.pop()
    bottom = frame.get_position().y0 * page.figure.get_figheight()
    frame.remove()
    pitch = (WIDTH + gap) / count
    page.panels = [
        page.add_axes(LEFT + n * pitch, bottom, pitch - gap, height) for n in range(count)
    ]
    for axes in page.panels[1:]:
        axes.sharey(page.panels[0])
        axes.tick_params(labelleft=False)
    page.panels[0].set_ylabel("z (m)")
    return page, page.panels


def plot_volume(request: Request) -> Page:
    run = request.run
    flow, along, where = _volume_section(request)
    dry = flow["depth"].isnull().values
    # The mesh needs a place for every node.
    depth, eta = _bridged(flow["depth"] - flow.get("uplift", 0)), _bridged(flow["eta"])
    z = (flow["sigma"] * (depth + eta) - depth).transpose("sigma", along)
    position = flow[along].broadcast_like(z)
    forward, up = run.case.frame.turned(flow["u"], flow["v"])["xy".index(along)], flow["w"]
    page = Page(run, (3.6,), right=1.3)
    (axes,) = page.panels
    speed = np.hypot(forward.values, up.values)
    top = float(np.nanmax(speed, initial=0)) or 1e-3
    mesh = axes.pcolormesh(position, z, speed, shading="gouraud", cmap="Blues", vmin=0, vmax=top)
    some = {along: slice(None, None, max(1, z.sizes[along] // _ARROWS))}
    arrows = (field.isel(some) for field in (position, z, forward, up))
    axes.quiver(*arrows, color=INK, width=0.0016, scale=top * _ARROWS)
    floor = 1.08 * float(z.min())
    bed = np.where(dry, float(z.max()) - 0.04 * floor, z[0])
    axes.fill_between(flow[along], floor, bed, color=SAND, edgecolor=EARTH, zorder=2.5)
    axes.plot(flow[along], np.where(dry, np.nan, z[-1]), color=SEA)
    axes.set(xlabel=f"{along} (m)", ylabel="z (m)", ylim=(floor, float(z.max()) - 0.08 * floor))
    axes.grid(False)
    bar = axes.inset_axes((1.02, 0, 0.015, 1))
    page.figure.colorbar(mesh, cax=bar, label="speed in the section (m s⁻¹)")
    page.caption.set_text(f"The flow{where} at t = {float(flow['time']):.6g} s")
    return page


def _bridged(line: xr.DataArray) -> xr.DataArray:
    """Straight across its NaNs."""
    known = np.flatnonzero(np.isfinite(line.values))
    if known.size == 0:
        raise UnsuitableError(
            "the volume holds only NaN on this line, as on land or in a structure"
        )
    return line.copy(data=np.interp(np.arange(line.size), known, line.values[known]))


def _volume_section(request: Request) -> tuple[xr.Dataset, str, str]:
    """The flow on one line at one time, the axis of the line, and words for where it lies."""
    run, options = request.run, request.options
    flow = run.group("volume", "volume")
    stored = times(between(flow["eta"], options.start, options.end))
    index = -1 if options.time is None else nearest(stored, options.time, "--time", "s")
    along, across, wanted = ("x", "y", options.y) if options.x is None else ("y", "x", options.x)
    if run.is_flume and wanted is not None:
        raise InputError(f"--{across} chooses a line in a basin; a flume has only one")
    if flow.sizes[along] < 2:
        raise UnsuitableError(f"the volume is only one node long in {along}")
    nodes = flow[across].values
    wet = np.flatnonzero(flow["depth"].notnull().any(along).values)
    middle = min(wet, key=lambda node: abs(node - nodes.size // 2), default=0)
    line = middle if wanted is None else nearest(nodes, wanted, f"--{across}", "m")
    where = "" if run.is_flume else f" along {across} = {nodes[line]:.10g} m"
    return flow.sel(time=stored[index]).isel({across: line}).load(), along, where
