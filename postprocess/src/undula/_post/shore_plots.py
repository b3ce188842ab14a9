"""Pictures of run-up, discharge, mean currents and flooded ground."""

from dataclasses import replace

import numpy as np
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from undula._errors import UnsuitableError
from undula._post.field_plots import mean_current
from undula._post.mapping.maps import Map
from undula._post.mapping.scales import rising_scale
from undula._post.request import Line, Request
from undula._post.sections import SurfaceSection, draw_along, name_zones, page_over_bed
from undula._post.shore import discharges, flooded, runups, statistics_along_grid
from undula._post.style import (
    GREY,
    INK,
    SEA,
    SERIES,
    Page,
    legend_above,
    value_range,
    write_in_corner,
)
from undula._post.tables import rounded, span
from undula._post.window import Window
from undula._post.words import label_of, pretty_units, shorten

_MOST_TRANSECTS, _MOST_LINES = 6, 4


def _first(tables: dict[str, xr.Dataset], most: int) -> tuple[dict[str, xr.Dataset], str]:
    """As many transects or lines as a picture can hold, and a remark if that is not all."""
    remark = f"; the first {most} of {len(tables)}" if len(tables) > most else ""
    return dict(list(tables.items())[:most]), remark


def draw_series(axes: Axes, series: xr.DataArray, window: Window, label: str = "") -> None:
    """A record, with the times before those analysed shaded, and room above it for a label."""
    axes.plot(series["time"], series, color=SEA, linewidth=1.0)
    axes.axvspan(float(series["time"][0]), window.start, color=GREY, alpha=0.1, linewidth=0)
    low, high = value_range(series)
    size = high - low or 1e-3
    axes.set(ylim=(low - 0.06 * size, high + 0.25 * size), ylabel=label_of(series))
    write_in_corner(axes, 0.008, 0.98, label, va="top")


def plot_runup(request: Request) -> Page:
    tables, remark = _first(runups(request), _MOST_TRANSECTS)
    window, level = request.runup_window, request.within(request.runup_levels)
    caption = f"The water's edge above still water, with figures for {window}{remark}"
    page = Page(request.run, caption, [max(1.5, 3.4 / len(tables))] * len(tables), "time (s)")
    key: dict[str, Artist] = {}
    for axes, (name, table) in zip(page.panels, tables.items(), strict=True):
        (key["run-up"],) = axes.plot(table["time"], table["peak"], ".", color=SERIES[1], zorder=3)
        figures = [f"highest {float(table['highest']):.3g} m"]
        for figure, word, style in (("r2", "R2% of run-ups", "--"), ("mean", "set-up", ":")):
            if np.isfinite(value := float(table[figure])):
                ends = (window.start, window.end)
                (key[word],) = axes.plot(ends, (value, value), style, color=INK, linewidth=0.9)
                figures.append(f"{word} {value:.3g} m")
        label = f"{shorten(name, 30)}: {', '.join(figures)}"
        draw_series(axes, level.sel(transect=name).compute(), window, label)
    legend_above(page.panels[0], [(artist, word) for word, artist in key.items()])
    return page


def plot_discharge(request: Request) -> Page:
    tables, remark = _first(discharges(request), _MOST_LINES)
    window, group = request.discharge_window, request.within(request.run.group("discharge"))
    caption = f"The discharge and the volume that has crossed, with figures for {window}{remark}"
    page = Page(request.run, caption, [max(1.15, 1.9 / len(tables))] * 2 * len(tables), "time (s)")
    panels = iter(page.panels)
    for name, table in tables.items():
        line, rate = group.sel(line=name).compute(), float(table["rate"])
        label = f"{shorten(name, 30)}: mean {rate:.3g} {pretty_units(table['rate'].attrs['units'])}"
        label += f", or {1000 * rate / (table.attrs['length'] or 1):.3g} l/s/m"
        draw_series(next(panels), line["rate"], window, label)
        events = "" if table.attrs["cautions"] else f"events: {table.sizes['event']}"
        draw_series(next(panels), line["volume"], window, events)
    return page


def plot_currents(request: Request) -> Page:
    run, maps = request.run, statistics_along_grid(request.run)
    if "u_mean" not in maps or maps["u_mean"].isnull().all():
        raise UnsuitableError("the statistics have no mean current: run the case with this version")
    (u, v), times = mean_current(maps), span(maps.attrs)
    if run.is_flume:
        line, caption = request.line_through(), f"Mean current along the flume, {times}"
        page = page_over_bed(line, caption, ["mean current (m s⁻¹)"], (2.8, 1.0), maps.attrs["end"])
        draw_along(page.panels[0], line, u, color=SEA)
        name_zones(page.panels[0], line)
        return page
    speed = (u**2 + v**2) ** 0.5
    scale = rising_scale(request, "current's speed (m s⁻¹)", speed, "currents")
    view = Map(request.plan, scale, f"Speed and direction of the mean current, {times}")
    view.show(speed)
    view.draw_arrows(u, v, abs(scale.high) or 1e-3)
    return view.page


def plot_flooding(request: Request) -> Page:
    run, flood = request.run, flooded(request.run)
    water, area = flood["flood_depth"], flood["area"]
    figures = f"{span(flood.attrs)}; {rounded(float(area))} {pretty_units(area.attrs['units'])}"
    figures += " of land are flooded" + " in all" * bool(request.options.extent)
    if not run.is_flume:
        scale = rising_scale(request, "greatest flood depth (m)", water, "floods")
        view = Map(request.plan, scale, f"Greatest depth of water on the land, {figures}")
        view.show_on_land(water)
        return view.page
    line = request.line_through()
    if not line.span:
        first, last = water["x"].values[_around(water[0].notnull().values)][[0, -1]]
        line = replace(line, span=(first, last))
    return _flooding_along_flume(line, f"Highest surface on the shore, {figures}")


def _flooding_along_flume(line: Line, caption: str) -> Page:
    maps, page = line.run.statistics(), Page(line.run, caption, (3.0, 1.2), "x (m)")
    top, bottom = page.panels
    highest = maps["max"].assign_coords(time=maps.attrs["end"])
    high = value_range(line.shown(highest))[1]
    section = SurfaceSection(top, line, -0.3 * high, high)
    section.show(highest)
    legend_above(top, [(section.curve, "highest surface"), *section.key])
    draw_along(bottom, line, maps["wet"], color=SEA)
    bottom.set(ylabel="share of time\nunder water (–)", ylim=(0, 1.05), xlim=line.ends)
    return page


def _around(is_flooded: np.ndarray) -> slice:
    """The flooded stretch of a flume, with as much again on each side; or else all of it."""
    nodes = np.flatnonzero(is_flooded)
    first, last = nodes[[0, -1]] if nodes.size else (0, is_flooded.size)
    margin = max(last - first, 10)
    return slice(max(first - margin, 0), last + margin + 1)
