"""The figures of `undula-post stats`, laid out for reading."""

from undula._post.messages import printable
from undula._post.stats import Figures, budget_remark

_GAUGE_COLUMNS = {
    "x": ("x", "m"),
    "y": ("y", "m"),
    "mean": ("mean", "m"),
    "min": ("min", "m"),
    "max": ("max", "m"),
    "hm0": ("Hm0", "m"),
    "mean_height": ("Hmean", "m"),
    "mean_period": ("Tmean", "s"),
    "peak_period": ("Tpeak", "s"),
}
_WAVE_COLUMNS = {
    "h_third": "H1/3 (m)",
    "h_max": "Hmax (m)",
    "mean_period": "Tz (s)",
    "crest": "crest (m)",
    "rayleigh": "Rayleigh",
    "forristall_long": "Forristall long",
    "forristall_short": "short",
}


def format_figures(figures: Figures) -> str:
    sections = [_run_section(figures["run"])]
    if figures["gauges"]:
        sections.append(_gauge_section(figures))
    if figures["harmonics"]:
        sections.append(_harmonic_section(figures))
    if any(gauge["waves"] for gauge in figures["gauges"]):
        sections.append(_wave_section(figures["gauges"]))
    if figures["reflection"]:
        sections.append(_reflection_section(figures["reflection"]))
    if figures["statistics"]:
        sections.append(_map_section(figures["statistics"]))
    return "\n\n".join("\n".join(map(printable, lines)) for lines in sections)


def _cell(value: float | None, spec: str = "#.4g") -> str:
    if value is None:
        return "-"
    text = format(value, spec)
    return text.lstrip("-") if float(text) == 0 else text


def _run_section(run: Figures) -> list[str]:
    rows = {
        "status": run["status"] + (f": {run['failure']}" if run["failure"] else ""),
        "program": f"undula {run['undula_version']} on {run['device']}",
        "surface": f"{run['nx']} x {run['ny']} nodes, {run['snapshots']} snapshots",
        "steps": f"{run['steps']}, to t = {_cell(run['end'], '.6g')} s",
    }
    if iterations := run["iterations"]:
        rows["iterations"] = f"{iterations['mean']:.1f} a step, at most {iterations['max']}"
        rows["residual"] = f"at most {_cell(run['max_residual'], '.2e')}"
    for name, scale in (("energy", "initial energy"), ("volume", "displaced volume")):
        if budget := run[name]:
            initial, final = (_cell(budget[key], ".6g") for key in ("initial", "final"))
            rows[name] = (
                f"from {initial} to {final} {budget['units']}{budget_remark(budget, scale)}"
            )
    return [run["title"], *(f"  {name:<12}{text}" for name, text in rows.items())]


def _gauge_section(figures: Figures) -> list[str]:
    window = figures["window"]
    keys = [key for key in _GAUGE_COLUMNS if key != "y" or figures["run"]["ny"] > 1]
    rows = [["gauge", *("{} ({})".format(*_GAUGE_COLUMNS[key]) for key in keys)]]
    for gauge in figures["gauges"]:
        cells = (_cell(gauge[key], ".12g" if key in ("x", "y") else "#.4g") for key in keys)
        rows.append([gauge["name"], *cells])
    heading = f"Gauges, t = {window['start']:.6g} to {window['end']:.6g} s ({window['reason']})"
    return [heading, *_align(rows)]


def _harmonic_section(figures: Figures) -> list[str]:
    fit, gauges = figures["harmonics"], figures["gauges"]
    orders = range(1, len(gauges[0]["amplitudes"]) + 1)
    rows = [["gauge", *(f"a{n} (m)" for n in orders), *(f"phase{n} (deg)" for n in orders)]]
    for gauge in gauges:
        phases = (_cell(phase, ".1f") for phase in gauge["phases"])
        rows.append([gauge["name"], *map(_cell, gauge["amplitudes"]), *phases])
    period = f"T = {fit['period']:.6g} s ({fit['period_source']})"
    return [f"Harmonics of {period}, over the last {fit['periods']} periods", *_align(rows)]


def _wave_section(gauges: list[Figures]) -> list[str]:
    keys = [key for key in _WAVE_COLUMNS if any(gauge[key] is not None for gauge in gauges)]
    rows = [["gauge", "waves", *(_WAVE_COLUMNS[key] for key in keys)]]
    rows += [[g["name"], str(g["waves"]), *(_cell(g[key]) for key in keys)] for g in gauges]
    return ["Waves between up-crossings, and the highest crest", *_align(rows)]


def _reflection_section(waves: Figures) -> list[str]:
    rows = {
        "incident": f"Hm0 = {_cell(waves['hm0_incident'])} m, towards {waves['direction']:g} deg",
        "reflected": f"Hm0 = {_cell(waves['hm0_reflected'])} m",
        "coefficient": _cell(waves["coefficient"], ".3f"),
        "unresolved": f"{waves['unresolved']:.1%} of the variance",
    }
    heading = f"Reflection, t = {waves['start']:.6g} to {waves['end']:.6g} s"
    return [heading, *(f"  {name:<12}{text}" for name, text in rows.items())]


def _map_section(maps: Figures) -> list[str]:
    rows = [["map", "least", "mean", "greatest"]]
    units = {"tm02": " (s)", "skewness": "", "breaking": ""}
    for name, figures in maps.items():
        if isinstance(figures, dict):
            rows.append([name + units.get(name, " (m)"), *map(_cell, figures.values())])
    heading = f"Statistics outside the zones, t = {maps['start']:.6g} to {maps['end']:.6g} s"
    return [heading, *_align(rows)]


def _align(rows: list[list[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join(["", name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    ]
