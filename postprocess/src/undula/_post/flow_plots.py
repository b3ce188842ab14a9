"""Pictures of the flow under the surface: at points, in columns and through the volume."""

import numpy as np
import xarray as xr

from undula._errors import UnsuitableError
from undula._post.case import turned
from undula._post.mapping.plan import box_of, nodes_in, span_in
from undula._post.mapping.scales import extension
from undula._post.request import Request, nearest
from undula._post.run import OTHER_AXIS, Run, in_water, variables_along
from undula._post.style import EARTH, INK, LEFT, SAND, SEA, SERIES, WIDTH, Page, legend_beside
from undula._post.words import label_of, shorten
from undula._series import times

_ARROWS = 40
_SUBJECT = "Velocity, material acceleration and pressure"


def _quantities(run: Run, flow: xr.Dataset) -> dict[str, xr.DataArray]:
    """The quantities of the flow that get a panel, by their labels."""
    left_out = ("z", "dudt", "dvdt", "dwdt", *(("v", "ay") if run.is_flume else ()))
    names = (name for name in variables_along(flow, *map(str, flow.u.dims)) if name not in left_out)
    # Still water's pressure would dwarf that of the waves.
    dynamic = flow["pressure"] + run.case.density * run.case.gravity * flow["z"]
    dynamic = dynamic.rename("p + ρgz").assign_attrs(flow["pressure"].attrs)  # noqa: RUF001
    drawn = (dynamic if name == "pressure" else flow[name] for name in names)
    return {label_of(quantity): quantity for quantity in drawn}


def _first_few(flow: xr.Dataset, dim: str) -> tuple[xr.Dataset, str]:
    """As many points or columns as there are colours, and a remark if that is not all."""
    count = flow.sizes[dim]
    remark = f"; the first {len(SERIES)} of {count}" if count > len(SERIES) else ""
    return flow.isel({dim: slice(len(SERIES))}), remark


def plot_kinematics(request: Request) -> Page:
    run = request.run
    flow, remark = _first_few(run.group("kinematics", "kinematics.points"), "point")
    flow = run.along_grid(request.within(flow))
    if flow.sizes["time"] < 2:
        raise UnsuitableError("the points have only one sample")
    quantities = _quantities(run, flow)
    caption = f"{_SUBJECT} at the points, while under water{remark}"
    page = Page(run, caption, [1.05] * len(quantities), "time (s)", width=7.8, right=2.4)
    for axes, (label, series) in zip(page.panels, quantities.items(), strict=True):
        curves = axes.plot(flow["time"], series, linewidth=1.1)
        axes.set_ylabel(label)
    points = zip(curves, flow["point"].values, flow["z"].values, strict=True)
    legend_beside(
        page.panels[0], [(c, f"{shorten(name, 16)}, z = {z:g} m") for c, name, z in points]
    )
    return page


def plot_columns(request: Request) -> Page:
    run, flow = request.run, request.run.group("columns", "kinematics.columns")
    flow, remark = _first_few(flow.sel(column=in_water(flow["eta"], "column")), "column")
    eta = request.within(flow["eta"]).compute()
    if request.options.time is None:
        crests = eta.fillna(-np.inf).values.argmax(axis=0)
        moments, when = times(eta)[crests], "under each column's highest crest"
    else:
        time = times(eta)[nearest(times(eta), request.options.time, "--time", "s")]
        moments, when = np.full(flow.sizes["column"], time), "in the columns"
    profiles = (flow.isel(column=[n]).sel(time=t, drop=True) for n, t in enumerate(moments))
    flow = xr.concat(list(map(run.along_grid, profiles)), "column", data_vars="minimal")
    quantities = _quantities(run, flow)
    page = _page_of_profiles(run, f"{_SUBJECT} {when}{remark}", len(quantities))
    for axes, (label, profile) in zip(page.panels, quantities.items(), strict=True):
        curves = axes.plot(profile, flow["z"], marker=".")
        axes.axvline(0, color=INK, linewidth=0.5)
        axes.set(xlabel=label, xmargin=0.08)
        axes.locator_params(axis="x", nbins=3)
    columns = zip(curves, flow["column"].values, moments, strict=True)
    legend_beside(axes, [(c, f"{shorten(name, 16)}, t = {t:.6g} s") for c, name, t in columns])
    return page


