"""Pictures of the bed: that of a case before it is run, and its uplift."""

import numpy as np

from undula._post.maps import ColourScale, Map, Plan
from undula._post.request import Request
from undula._post.run import Line, Run
from undula._post.sections import curve_along, draw_bed, name_zones, span_line, value_range
from undula._post.style import EARTH, INK, Page, legend_above, shorten

_MOST_NAMED_GAUGES = 12


def plot_bed(request: Request) -> Page:
    run = request.run
    if run.is_flume:
        return _bed_of_flume(run)
    plan = Plan(run, request.options.mirror)
    view = Map(plan, ColourScale("depth (m)", "GnBu", 0, 1.15 * value_range(run.depth)[1]))
    view.show(run.depth)
    without = "" if run.uplift is None else ", without the uplift"
    view.page.caption.set_text(f"Still-water depth{without}{plan.remarks()}")
    return view.page


def plot_uplift(request: Request) -> Page:
    """On a scale of its own, since it may be far too small to see beside the depth."""
    run, uplift = request.run, request.uplift()
    time = float(uplift["time"])
    caption = f"Uplift of the bed at t = {time:.6g} s"
    if run.is_flume:
        page, line = Page(run, (2.4, 1.0)), Line("x", 0, float(run.surface["y"][0]))
        top, bottom = page.panels
        top.plot(*curve_along(run, line, uplift), color=EARTH)
        top.set_ylabel("uplift (m)")
        span_line(top, run, line)
        draw_bed(bottom, run, line, time)
        page.caption.set_text(caption)
        return page
    plan, reach = Plan(run, request.options.mirror), value_range(abs(uplift))[1] or 1e-3
    view = Map(plan, ColourScale("uplift (m)", "RdBu_r", -reach, reach))
    view.show(uplift)
    view.page.caption.set_text(caption + plan.remarks())
    return view.page


def _bed_of_flume(run: Run) -> Page:
    page = Page(run, (3.0,))
    (axes,) = page.panels
    line = Line("x", 0, float(run.surface["y"][0]))
    draw_bed(axes, run, line)
    axes.set_ylim(top=-0.3 * axes.get_ylim()[0])
    axes.locator_params(axis="y", nbins=6)
    name_zones(axes, run, line)
    page.caption.set_text("The bed")
    if run.gauges is not None:
        x = run.gauges["x"].values
        (dots,) = axes.plot(x, np.zeros_like(x), "o", markersize=5, color=INK, clip_on=False)
        legend_above(axes, [(dots, "gauge")])
        names = run.gauges["gauge"].values.tolist() if x.size <= _MOST_NAMED_GAUGES else []
        for name, place in zip(names, x, strict=False):
            label = shorten(str(name), 20)
            axes.annotate(label, (place, 0), (0, 6), "data", "offset points", ha="center", size=9)
    return page
