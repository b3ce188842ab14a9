"""`undula-post stats`: the figures of a run, as plain data and as tables."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

import numpy as np
import xarray as xr

from undula._errors import UnsuitableError
from undula._heights import moments, wave_heights, zero_crossing
from undula._post.loads import load_figures, load_summary
from undula._post.request import Request
from undula._post.run import Run
from undula._post.sea_analyses import CREST_THEORIES, crests_at, separated
from undula._post.shore_figures import (
    discharge_figures,
    discharge_summary,
    flooding_facts,
    flooding_figures,
    runup_figures,
    runup_summary,
)
from undula._post.tables import (
    LIMITS,
    Columns,
    Figures,
    cell,
    list_lines,
    number,
    span,
    table_lines,
    with_limits,
)
from undula._post.words import dry_for, heading, note, printable, say, units
from undula._reflection import reflection_by_frequency
from undula._series import point_batches
from undula._spectra import peak_period

_GAUGE_FIGURES = ("mean", "min", "max", "hm0", "mean_height", "mean_period", "peak_period")

_ROUNDING = 1e-11
"""Waves lower than this share of the depth are rounding errors, and have no period."""

HEADINGS = {
    **{key: f"{key} (m)" for key in ("x", "y", "mean", "min", "max", "crest")},
    "hm0": "Hm0 (m)",
    "mean_height": "Hmean (m)",
    "mean_period": "Tmean (s)",
    "peak_period": "Tpeak (s)",
    "h_third": "H1/3 (m)",
    "h_max": "Hmax (m)",
    "waves": "waves",
    "rayleigh": "Rayleigh",
    "forristall_long": "Forristall long",
    "forristall_short": "short",
}
"""The heading of each figure of a gauge, by its key in JSON."""

_WAVE_FIGURES = ("h_third", "h_max", "mean_period", "crest", *CREST_THEORIES)
_HARMONICS = (("amplitudes", "a{} (m)", "#.4g"), ("phases", "phase{} (deg)", ".1f"))


def stats(request: Request, as_json: bool | None) -> None:
    """Print all the figures. In JSON they are in SI units, with null for what cannot be known."""
    figures: Figures = {"run": run_figures(request.run), "window": None, "harmonics": None}
    figures |= {"gauges": [], "statistics": _map_figures(request.run)}
    figures["reflection"] = _reflection_figures(request) if request.options.reflection else None
    shore = shore_figures(request)
    figures |= shore
    try:
        figures |= gauge_figures(request)
    except UnsuitableError as error:
        # --start and --end have served if they have chosen the times of another series.
        has_series = shore["runup"] or shore["discharge"] or shore["loads"]
        served = {"start", "end"} if has_series else set()
        if set(request.options.given()) - served:
            raise
        note(f"no statistics of gauges: {error}")
    say(json.dumps(figures, indent=2) if as_json else _as_text(request.run, figures))


def shore_figures(request: Request) -> Figures:
    figures: Figures = {}
    for key, part, find in (
        ("runup", "runup", runup_figures),
        ("discharge", "discharge", discharge_figures),
        ("loads", "loads", load_figures),
        ("flooding", "land", flooding_figures),
    ):
        try:
            figures[key] = find(request) if request.run.holds(part) else None
        except UnsuitableError as error:
            figures[key] = None
            note(f"no statistics of {key}: {error}")
    return figures


def run_figures(run: Run) -> Figures:
    attrs, sizes, steps = run.surface.attrs, run.surface.sizes, run.groups.get("diagnostics")
    figures: Figures = {"title": run.title}
    figures |= {key: attrs.get(key) for key in ("status", "failure", "undula_version", "device")}
    figures |= {"nx": sizes["x"], "ny": sizes["y"], "snapshots": sizes["time"], "steps": 0}
    if steps is None or steps.sizes["time"] == 0:
        return figures | dict.fromkeys(("end", "iterations", "max_residual", "energy", "volume"))
    # The first entry is the initial state, not a step.
    iterations = steps["iterations"].values[1:]
    counts = {"mean": iterations.mean(), "max": int(iterations.max())} if iterations.size else None
    return figures | {
        "steps": iterations.size,
        "end": float(steps["time"][-1]),
        "iterations": counts,
        "max_residual": number(steps["residual"].values.max()),
        "energy": _budget(run, steps["energy"], abs(float(steps["energy"][0]))),
        "volume": _budget(run, steps["volume"], _displaced_volume(run)),
    }


def _budget(run: Run, series: xr.DataArray, scale: float) -> Figures:
    """The energy or the volume. Its drift is the largest change, as a share of `scale`."""
    values = series.values.astype(np.float64)
    forcing = run.case.forcing(str(series.name))
    conserved = run.is_closed and not forcing and scale > 0
    return {
        "units": units(series),
        "initial": number(values[0]),
        "final": number(values[-1]),
        "drift": number(np.abs(values - values[0]).max() / scale) if conserved else None,
        "forced_by": forcing,
    }


def _displaced_volume(run: Run) -> float:
    """The integral of |eta| at the start, which unlike the net volume is a fair scale."""
    if run.eta.sizes["time"] == 0:
        return 0.0
    size = abs(run.eta[0].astype(np.float64)).fillna(0)
    for axis in run.axes:
        size = (size * run.cell_widths(axis)).sum(axis)
    return float(size.sum())


def _map_figures(run: Run) -> Figures | None:
    """The range of each map of the statistics, outside the zones."""
    try:
        maps, outside = run.statistics(), run.outside_zones().values
    except UnsuitableError:
        return None
    figures: Figures = {key: float(maps.attrs[key]) for key in ("start", "end")}
    if "incident_hm0" in maps.attrs:
        figures["incident_hm0"] = float(maps.attrs["incident_hm0"])
    for name in run.maps:
        field = maps[name].compute().values
        values = field[outside & np.isfinite(field)].astype(np.float64)
        measures = ("min", "mean", "max")
        figures[name] = {m: float(getattr(values, m)()) if values.size else None for m in measures}
    return figures if any(figures[name]["max"] is not None for name in run.maps) else None


def _reflection_figures(request: Request) -> Figures:
    waves = separated(request)
    bands = reflection_by_frequency(waves).to_dataframe().reset_index().to_dict("records")
    return {
        "start": float(waves["time"][0]),
        "end": float(waves["time"][-1]),
        "direction": waves.attrs["direction"],
        "hm0_incident": 4 * float(waves["incident"].std()),
        "hm0_reflected": 4 * float(waves["reflected"].std()),
        "coefficient": number(waves["coefficient"].item()),
        "unresolved": float(waves["unresolved"]),
        "by_frequency": [{key: number(own) for key, own in band.items()} for band in bands],
    }


def gauge_figures(request: Request) -> Figures:
    window, fit = request.gauge_window, None
    try:
        fit = request.harmonics(window.series, window.interval)
    except UnsuitableError as error:
        if request.options.period or request.options.harmonics:
            raise
        note(f"no harmonics: {error}")
    return {
        "window": {"start": window.start, "end": window.end, "reason": window.reason},
        "harmonics": fit
        and {key: fit.attrs[key] for key in ("period", "period_source", "periods")},
        "gauges": gauge_rows(request, window.series, fit),
    }


def gauge_rows(request: Request, series: xr.DataArray, fit: xr.Dataset | None) -> list[Figures]:
    """The figures of each gauge of a series, with its harmonics if there is a `fit`."""
    rows = []
    for eta in point_batches(series, "gauge"):
        levels = eta if request.run.tide is None else request.gauges.sel(eta.indexes).compute()
        table = wave_heights(eta).assign(
            mean=("gauge", moments(eta)[0]),
            min=levels.min("time", skipna=False),
            max=levels.max("time", skipna=request.run.status != "failed"),
            wet=request.wet_shares.sel(gauge=eta["gauge"]),
            peak_period=("gauge", list(map(peak_period, request.spectra(eta).T))),
        )
        for key in ("mean_height", "mean_period", "peak_period"):
            table[key] = table[key].where(table["hm0"] > _ROUNDING * float(request.run.depth.max()))
        for name in eta["gauge"].values.tolist():
            own = table.sel(gauge=name)
            row = {"name": name} | {k: number(own[k].item()) for k in ("x", "y", *_GAUGE_FIGURES)}
            row["wet"] = own["wet"].item()
            for key in ("amplitude", "phase"):
                row[f"{key}s"] = list(map(number, fit[key].sel(gauge=name).values if fit else []))
            has_waves = row["mean_height"] is not None
            rows.append(row | _wave_figures(request.run, eta.sel(gauge=name), has_waves))
    return rows


def _wave_figures(run: Run, gauge: xr.DataArray, has_waves: bool) -> Figures:
    """A gauge's single waves, and what each theory expects of the highest of so many crests."""
    figures: Figures = {"waves": 0} | dict.fromkeys(("h_third", "h_max", "crest", *CREST_THEORIES))
    if not has_waves:
        return figures
    with suppress(UnsuitableError):
        waves = zero_crossing(gauge)
        figures |= {name: number(waves[name].item()) for name in ("h_third", "h_max")}
        figures |= {"waves": waves.sizes["wave"], "crest": float(waves["crest"].max())}
        highest = crests_at(run, gauge).isel(rank=0)
        figures |= {name: number(highest[name].item()) for name in CREST_THEORIES}
    return figures


