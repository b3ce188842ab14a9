"""Pictures of extremes: each series' distribution, and its levels in each sea."""

import numpy as np
import scipy
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import NullFormatter

from undula._post.answers.answer import Row, rows_of
from undula._post.answers.distribution import Distribution
from undula._post.answers.seas import Sea
from undula._post.series_plots import THEORIES
from undula._post.style import SERIES, Page, legend_beside, log_scale, write_in_corner
from undula._post.tables import LIMITS
from undula._post.words import handy_units, shorten

_MOST_PANELS = 8


def _page(sea: Sea, caption: str, count: int, xlabel: str) -> Page:
    shown = min(count, _MOST_PANELS)
    caption += f"; the first {shown} of {count} series" * (shown < count)
    with sea.first() as request:
        return Page(request.run, caption, [max(2.0, 4.4 / shown)] * shown, xlabel, 6.6, 3.6)


def _named(quantity: str, place: str) -> str:
    noun = {"crest": "gauge ", "run-up": "transect ", "overtopping": "line "}.get(quantity, "")
    return noun + shorten(place, 40)


def plot_distributions(distributions: list[Distribution]) -> Page:
    series: dict[tuple[str, str], list[Distribution]] = {}
    for one in distributions:
        series.setdefault((one.quantity, one.place), []).append(one)
    seas = list(dict.fromkeys(one.sea for one in distributions))
    caption = f"Each level against the share of the events that exceed it, with {LIMITS}"
    page = _page(seas[0], caption, len(series), "share of the events that are greater (–)")
    for axes, ((quantity, place), own) in zip(page.panels, series.items(), strict=False):
        scale, units = handy_units(max(one.values.max(initial=0) for one in own), own[0].units)
        key: dict[str, Artist] = {}
        for one in own:
            key |= _draw(axes, one, scale, SERIES[seas.index(one.sea) % len(SERIES)])
        axes.set(ylabel=f"{quantity} ({units.replace('m3', 'm³')})", xscale="log")
        axes.xaxis.set(major_formatter="{x:g}", minor_formatter=NullFormatter())
        write_in_corner(
            axes, 0.01, 0.98, _named(quantity, place) + ": no events" * (not key), va="top"
        )
        legend_beside(axes, [(artist, label) for label, artist in key.items()])
    page.panels[-1].set_xlim(1, 0.7 / max(10, *(one.values.size + 1 for one in distributions)))
    return page


def _draw(axes: Axes, one: Distribution, scale: float, colour: str) -> dict[str, Artist]:
    if one.values.size == 0:
        return {}
    shares = np.geomspace(one.shares[0], one.shares[-1], 100)
    _, low, high = one.levels(shares) / scale
    axes.fill_between(shares, low, high, color=colour, alpha=0.2, linewidth=0)
    # Beyond the first few hundred the dots make a line, so fewer will do.
    ranks = np.unique(np.geomspace(1, one.values.size, 600).astype(int)) - 1
    (dots,) = axes.plot(one.shares[ranks], one.values[ranks] / scale, ".", color=colour, ms=3.5)
    key: dict[str, Artist] = {shorten(one.sea.short_name or "simulated", 44): dots}
    for name, (size, shape) in one.theories.items():
        label, _, style = THEORIES[name]
        crests = scipy.stats.weibull_min.isf(shares, shape, scale=size)
        (key[label],) = axes.plot(shares, crests, style, color="0.25", linewidth=0.9)
    return key


def plot_seas(seas: list[Sea], rows: list[Row]) -> Page:
    series = list(dict.fromkeys((row["quantity"], row["place"]) for row in rows))
    caption = f"Each series in each sea, with {LIMITS}"
    page = _page(seas[0], caption, len(series), "sea, numbered as in the key")
    for axes, (quantity, place) in zip(page.panels, series, strict=False):
        own = [row for row in rows if (row["quantity"], row["place"]) == (quantity, place)]
        figure, scale, label = "discharge", 1.0, "q (l/s/m)"
        if quantity != "overtopping":
            scale, units = handy_units(np.nanmax([row["greatest"] for row in own]), own[0]["units"])
            figure, label = "two_percent", f"2% {quantity} ({units})"
            if np.isnan([row[figure][0] for row in own]).any():
                figure, label = "mean_maximum", f"a run's greatest\n{quantity} ({units})"
        key: list[tuple[Artist, str]] = []
        for n, sea in enumerate(seas, 1):
            for value, low, high in (row[figure] / scale for row in rows_of(sea, own)):
                reach, colour = [[value - low], [high - value]], SERIES[(n - 1) % len(SERIES)]
                bars = axes.errorbar(n, value, reach, fmt="o", color=colour, ms=5)
                key.append((bars.lines[0], shorten(f"{n}: {sea.short_name}", 44)))
        values = np.array([row[figure][0] for row in own])
        if figure == "discharge" and 0 < 20 * values.min() < values.max():
            log_scale(axes)
        axes.set(ylabel=label, xlim=(0.5, len(seas) + 0.5))
        axes.locator_params(axis="x", integer=True)
        write_in_corner(axes, 0.01, 0.98, _named(quantity, place), va="top")
        if axes is page.panels[0]:
            legend_beside(axes, key)
    return page
