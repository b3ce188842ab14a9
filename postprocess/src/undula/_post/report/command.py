"""The sections of the page, each of which says why if it has nothing to show."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from undula._errors import UnsuitableError
from undula._post.answers.seas import Sea
from undula._post.field_plots import (
    plot_bed,
    plot_harmonics,
    plot_heights,
    plot_profile,
    plot_statistics,
    plot_surface,
    plot_uplift,
)
from undula._post.files import file_for, refuse_unless_drawn
from undula._post.loads import load_figures, load_summary, plot_exceedance, plot_loads
from undula._post.report.answers import answer_sections
from undula._post.report.facts import gauge_table, set_up, some
from undula._post.report.pictures import film, still
from undula._post.report.section import Section, table_of, write_page
from undula._post.request import Request
from undula._post.series_plots import plot_diagnostics, plot_gauges, plot_spectra
from undula._post.shore_figures import (
    Summary,
    discharge_figures,
    discharge_summary,
    flooding_facts,
    flooding_figures,
    runup_figures,
    runup_summary,
)
from undula._post.shore_plots import plot_currents, plot_discharge, plot_flooding, plot_runup
from undula._post.stats import run_figures, solver_facts
from undula._post.words import pretty_units

_MOST_ROWS = 40
_STATES = {
    "failed": "The last states may be unsound.",
    "interrupted": "The run was interrupted before its end.",
    "running": "The run was still going on when this page was made, or had been killed.",
    "checked": "The case has been checked, but not run.",
}


def report(asked: Request, output: str | None) -> None:
    """--limits applies to the map of wave heights alone."""
    run, request = asked.run, asked.without_limits()
    target = file_for(run.path, output, (".html", ".htm"))
    refuse_unless_drawn(target, request.options.overwrite)
    if request.options.gauge:
        run.select_gauges(request.options.gauge)
    sections = [Section("Set-up", set_up(run)).draw(request, plot_bed)]
    cautions = str(run.surface.attrs.get("warnings", "")).splitlines()
    if run.status != "checked":
        if run.holds("uplift"):
            sections[0].draw(request, plot_uplift)
        sections += [_surface(request), _heights(asked), _gauges(request), _spectra(request)]
        sections += [*_shore(request), _health(request)]
        cautions += request.cautions
    has_answers = run.status in ("complete", "interrupted") and run.holds("berths")
    write_page(
        target,
        title=run.title,
        file=run.path.name,
        attrs=run.surface.attrs,
        state=_STATES.get(run.status),
        answers=list(
            answer_sections([Sea({}, request.options, {1: run.path})]) if has_answers else []
        ),
        warnings=cautions,
        sections=sections,
        case_note="With every default filled in. Saved as a YAML file, it repeats the run.",
    )


def _surface(request: Request) -> Section:
    try:
        return Section("Surface", pictures=[film(request)])
    except UnsuitableError as error:
        section = Section("Surface", notes=[f"Not animated: {error}."])
        return section.draw(request, plot_profile if request.run.is_flume else plot_surface)


def _heights(request: Request) -> Section:
    run, choices = request.run, [plot_statistics, plot_heights]
    # The run's own statistics saw every step, but know neither --start nor a regular height.
    if run.has_one_period or request.options.limits_time:
        choices.reverse()
    # A mean over the whole run says little of one passing group, but its envelope does.
    if run.is_flume and {train.type for train in run.case.trains} & {"focused", "solitary"}:
        choices.insert(0, plot_profile)
    section = Section("Wave heights").draw(request, *choices)
    if run.has_one_period:
        with suppress(UnsuitableError):
            section.pictures.append(still(plot_harmonics(request)))
    return section


def _gauges(request: Request) -> Section:
    section = Section("Gauges").draw(request, plot_gauges)
    if not section.pictures:
        return section
    names = request.wet_gauges
    if len(names) > _MOST_ROWS and not request.options.gauge:
        section.notes.append(f"The table has the first {_MOST_ROWS} of {len(names)} gauges.")
        names = names[:_MOST_ROWS]
    if dry := sorted(set(request.gauges["gauge"].values.tolist()) - set(request.wet_gauges)):
        section.notes.append(f"On land or in a structure, so left out: {some(dry)}.")
    try:
        section.tables.append(gauge_table(request, names))
    except UnsuitableError as error:
        section.notes.append(f"No statistics: {error}.")
    return section


def _spectra(request: Request) -> Section:
    section = Section("Spectra").draw(request, plot_spectra)
    if section.pictures and (dry := set(request.wet_gauges) - set(request.submerged_gauges)):
        section.notes.append(f"Dry at times, so left out: {some(sorted(dry))}.")
    if section.pictures and request.run.seas:
        section.notes.append(
            "The target is the linear sea that the case sends in. Shoaling, shelter, reflection "
            "and breaking change it on its way to a gauge, and a short record scatters about it."
        )
    return section


def _shore(request: Request) -> Iterator[Section]:
    """The sections that only a run with a shore, lines of discharge, loads or breakers has."""
    run = request.run
    if run.holds("runup"):
        section = Section("Run-up").draw(request, plot_runup)
        yield _with_table(section, lambda: runup_summary(runup_figures(request)))
    if run.holds("discharge"):
        section = Section("Discharge").draw(request, plot_discharge)
        yield _with_table(section, lambda: discharge_summary(discharge_figures(request)))
    if run.holds("loads"):
        section = Section("Loads").draw(request, plot_loads).draw(request, plot_exceedance)
        yield _with_table(section, lambda: load_summary(load_figures(request)))
    if run.has_land or (run.holds("u_mean") and run.group("statistics")["breaking"].max() > 0):
        yield Section("Mean currents").draw(request, plot_currents)
    if run.has_land:
        section = Section("Flooded ground").draw(request, plot_flooding)
        if section.pictures:
            flood = flooding_figures(request)
            facts = flooding_facts(flood, pretty_units(flood["units"]))
            section.facts = {name.capitalize(): text for name, text in facts.items()}
        yield section


def _with_table(section: Section, summarise: Callable[[], Summary]) -> Section:
    if section.pictures:
        section.tables.append(table_of(summarise()))
    return section


def _health(request: Request) -> Section:
    figures = run_figures(request.run)
    facts = solver_facts(figures, pretty_units) if figures["steps"] else {}
    facts = {name.title(): text[0].upper() + text[1:] for name, text in facts.items()}
    return Section("Energy and solver", facts).draw(request, plot_diagnostics)
