"""`undula-post plot`: which pictures to draw, and where they go."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from undula._errors import InputError, UnsuitableError
from undula._post import bed_plot, flow_plots, sea_plots, series_plots, spectra_plot, surface_plots
from undula._post.files import refuse_inputs, refuse_unless_drawn, replacing, suffix_of_file
from undula._post.messages import note, say
from undula._post.request import Request
from undula._post.style import Page

SUFFIXES = (".png", ".pdf", ".svg", ".jpg", ".jpeg")
_LAYOUT = ("separator", "decimal", "skip_rows")


@dataclass(frozen=True)
class Kind:
    draw: Callable[[Request], Page]
    options: tuple[str, ...]  # besides --start and --end, which all take
    group: str | None = None  # of the result: without it the picture is passed over in silence
    only_by_name: bool = False


KINDS = {
    "surface": Kind(surface_plots.plot_surface, ("time", "mirror")),
    "profile": Kind(surface_plots.plot_profile, ("time", "x", "y")),
    "heights": Kind(surface_plots.plot_heights, ("mirror",)),
    "harmonics": Kind(
        surface_plots.plot_harmonics, ("x", "y", "period", "harmonics", "measurements", *_LAYOUT)
    ),
    "gauges": Kind(series_plots.plot_gauges, ("gauge",)),
    "spectra": Kind(spectra_plot.plot_spectra, ("gauge",)),
    "diagnostics": Kind(series_plots.plot_diagnostics, ()),
    "crests": Kind(sea_plots.plot_crests, ("gauge",)),
    "reflection": Kind(sea_plots.plot_reflection, ("gauge",), only_by_name=True),
    "statistics": Kind(flow_plots.plot_statistics, ("map", "mirror"), "statistics"),
    "kinematics": Kind(flow_plots.plot_kinematics, (), "kinematics"),
    "columns": Kind(flow_plots.plot_columns, ("time",), "columns"),
    "volume": Kind(flow_plots.plot_volume, ("time", "x", "y"), "volume"),
    "uplift": Kind(bed_plot.plot_uplift, ("time", "mirror"), "uplift"),
    "bed": Kind(bed_plot.plot_bed, ("mirror",), only_by_name=True),
}


def plot(request: Request, kinds: list[str] | None, output: str | None) -> None:
    """Draw the kinds named, or all that suit the run, and print their paths."""
    run = request.run
    target = Path(output) if output else run.path.with_name(f"{run.path.stem}_plots")
    inputs = (run.path, request.options.measurements)
    refuse_inputs(target, inputs)
    for name in _LAYOUT:
        if getattr(request.options, name) is not None and not request.options.measurements:
            raise InputError(f"--{name.replace('_', '-')} applies only to --measurements")
    to_file = suffix_of_file(output, SUFFIXES)
    if run.status == "checked" and not kinds:
        kinds = ["bed"]
    if to_file and not kinds:
        kinds = [_main_kind(request)]
    pages = _draw(request, list(dict.fromkeys(kinds or _usual_kinds(request))), named=bool(kinds))
    if to_file and len(pages) > 1:
        raise InputError(f"{target} can hold one picture: name one --kind, or a folder with -o")
    paths = {name: target if to_file else target / f"{name}.png" for name in pages}
    for path in paths.values():
        refuse_inputs(path, inputs)
        refuse_unless_drawn(path, request.options.overwrite)
    for name, path in paths.items():
        with replacing(path) as partial:
            pages[name].figure.savefig(partial)
        say(str(path))


def _usual_kinds(request: Request) -> list[str]:
    names = [name for name, kind in KINDS.items() if not kind.only_by_name]
    held = [n for n in names if (group := KINDS[n].group) is None or request.run.holds(group)]
    # An option that only a missing picture takes must bring out why that is missing.
    wanted = set(_unused(request, held))
    return [name for name in names if name in held or wanted & set(KINDS[name].options)]


def _main_kind(request: Request) -> str:
    """The picture for a file when no kind is named: the first that takes the options given."""
    names = [name for name in KINDS if name != "surface" or not request.run.is_flume]
    return next((name for name in names if not _unused(request, [name])), names[0])


def _unused(request: Request, names: list[str]) -> list[str]:
    return request.options.besides(*(KINDS[name].options for name in names))


def _draw(request: Request, names: list[str], *, named: bool) -> dict[str, Page]:
    if unused := _unused(request, names):
        takers = [name for name, kind in KINDS.items() if unused[0] in kind.options]
        raise InputError(f"--{unused[0]} applies only to --kind {' or '.join(takers)}")
    pages, skipped = {}, {}
    for name in names:
        try:
            pages[name] = KINDS[name].draw(request)
        except UnsuitableError as error:
            skipped[name] = error
    # A picture that was asked for, by name or by an option of its own, may not go missing.
    unused = _unused(request, list(pages))
    for name, reason in skipped.items():
        if named or not pages or set(unused) & set(KINDS[name].options):
            raise InputError(f"cannot draw {name}: {reason}")
    for name, reason in skipped.items():
        note(f"skipped {name}: {reason}")
    return pages