def _as_text(run: Run, figures: Figures) -> str:
    sections = [_run_section(figures["run"])]
    if figures["gauges"]:
        sections += _gauge_tables(run, figures)
    if figures["reflection"]:
        sections.append(_reflection_section(figures["reflection"]))
        sections.append(_band_table(figures["reflection"]["by_frequency"]))
    summaries = {"runup": runup_summary, "discharge": discharge_summary, "loads": load_summary}
    for key, summarise in summaries.items():
        if figures[key]:
            title, columns, cautions = summarise(figures[key])
            sections.append([*table_lines(title, columns), *(f"  {text}" for text in cautions)])
    if flood := figures["flooding"]:
        facts = flooding_facts(flood, flood["units"])
        sections.append(list_lines(f"Flooded ground, {span(flood)}", facts))
    if figures["statistics"]:
        sections.append(_map_table(run, figures["statistics"]))
    return "\n\n".join("\n".join(map(printable, lines)) for lines in sections)


def solver_facts(run: Figures, write_units: Callable[[str], str] = str) -> dict[str, str]:
    """Words on the steps, the Laplace solver's work, and the energy and volume."""
    facts = {"steps": f"{run['steps']}, to t = {cell(run['end'], '.6g')} s"}
    if iterations := run["iterations"]:
        facts["iterations"] = f"{iterations['mean']:.1f} a step, at most {iterations['max']}"
        facts["residual"] = f"at most {cell(run['max_residual'], '.2e')}"
    for name, scale in (("energy", "initial energy"), ("volume", "displaced volume")):
        if budget := run[name]:
            initial, final = (cell(budget[key], ".6g") for key in ("initial", "final"))
            facts[name] = f"from {initial} to {final} {write_units(budget['units'])}"
            if budget["forced_by"]:
                facts[name] += f"; forced by {' and '.join(budget['forced_by'])}"
            elif budget["drift"] is not None:
                facts[name] += f"; drift {budget['drift']:.1e} of the {scale}"
    return facts


