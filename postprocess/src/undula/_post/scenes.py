"""Views of the surface that can show any snapshot, for stills and animations alike."""

import xarray as xr
from matplotlib.axes import Axes

from undula._post.maps import ColourScale, Map, Plan
from undula._post.request import Request
from undula._post.sections import BedSection, SurfaceSection, draw_envelope, name_zones
from undula._post.style import Page, legend_above

Part = Map | SurfaceSection | BedSection


class Scene:
    def __init__(self, page: Page, parts: tuple[Part, ...], remarks: str) -> None:
        self.page, self._parts = page, parts
        page.caption.set_text(f"Surface elevation{remarks}")
        self._clock = page.add_clock()
        self.moving = [self._clock, *(artist for part in parts for artist in part.moving)]

    def show(self, eta: xr.DataArray, time_format: str = ".6g") -> None:
        for part in self._parts:
            part.show(eta)
        self._clock.set_text(f"t = {float(eta['time']):{time_format}} s")


def _bed(axes: Axes, request: Request) -> BedSection:
    run, options = request.run, request.options
    span = (options.start, options.end) if options.time is None else (options.time, options.time)
    return BedSection(axes, run, request.line, run.depth_range(*span)[1])


def map_scene(request: Request, low: float, high: float) -> Scene:
    """The surface from above; a long basin leaves room for a section beneath."""
    run = request.run
    plan = Plan(run, request.options.mirror)
    reach = max(-low, high) or 1e-3
    scale = ColourScale("elevation (m)", "RdBu_r", -reach, reach)
    is_long = plan.width >= 2.5 * plan.height and plan.mirror not in ("west", "east")
    if not (is_long and request.line.along == "x"):
        view = Map(plan, scale)
        return Scene(view.page, (view,), plan.remarks())
    line = request.line
    view = Map(plan, scale, below=(1.5, 0.65))
    _, middle, bottom = view.page.panels
    view.mark_line(line)
    section = SurfaceSection(middle, run, line, low, high)
    remarks = f" from above and{run.describe_line(line)}{plan.remarks()}"
    return Scene(view.page, (view, section, _bed(bottom, request)), remarks)


def profile_scene(request: Request, low: float, high: float, *, envelope: bool) -> Scene:
    """The surface and the bed from the side, each on its own vertical scale."""
    run, line = request.run, request.line
    page = Page(run, (2.7, 1.0))
    top, bottom = page.panels
    section = SurfaceSection(top, run, line, low, high)
    name_zones(top, run, line)
    if envelope and request.envelope:
        bounds = draw_envelope(top, run, line, request.envelope)
        label = f"highest crest and lowest trough, {request.surface_window}"
        legend_above(top, [(section.curve, "surface"), (bounds, label)])
    return Scene(page, (section, _bed(bottom, request)), run.describe_line(line))
