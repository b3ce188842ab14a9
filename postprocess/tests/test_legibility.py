"""Every picture has units on its axes, and colours whose lightness tells their value."""

import re
from contextlib import closing, suppress
from itertools import chain

import numpy as np

from synthetic import write_result
from test_end_to_end import pytestmark  # noqa: F401
from test_map import BASIN, result_of
from test_shore import BEACH
from test_target import FLUME
from undula._errors import UnsuitableError
from undula._post.plot import KINDS
from undula._post.request import Options, Request
from undula._post.run import Run

GAUGES = "--set=output.gauges.points=[70, 75, 83]"
LONG = ("--set=time.end=250", "--set=output.surface.every=0.6", "--set=output.statistics={}")
PILE = "--set=output.loads.piles={leg: {at: [80], diameter: 1}}"


def pages(path, options):
    with closing(Run(path)) as run:
        for name, kind in KINDS.items():
            for choice in run.maps if name == "statistics" and not run.is_flume else [None]:
                with suppress(UnsuitableError):
                    yield name, kind.make(Request(run, Options(map=choice, **options)))


def turns_of_lightness(colours):
    rgb = colours(np.linspace(0, 1, 33))[:, :3]
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return np.count_nonzero(np.diff(np.sign(np.diff(linear @ [0.2126, 0.7152, 0.0722]))))


def test_units_and_colours(tmp_path):
    flume = result_of(tmp_path, "a", FLUME + "{type: jonswap, hs: 0.3, tp: 7}", GAUGES, PILE, *LONG)
    basin = result_of(tmp_path, "b", BASIN)
    lifted = write_result(tmp_path / "c.h5", time=[0, 1], gauges=None, uplift=lambda t, x, y: t / 9)
    drawn, others = set(), (basin, lifted, result_of(tmp_path, "d", BEACH))
    for name, page in chain(pages(flume, {"period": 7}), *(pages(path, {}) for path in others)):
        drawn.add(name)
        for axes in (a for panel in page.figure.axes for a in (panel, *panel.child_axes)):
            for axis in (axes.xaxis, axes.yaxis):
                if any(label.get_text() for label in axis.get_ticklabels()):
                    assert re.search(r"\(.+\)$", axis.get_label_text()), name
            for artist in (*axes.images, *axes.collections):
                if artist.colorbar:
                    is_about_zero = artist.norm.vmin == -artist.norm.vmax
                    assert turns_of_lightness(artist.cmap) == is_about_zero, name
    assert drawn == set(KINDS)