def _run_section(run: Figures) -> list[str]:
    facts = {
        "status": run["status"] + (f": {run['failure']}" if run["failure"] else ""),
        "program": f"undula {run['undula_version']} on {run['device']}",
        "surface": f"{run['nx']} x {run['ny']} nodes, {run['snapshots']} snapshots",
    }
    return list_lines(run["title"], facts | solver_facts(run))


def dry_remarks(gauges: list[Figures]) -> list[str]:
    """A sentence on each gauge that lacks figures because it falls dry."""
    return [
        f"Gauge '{gauge['name']}' {dry_for(gauge['wet'])}, so it has no heights or periods."
        for gauge in gauges
        if 0 < gauge["wet"] < 1
    ]


def _gauge_tables(run: Run, figures: Figures) -> Iterator[list[str]]:
    gauges, window, fit = figures["gauges"], figures["window"], figures["harmonics"]
    names = {"gauge": [gauge["name"] for gauge in gauges]}

    def columns(keys: Iterable[str], spec: str = "#.4g") -> Columns:
        return {HEADINGS[key]: [cell(gauge[key], spec) for gauge in gauges] for key in keys}

    title = f"Gauges, {span(window)} ({window['reason']})"
    table = names | columns(run.axes, ".12g") | columns(_GAUGE_FIGURES)
    yield table_lines(title, table) + [f"  {text}" for text in dry_remarks(gauges)]
    if fit:
        table = dict(names)
        for key, form, spec in _HARMONICS:
            for n, values in enumerate(zip(*(gauge[key] for gauge in gauges), strict=True), 1):
                table[form.format(n)] = [cell(value, spec) for value in values]
        period = f"T = {fit['period']:.6g} s ({fit['period_source']})"
        yield table_lines(f"Harmonics of {period}, over the last {fit['periods']} periods", table)
    if any(gauge["waves"] for gauge in gauges):
        known = columns(k for k in _WAVE_FIGURES if any(gauge[k] is not None for gauge in gauges))
        table = columns(["waves"], "d") | {h.replace("Tmean", "Tz"): known[h] for h in known}
        yield table_lines("Waves between up-crossings, and the highest crest", names | table)


def _map_table(run: Run, maps: Figures) -> list[str]:
    table = {"map": [heading(name, units(run.groups["statistics"][name])) for name in run.maps]}
    for word, key in (("least", "min"), ("mean", "mean"), ("greatest", "max")):
        table[word] = [cell(maps[name][key]) for name in run.maps]
    made = maps.get("incident_hm0")
    incident = f", in which the incident Hm0 was {made:.4g} m" if made else ""
    return table_lines(f"Statistics outside the zones, {span(maps)}{incident}", table)


def _reflection_section(waves: Figures) -> list[str]:
    facts = {
        "incident": f"Hm0 = {cell(waves['hm0_incident'])} m, towards {waves['direction']:g} deg",
        "reflected": f"Hm0 = {cell(waves['hm0_reflected'])} m",
        "coefficient": cell(waves["coefficient"], ".3f"),
        "unresolved": f"{waves['unresolved']:.1%} of the variance",
    }
    return list_lines(f"Reflection, {span(waves)}", facts)


def _band_table(bands: list[Figures]) -> list[str]:
    ends = ("coefficient", "coefficient_low", "coefficient_high")
    table = {
        "frequency (Hz)": [cell(band["frequency"]) for band in bands],
        "period (s)": [cell(1 / band["frequency"]) for band in bands],
        "coefficient": [with_limits(np.array([band[e] for e in ends], float)) for band in bands],
        "share of the sea (%)": [cell(100 * band["share"], ".1f") for band in bands],
    }
    return table_lines(f"Reflection by frequency, with {LIMITS}", table)
