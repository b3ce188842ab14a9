"""Pictures of run-up, discharge, mean currents and flooded ground."""

import numpy as np
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from undula._errors import UnsuitableError
from undula._post.maps import ColourScale, Map, Plan
from undula._post.request import Line, Request
from undula._post.run import Run
from undula._post.sections import SurfaceSection, draw_along, name_zones, page_over_bed
from undula._post.shore import discharges, flooded, runups, statistics_along_grid
from undula._post.style import (
    GREY,
    INK,
    SEA,
    SERIES,
    WATER,
    Page,
    legend_above,
    value_range,
    write_in_corner,
)
from undula._post.tables import rounded, span
from undula._post.window import Window
from undula._post.words import label_of, pretty_units, shorten

_MOST_TRANSECTS, _MOST_LINES = 6, 4
_LEAST_WET = 0.5
"""Where ground is under water for a lesser share of the time, a few swashes make up the mean."""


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
    u, v = (maps[name].where(maps["wet"] >= _LEAST_WET) for name in ("u_mean", "v_mean"))
    caption = f"Mean current, {span(maps.attrs)}"
    if run.is_flume:
        label = "mean current (m s⁻¹)"
        page = page_over_bed(Line(run), caption, [label], (2.8, 1.0), maps.attrs["end"])
        draw_along(page.panels[0], Line(run), u, color=SEA)
        name_zones(page.panels[0], Line(run))
        return page
    speed = (u**2 + v**2) ** 0.5
    top = value_range(speed)[1] or 1e-3
    scale = ColourScale("speed (m s⁻¹)", "GnBu", 0, 1.15 * top)
    view = Map(Plan(run, request.options.mirror), scale, caption)
    view.show(speed)
    view.draw_arrows(u, v, top)
    return view.page


def plot_flooding(request: Request) -> Page:
    run, flood = request.run, flooded(request.run)
    water, area = flood["flood_depth"], flood["area"]
    caption = f"{rounded(float(area))} {pretty_units(area.attrs['units'])} of land are flooded"
    caption += f", {span(flood.attrs)}"
    if not run.is_flume:
        scale = ColourScale("greatest depth of water (m)", "viridis", *value_range(water))
        view = Map(Plan(run, request.options.mirror), scale, caption)
        view.colour_the_sea(WATER)
        view.show(water)
        return view.page
    return _flooding_along_flume(run, caption, _around(water[0].notnull().values))


def _flooding_along_flume(run: Run, caption: str, shown: slice) -> Page:
    line, maps = Line(run), run.statistics()
    page = Page(run, caption, (3.0, 1.2), "x (m)")
    top, bottom = page.panels
    highest = maps["max"].assign_coords(time=maps.attrs["end"])
    high = value_range(highest.isel(x=shown))[1]
    section = SurfaceSection(top, line, -0.3 * high, high)
    section.show(highest)
    legend_above(top, [(section.curve, "highest surface")])
    draw_along(bottom, line, maps["wet"], color=SEA)
    bottom.set(ylabel="share of time\nunder water (–)", ylim=(0, 1.05))
    bottom.set_xlim(*maps["x"].values[shown][[0, -1]])
    return page


def _around(is_flooded: np.ndarray) -> slice:
    """The flooded stretch of a flume, with as much again on each side; or else all of it."""
    nodes = np.flatnonzero(is_flooded)
    first, last = nodes[[0, -1]] if nodes.size else (0, is_flooded.size)
    margin = max(last - first, 10)
    return slice(max(first - margin, 0), last + margin + 1)
