"""The look that all pictures share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import numpy as np
import scipy
import xarray as xr
from matplotlib import font_manager, patheffects
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.textpath import TextToPath
from matplotlib.ticker import FuncFormatter, NullFormatter

from undula._post.run import Run
from undula._post.words import SUPERSCRIPTS, shorten

INK, GREY, FAINT = "#1f2933", "#5f6b76", "#e3e7eb"
SEA, WATER, SAND, EARTH = "#14558f", "#d3e6f5", "#e2d3b1", "#8a7550"
LAND, UPLAND, SHORELINE, WET_SAND, SWASH = "#e6dcc0", "#b3bb8c", "#6f6448", "#b89a68", "#4fc7b4"
STRUCTURE, STONE, BERTH = "#3d434a", "#9a9893", "#c8480a"
# Okabe and Ito's colours, which stay distinct to the colour-blind.
SERIES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999")
HALO = [patheffects.withStroke(linewidth=2.6, foreground="white", alpha=0.9)]

Key = Sequence[tuple[Artist, str]]

# The page, in inches. Panels have fixed sizes so that a map keeps its aspect with no slack.
WIDTH = 9.6
LEFT, RIGHT, TOP, BOTTOM, GAP = 1.15, 0.4, 1.1, 0.65, 0.22
HEADING = 0.76  # the part of TOP that holds the title and the caption

_WIDE_FONTS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "WenQuanYi Zen Hei", "Arial Unicode MS")
_SETTINGS: dict[Any, Any] = {
    "text.parse_math": False,  # A dollar sign in a title is a dollar sign.
    "font.size": 10,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.linewidth": 0.7,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.xmargin": 0,
    "axes.prop_cycle": mpl.rcsetup.cycler(color=SERIES),
    "axes.formatter.limits": (-4, 7),
    "axes.formatter.useoffset": False,
    "grid.color": FAINT,
    "grid.linewidth": 0.6,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
    "lines.linewidth": 1.4,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "legend.borderaxespad": 0.3,
    "legend.borderpad": 0.1,
    "legend.columnspacing": 1.4,
    "legend.handlelength": 1.6,
    "legend.handletextpad": 0.5,
    "savefig.dpi": 150,
}


@contextmanager
def house_style() -> Iterator[None]:
    """Draw with Matplotlib's defaults and ours, whatever the user's matplotlibrc says."""
    installed = set(font_manager.get_font_names())
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rcParams.update(_SETTINGS)
        mpl.rcParams["font.family"] = ["DejaVu Sans", *(f for f in _WIDE_FONTS if f in installed)]
        yield


class Page:
    """A title and a caption over a column of panels, sized in inches. It needs no display."""

    def __init__(
        self,
        run: Run,
        caption: str,
        heights: Sequence[float],
        xlabel: str = "",
        width: float = WIDTH,
        right: float = RIGHT,
        footer: float = 0,
        left: float = LEFT,
    ) -> None:
        page_width = max(left + width + right, left + _width_of(caption) + 0.2, 7.0)
        page_height = TOP + sum(heights) + GAP * (len(heights) - 1) + BOTTOM + footer
        self.figure = Figure(figsize=(page_width, page_height), dpi=100)
        self.canvas, self.caption = FigureCanvasAgg(self.figure), caption
        self.left = left
        self._first_row = page_height - TOP - heights[0], heights[0]
        self.panels, top = list[Axes](), page_height - TOP
        for height in heights:
            self.panels.append(self._add_axes(left, width, top - height, height))
            top -= height + GAP
        for panel in self.panels[:-1]:
            panel.sharex(self.panels[-1])
            panel.tick_params(labelbottom=False)
        self.panels[-1].set_xlabel(xlabel)
        self.figure.align_ylabels(self.panels)
        mark = "" if run.status == "complete" else f" ({run.status})"
        title = shorten(run.title, int((page_width - left) * 7.5) - len(mark)) + mark
        inches = self.figure.dpi_scale_trans
        self.figure.text(left, page_height - 0.42, title, transform=inches, size=14, weight="bold")
        self.figure.text(left, page_height - 0.68, caption, transform=inches, color=GREY)

    def add_beside(self, left: float, width: float) -> Axes:
        """Add axes that are level with the first panel."""
        return self._add_axes(left, width, *self._first_row)

    def _add_axes(self, left: float, width: float, bottom: float, height: float) -> Axes:
        w, h = self.figure.get_size_inches()
        return self.figure.add_axes((left / w, bottom / h, width / w, height / h))


def _width_of(caption: str) -> float:
    """In inches, at the size of a caption. A letter that the usual font lacks counts as wide."""
    font = font_manager.get_font(font_manager.findfont("DejaVu Sans"))
    known = "".join(letter if font.get_char_index(ord(letter)) else "W" for letter in caption)
    style = font_manager.FontProperties(family=["DejaVu Sans"], size=10)
    return float(TextToPath().get_text_width_height_descent(known, style, False)[0]) / 72


def finite(values: np.ndarray) -> np.ndarray:
    """The values with NaN, which is left undrawn, for the infinities of a failed run."""
    return np.where(np.isfinite(values), values, np.nan).astype(np.float64)


def widened(values: np.ndarray) -> np.ndarray:
    """The values carried one node into their NaNs, so that water is drawn up to the ground."""
    gaps = np.isnan(values)
    beside = scipy.ndimage.maximum_filter(np.where(gaps, -np.inf, values), 3)
    return np.where(gaps, finite(beside), values)


def value_range(*fields: xr.DataArray) -> tuple[float, float]:
    """The least and greatest of the fields' numbers and zero."""
    values = np.concatenate([[0], *(finite(field.values).ravel() for field in fields)])
    return float(np.nanmin(values)), float(np.nanmax(values))


def write_in_corner(axes: Axes, x: float, y: float, text: str, **style: Any) -> None:
    """Write over a panel's curves, at shares `x` and `y` of its width and height."""
    axes.text(x, y, text, transform=axes.transAxes, path_effects=HALO, **style)


def legend_above(axes: Axes, entries: Key) -> None:
    _legend(axes, entries, loc="lower left", bbox_to_anchor=(0, 1), ncols=len(entries))


def legend_beside(axes: Axes, entries: Key) -> None:
    _legend(axes, entries, loc="upper left", bbox_to_anchor=(1.01, 1))


def _legend(axes: Axes, entries: Key, **place: Any) -> None:
    legend = axes.legend([handle for handle, _ in entries], ["entry"] * len(entries), **place)
    # Set afterwards, because Matplotlib drops labels that begin with an underscore.
    for text, (_, label) in zip(legend.get_texts(), entries, strict=True):
        text.set_text(label)


def log_scale(axes: Axes) -> None:
    """Make the y axis logarithmic, with labels that need no typeset mathematics."""

    def power(value: float, _: int) -> str:
        return "10" + str(int(f"{value:.0e}".split("e")[1])).translate(SUPERSCRIPTS)

    axes.set_yscale("log")
    axes.yaxis.set_major_formatter(FuncFormatter(power))
    axes.yaxis.set_minor_formatter(NullFormatter())
