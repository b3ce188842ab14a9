"""Pictures of agitation: a chart of the berths, and a map for each sea."""

from collections.abc import Callable
from functools import partial

import numpy as np
import xarray as xr
from matplotlib.artist import Artist

from undula._post.answers.answer import Row, rows_of
from undula._post.answers.seas import Sea
from undula._post.mapping.maps import map_page
from undula._post.mapping.scales import height_scale
from undula._post.style import SERIES, Page, legend_beside
from undula._post.tables import LIMITS
from undula._post.words import shorten

_MARKERS = "osD^v"
_PANELS = {
    "disturbance": "Kd (–)",
    "hm0_short": "Hm0 of short\nwaves (m)",
    "hm0_long": "Hm0 of long\nwaves (m)",
}


def pictures(seas: list[Sea], rows: list[Row]) -> dict[str, Callable[[], Page]]:
    """The first is the map if one can show all the answers, and else the chart."""
    chart: dict[str, Callable[[], Page]] = {"berths": partial(plot_berths, seas, rows)}
    with seas[0].first() as request:
        run = request.run
        has_map = run.holds("statistics") and "incident_hm0" in run.groups["statistics"].attrs
        if run.is_flume or not has_map or request.options.limits_time:
            return chart
    if len(seas) == 1:
        return {"disturbance": partial(plot_disturbance, seas[0], seas[0]), **chart}
    maps = {
        f"sea{n}_disturbance": partial(plot_disturbance, sea, seas[0])
        for n, sea in enumerate(seas, 1)
    }
    return chart | maps


def plot_berths(seas: list[Sea], rows: list[Row]) -> Page:
    names = list(dict.fromkeys(row["berth"] for row in rows))
    right = 0.4 + 3.2 * (len(seas) > 1)
    with seas[0].first() as request:
        caption = f"Disturbance coefficient Kd and wave heights at the berths, with {LIMITS}"
        page = Page(request.run, caption, (2.4, 1.5, 1.5), width=10 - right, right=right)
    key: list[tuple[Artist, str]] = []
    for axes, (figure, label) in zip(page.panels, _PANELS.items(), strict=True):
        key.clear()
        for n, sea in enumerate(seas):
            own = rows_of(sea, rows)
            x = [names.index(row["berth"]) + 0.6 * ((n + 0.5) / len(seas) - 0.5) for row in own]
            value, low, high = np.transpose([row[figure] for row in own])
            marker, colour = _MARKERS[n // len(SERIES) % len(_MARKERS)], SERIES[n % len(SERIES)]
            bars = axes.errorbar(
                x, value, (value - low, high - value), fmt=marker, color=colour, ms=5
            )
            key.append((bars.lines[0], shorten(sea.short_name, 40)))
        top = 1.1 * max(axes.dataLim.y1, 1e-9)
        axes.set(ylabel=label, ylim=(0, top), xlim=(-0.5, len(names) - 0.5))
        axes.xaxis.grid(False)
    size = 9 if len(names) <= 8 else 7
    labels = [shorten(name, max(4, 90 // len(names))) for name in names]
    page.panels[-1].set_xticks(range(len(names)), labels, size=size)
    if len(seas) > 1:
        legend_beside(page.panels[0], key)
    return page


def plot_disturbance(sea: Sea, first: Sea) -> Page:
    """The colours are those of the `first` sea, so that a study's maps can be compared."""
    field, incident = _disturbance(sea)
    with first.first() as request:
        scale = height_scale(request, "Kd (–)", field if sea is first else _disturbance(first)[0])
    caption = f"Disturbance coefficient Kd: Hm0 over an incident Hm0 of {incident:.3g} m"
    with sea.first() as request:
        return map_page(request, caption + f"; {sea}" * bool(sea.keys), field, scale)


def _disturbance(sea: Sea) -> tuple[xr.DataArray, float]:
    """Hm0 over the incident one, and that in metres, from the variances of all seeds."""
    local, incident = np.zeros(()), 0.0
    for request in sea.requests():
        maps = request.run.statistics()
        local = local + maps["hm0"].values.astype(np.float64) ** 2
        incident += maps.attrs["incident_hm0"] ** 2
    field = maps["hm0"].copy(data=np.sqrt(local / incident)).rename("disturbance")
    return field, float(np.sqrt(incident / len(sea.paths)))
