"""`undula-post plot`: which pictures to draw, and where they go."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from undula._errors import InputError
from undula._post import field_plots, flow_plots, loads, series_plots, shaded, shore_plots
from undula._post.files import (
    PICTURES,
    refuse_inputs,
    refuse_unless_drawn,
    replacing,
    suffix_of_file,
)
from undula._post.products import Product, first_taker, make_products
from undula._post.request import Request
from undula._post.run import Run
from undula._post.style import Page
from undula._post.words import note, say

_LAYOUT = ("separator", "decimal", "skip_rows")
_MAP, _LINE = ("mirror", "limits", "extent"), ("x", "y", "limits", "extent")
_HEIGHTS = ("heights", "statistics")
_HARMONICS = (*_LINE, "period", "harmonics", "measurements", *_LAYOUT)

KINDS = {
    "surface": Product(field_plots.plot_surface, ("time", *_MAP)),
    "profile": Product(field_plots.plot_profile, ("time", *_LINE)),
    "heights": Product(field_plots.plot_heights, _MAP),
    "harmonics": Product(field_plots.plot_harmonics, _HARMONICS),
    "gauges": Product(series_plots.plot_gauges, ("gauge",)),
    "spectra": Product(series_plots.plot_spectra, ("gauge",)),
    "diagnostics": Product(series_plots.plot_diagnostics),
    "crests": Product(series_plots.plot_crests, ("gauge",)),
    "reflection": Product(series_plots.plot_reflection, ("gauge",), is_usual=False),
    "reflection_by_frequency": Product(
        series_plots.plot_reflection_by_frequency, ("gauge",), is_usual=False
    ),
    "statistics": Product(field_plots.plot_statistics, ("map", *_MAP), "statistics"),
    "runup": Product(shore_plots.plot_runup, (), "runup"),
    "discharge": Product(shore_plots.plot_discharge, (), "discharge"),
    "loads": Product(loads.plot_loads, (), "loads"),
    "exceedance": Product(loads.plot_exceedance, (), "loads"),
    "currents": Product(shore_plots.plot_currents, _MAP, "u_mean"),
    "flooding": Product(shore_plots.plot_flooding, _MAP, "land"),
    "kinematics": Product(flow_plots.plot_kinematics, (), "kinematics"),
    "columns": Product(flow_plots.plot_columns, ("time",), "columns"),
    "volume": Product(flow_plots.plot_volume, ("time", *_LINE), "volume"),
    "uplift": Product(field_plots.plot_uplift, ("time", *_MAP), "uplift"),
    "shaded": Product(shaded.plot_shaded, ("time", "mirror", "extent"), is_usual=False),
    "bed": Product(field_plots.plot_bed, _MAP, is_usual=False),
}


def kinds_for(run: Run) -> dict[str, Product[Page]]:
    """The pictures of `KINDS`, and one for each field of the result that they do not show."""
    kinds = dict(KINDS)
    for name in (name for name in run.fields if name not in ("eta", "depth")):
        draw = partial(field_plots.plot_field, name=name)
        kinds.setdefault(name, Product(draw, ("time", *_MAP), is_usual=name != "phi"))
    return kinds


def _unlimited(request: Request, kind: Product[Page]) -> Product[Page]:
    """A kind that leaves --limits to the others: no two numbers suit every quantity."""
    options = tuple(name for name in kind.options if name != "limits")
    return replace(kind, make=lambda _: kind.make(request), options=options)


def plot(request: Request, named: list[str], output: str | None) -> None:
    """Draw the kinds named, or all that suit the run, and print their paths."""
    run, options, kinds = request.run, request.options, kinds_for(request.run)
    for name in (name for name in named if name not in kinds):
        raise InputError(f"--kind {name} is an invalid choice: choose from {', '.join(kinds)}")
    target = Path(output) if output else run.path.with_name(f"{run.path.stem}_plots")
    refuse_inputs(target, run.path, options.measurements)
    for name in (name for name in _LAYOUT if name in options.given() and not options.measurements):
        raise InputError(f"--{name.replace('_', '-')} applies only to --measurements")
    to_file = suffix_of_file(output, PICTURES)
    if run.status == "checked" and not named:
        named = ["bed"]
    if to_file and not named:
        suited = {name: one for name, one in kinds.items() if name != "surface" or not run.is_flume}
        named = [first_taker(request, suited)]
    if to_file and len(named) > 1:
        raise InputError(f"{target} can hold one picture: name one --kind, or a folder with -o")
    if options.limits and not named:
        note(f"--limits is for {' and '.join(_HEIGHTS)}: name any other picture with --kind")
        free = request.without_limits()
        kinds |= {
            name: _unlimited(free, one) for name, one in kinds.items() if name not in _HEIGHTS
        }
    pages = make_products(request, kinds, named, "draw", "--kind")
    paths = {name: target if to_file else target / f"{name}.png" for name in pages}
    for path in paths.values():
        refuse_inputs(path, run.path, options.measurements)
        refuse_unless_drawn(path, options.overwrite)
    for name, path in paths.items():
        with replacing(path) as unfinished:
            pages[name].figure.savefig(unfinished)
        say(str(path))
