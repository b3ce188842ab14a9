"""Pictures of resonance: the response by period, and the shape of a mode."""

from typing import TYPE_CHECKING

import numpy as np
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.ticker import LogLocator, NullFormatter

from undula._confidence import limits
from undula._post.answers.answer import Row, rows_of
from undula._post.answers.seas import Sea
from undula._post.mapping.maps import ColourScale, map_page
from undula._post.style import HALO, INK, SEA, SERIES, Page, legend_beside, write_in_corner
from undula._post.tables import LIMITS
from undula._post.words import shorten

if TYPE_CHECKING:
    from undula._post.answers.resonance import Curves

_MOST_SEAS = 6
_LABEL = "elevation / that at the antinode (–)"


def plot_response(seas: list[Sea], curves: "list[Curves]", rows: list[Row]) -> Page:
    count = min(len(seas), _MOST_SEAS)
    caption = f"Amplitude over that of the incident waves, with {LIMITS}"
    caption += f"; the first {count} of {len(seas)} seas" * (count < len(seas))
    with seas[0].first() as request:
        heights = [max(2.0, 4.2 / count)] * count
        page = Page(request.run, caption, heights, "period (s)", width=8.2, right=2.2)
    for axes, sea, own in zip(page.panels, seas, curves, strict=False):
        period, (value, low, high) = 1 / own.frequency, limits(own.whole, own.without_each)
        key: list[tuple[Artist, str]] = []
        for n in sorted(np.argsort(-value.max(axis=0))[: len(SERIES)]):
            (line,) = axes.plot(period, value[:, n])
            axes.fill_between(
                period, low[:, n], high[:, n], color=line.get_color(), alpha=0.2, lw=0
            )
            key.append((line, shorten(own.names[n], 24)))
        for row in rows_of(sea, rows):
            top = row["period"][0], row["amplification"][0]
            axes.plot(*top, "o", color=INK, ms=4)
            text = axes.annotate(f"{top[0]:.3g} s", top, (0, 6), textcoords="offset points")
            text.set(ha="center", size=9, path_effects=HALO)
        axes.set(ylabel="amplification (–)", ylim=(0, 1.2 * value.max()), xscale="log")
        axes.xaxis.set(major_locator=LogLocator(subs=(1, 1.5, 2, 3, 5, 7)), major_formatter="{x:g}")
        axes.xaxis.set_minor_formatter(NullFormatter())
        write_in_corner(axes, 0.01, 0.98, shorten(str(sea), 90), va="top")
        legend_beside(axes, key)
    return page


def plot_mode(sea: Sea, row: Row, shape: xr.DataArray) -> Page:
    caption = f"Mode {row['mode']}, with a period of {row['period'][0]:.3g} s"
    caption += f"; {sea}" * bool(sea.keys)
    with sea.first() as request:
        if not request.run.is_flume:
            return map_page(request, caption, shape, ColourScale(_LABEL, "RdBu_r", -1, 1))
        page = Page(request.run, caption, (3.0,), "x (m)")
    page.panels[0].plot(shape["x"], shape.isel(y=0), color=SEA)
    page.panels[0].set_ylabel(_LABEL)
    return page