def _page_of_profiles(run: Run, caption: str, count: int) -> Page:
    """A page of panels side by side, which share z."""
    page, gap = Page(run, caption, (4.2,), right=2.4), 0.25
    pitch = (WIDTH + gap) / count
    panels = [page.add_beside(LEFT + n * pitch, pitch - gap) for n in range(count)]
    page.panels[0].remove()
    page.panels = panels
    for axes in panels[1:]:
        axes.sharey(panels[0])
        axes.tick_params(labelleft=False)
    panels[0].set_ylabel("z (m)")
    return page


def plot_volume(request: Request) -> Page:
    run = request.run
    flow, along = _volume_section(request)
    limits = request.options.limits
    solid, dry, across = flow["depth"].isnull().values, flow["eta"].isnull(), OTHER_AXIS[along]
    # The mesh needs a place for every node.
    depth, eta = _bridged(flow["depth"] - flow.get("uplift", 0)), _bridged(flow["eta"])
    eta = eta.where(solid | ~dry, -depth)
    z = (flow["sigma"] * (depth + eta) - depth).transpose("sigma", along)
    position = flow[along].broadcast_like(z)
    forward, up = turned(flow["u"], flow["v"], run.case.rotation)["xy".index(along)], flow["w"]
    where = "" if run.is_flume else f" along {across} = {float(flow[across]):.10g} m"
    caption = f"The flow{where} at t = {float(flow['time']):.6g} s"
    page = Page(run, caption, (3.6,), f"{along} (m)", right=1.3)
    (axes,) = page.panels
    speed = np.hypot(forward.values, up.values)
    top = float(np.nanmax(speed, initial=0)) or 1e-3
    mesh = axes.pcolormesh(position, z, speed, shading="gouraud", cmap="Blues")
    mesh.set_clim(*limits or (0, top))
    some = {along: slice(None, None, max(1, z.sizes[along] // _ARROWS))}
    arrows = (field.isel(some) for field in (position, z, forward, up))
    axes.quiver(*arrows, color=INK, width=0.0016, scale=top * _ARROWS)
    floor, crest = 1.08 * float(z.min()), float(z.where(~dry).max())
    bed = np.where(solid, crest - 0.04 * floor, z[0])
    axes.fill_between(flow[along], floor, bed, color=SAND, edgecolor=EARTH, zorder=2.5)
    axes.plot(flow[along], np.where(dry, np.nan, z[-1]), color=SEA)
    axes.set(ylabel="z (m)", ylim=(floor, crest - 0.08 * floor))
    axes.grid(False)
    bar = axes.inset_axes((1.02, 0, 0.015, 1))
    page.figure.colorbar(
        mesh,
        cax=bar,
        extend=extension(*mesh.get_clim(), speed),
        label="speed in the section (m s⁻¹)",
    )
    return page


def _bridged(line: xr.DataArray) -> xr.DataArray:
    """The values along a line, with straight lines across their NaNs."""
    known = np.flatnonzero(np.isfinite(line.values))
    if known.size == 0:
        raise UnsuitableError(
            "the volume holds only NaN on this line, as on land or in a structure"
        )
    return line.copy(data=np.interp(np.arange(line.size), known, line.values[known]))


def _volume_section(request: Request) -> tuple[xr.Dataset, str]:
    """The flow on one line at one time, and the axis along that line."""
    flow, time = request.within(request.run.group("volume")), request.options.time
    index = -1 if time is None else nearest(times(flow["eta"]), time, "--time", "s")
    is_sea, extent = flow["depth"].values > 0, request.options.extent
    if extent and not request.run.is_flume:
        is_sea &= nodes_in(request.run, box_of(extent), flow)
        if not is_sea.any():
            raise UnsuitableError("the volume has no water within --extent")
    wet = np.flatnonzero(is_sea.any(axis=1))
    middle = min(wet, key=lambda node: abs(node - flow.sizes["y"] // 2), default=0)
    along, line = request.line_asked_for(flow) or ("x", middle)
    if extent:
        low, high = span_in(request.run, extent, along, float(flow[OTHER_AXIS[along]][line]))
        flow = flow.sel({along: slice(low, high)})
    if flow.sizes[along] < 2:
        within = " within --extent" if extent else ""
        raise UnsuitableError(f"the volume is only one node long in {along}{within}")
    return flow.isel({"time": index, OTHER_AXIS[along]: line}).load(), along
