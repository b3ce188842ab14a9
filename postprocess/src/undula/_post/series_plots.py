"""Pictures drawn from the gauges and the diagnostics."""

import numpy as np
import scipy
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from undula._errors import UnsuitableError
from undula._post import target
from undula._post.request import Request
from undula._post.run import Run, variables_along
from undula._post.sea_analyses import crests_at, separated, suited_theories
from undula._post.style import (
    GREY,
    INK,
    SEA,
    SERIES,
    Page,
    finite,
    legend_above,
    legend_beside,
    log_scale,
    value_range,
    write_in_corner,
)
from undula._post.tables import LIMITS
from undula._post.words import dry_for, label_of, note, pretty_units, shorten, units
from undula._reflection import reflection_by_frequency
from undula._series import Floats, read_block, times

_MOST_CREST_PANELS = 4
THEORIES = {
    "rayleigh": ("Rayleigh", INK, ":"),
    "forristall_long": ("Forristall, long-crested", SERIES[1], "-"),
    "forristall_short": ("Forristall, short-crested", SERIES[2], "--"),
}
_BANDS_TO_THE_PEAK = 16


def _few_gauges(request: Request, eta: xr.DataArray, names: list[str]) -> tuple[xr.DataArray, str]:
    """As many gauges as a picture can hold, and a remark if that is not all."""
    most = len(SERIES)
    if len(names) <= most or request.options.gauge:
        return eta.sel(gauge=names), ""
    note(f"drawing the first {most} of {len(names)} gauges; --gauge chooses others")
    return eta.sel(gauge=names[:most]), f"; the first {most} of {len(names)} gauges"


def _submerged(request: Request) -> list[str]:
    if not request.submerged_gauges:
        raise UnsuitableError(f"no gauge stays under water, {request.gauge_window}")
    return request.submerged_gauges


def plot_gauges(request: Request) -> Page:
    run, eta = request.run, request.within(request.gauges)
    if eta.sizes["time"] < 2:
        raise UnsuitableError("the gauges have only one sample")
    eta, remark = _few_gauges(request, eta, request.wet_gauges)
    remark += "; x and y along the turned grid" if run.case.rotation else ""
    eta, count = eta.compute(), eta.sizes["gauge"]
    heights = [max(1.15, 3.6 / count)] * count
    page = Page(run, f"Surface elevation at the gauges{remark}", heights, "time (s)")
    low, high = value_range(eta)
    span = high - low or 1e-3
    for axes, gauge in zip(page.panels, eta.T, strict=True):
        axes.plot(eta["time"], finite(gauge.values), color=SEA, linewidth=1.1)
        axes.set(ylim=(low - 0.06 * span, high + 0.22 * span), ylabel="elevation (m)")
        place = ", ".join(f"{a} = {round(float(gauge[a]), 4) + 0.0:.10g} m" for a in run.axes)
        label = f"{shorten(gauge['gauge'].item(), 60)}  ({place})"
        if run.has_land and (wet := float(gauge.notnull().mean())) < 1:
            label += f" {dry_for(wet)}"
        write_in_corner(axes, 0.008, 0.98, label, va="top")
    return page


def plot_crests(request: Request) -> Page:
    tables = _crest_tables(request)
    caption = f"The probability that a crest is exceeded, {request.gauge_window}"
    heights = [max(1.9, 4.2 / len(tables))] * len(tables)
    page = Page(request.run, caption, heights, "crest / Hm0 (–)", width=7.8)
    for axes, (name, table) in zip(page.panels, tables.items(), strict=True):
        hm0, probability = table.attrs["hm0"], table["probability"]
        axes.plot(table["crest"] / hm0, probability, ".", color=SEA, ms=4, label="simulated")
        for theory in suited_theories(request.run, table):
            label, colour, style = THEORIES[theory]
            axes.plot(table[theory] / hm0, probability, style, color=colour, label=label)
        log_scale(axes)
        floor = 10 ** np.floor(np.log10(float(probability[0])))
        axes.set(ylim=(floor, 1), ylabel="exceedance (–)", xmargin=0.02)
        label = f"{shorten(name, 40)}: {probability.size} waves, Hm0 = {hm0:.3g} m"
        if reason := table["forristall_long"].attrs.get("reason"):
            label += (
                f"\nNo {'Forristall' if table['rayleigh'].notnull().any() else 'theory'}: {reason}"
            )
        write_in_corner(axes, 0.01, 0.04, label)
    axes.set_xlim(0, None)
    key = {str(line.get_label()): line for axes in page.panels for line in axes.lines}
    legend_above(page.panels[0], [(line, label) for label, line in key.items()])
    return page


def _crest_tables(request: Request) -> dict[str, xr.Dataset]:
    """The distribution of crests at each gauge that gets a panel."""
    eta, tables, reasons = request.gauge_window.series, dict[str, xr.Dataset](), {}
    for name in _submerged(request):
        if len(tables) == _MOST_CREST_PANELS and not request.options.gauge:
            note(f"drawing the crests at the first {len(tables)} gauges; --gauge chooses others")
            break
        try:
            tables[name] = crests_at(request.run, eta.sel(gauge=name))
        except UnsuitableError as error:
            reasons[name] = error
    if not tables:
        raise next(iter(reasons.values()))
    for name, reason in reasons.items():
        note(f"no crests at gauge '{name}': {reason}")
    return tables


def plot_reflection(request: Request) -> Page:
    waves = separated(request)
    caption = (
        f"Waves separated at gauge {shorten(waves.attrs['gauge'], 30)}; the reflection "
        f"coefficient is {float(waves['coefficient']):.3f}"
    )
    page = Page(request.run, caption, (1.8, 1.8), "time (s)")
    reach = 1.1 * value_range(abs(waves["incident"]), abs(waves["reflected"]))[1]
    for axes, name, colour in zip(page.panels, ("incident", "reflected"), SERIES, strict=False):
        axes.plot(waves["time"], waves[name], color=colour, linewidth=1.1)
        axes.set(ylabel=label_of(waves[name]), ylim=(-reach, reach))
    return page


def plot_reflection_by_frequency(request: Request) -> Page:
    bands = reflection_by_frequency(separated(request))
    caption = f"The reflection coefficient in each band, with {LIMITS}"
    page = Page(request.run, caption, (3.0, 1.2), "frequency (Hz)")
    value, frequency = bands["coefficient"], bands["frequency"]
    reach = value - bands["coefficient_low"], bands["coefficient_high"] - value
    page.panels[0].errorbar(frequency, value, reach, fmt="o-", color=SEA, ms=5)
    page.panels[0].set(ylabel="reflection (–)", ylim=(0, None), xmargin=0.05)
    page.panels[1].plot(frequency, 100 * bands["share"], "o-", color=GREY, ms=4)
    page.panels[1].set(ylabel="share of\nthe sea (%)", ylim=(0, None), xmargin=0.05)
    return page


def plot_diagnostics(request: Request) -> Page:
    run, steps = request.run, request.run.groups.get("diagnostics")
    if steps is None or steps.sizes["time"] < 2:
        raise UnsuitableError("the run has not taken a step")
    names = dict.fromkeys(["energy", "volume", *variables_along(steps, "time")])
    page = Page(run, _conservation_caption(run, steps["energy"]), [1.25] * len(names), "time (s)")
    panels = dict(zip(names, page.panels, strict=True))
    for name, axes in panels.items():
        series = request.within(steps[name])
        values, label = finite(series.values), label_of(series)
        # In a closed basin the change is far too small to see beside the value.
        if name in ("energy", "volume") and run.is_closed:
            values, label = values - float(steps[name][0]), label.replace(" ", "\nchange ", 1)
        axes.plot(series["time"], values, color=SEA, linewidth=1.0)
        axes.set_ylabel(label)
    iterations, residual = panels["iterations"], panels["residual"]
    iterations.set(ylabel="iterations\n(a step)", ylim=(0, 1.15 * iterations.dataLim.y1 + 1))
    iterations.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    residual.set_ylabel("residual\n(relative)")
    values = np.asarray(residual.lines[0].get_ydata())
    if (decades := np.log10(values[values > 0])).size:
        log_scale(residual)
        residual.set_ylim(10 ** np.floor(decades.min() - 0.01), 10 ** np.ceil(decades.max() + 0.01))
    return page


def _conservation_caption(run: Run, energy: xr.DataArray) -> str:
    if causes := " and ".join(run.case.forcing("energy")):
        zones = ", and by zones" if run.zones else ""
        return f"Energy, volume and the Laplace solver; forced by {causes}{zones}"
    remark = f"the energy starts at {float(energy[0]):.6g} {pretty_units(units(energy))}"
    if run.zones:
        remark = "zones add and remove energy and water"
    elif not run.is_closed:
        remark = f"walls absorb, and {remark}"
    return f"Conservation and the Laplace solver; {remark}"


def plot_spectra(request: Request) -> Page:
    run, window = request.run, request.gauge_window
    eta, remark = _few_gauges(request, window.series, _submerged(request))
    if run.seas:
        frequency, density, wanted = spectra_of_sea(run, eta, window.interval)
        remark = f", in bands of {frequency[1] - frequency[0]:.2g} Hz{remark}"
    else:
        # The window spreads what is left of the mean over the first two frequencies.
        spectra = request.spectra(eta).isel(frequency=slice(2, None))
        frequency, density, wanted = spectra["frequency"].values, spectra.values, None
    if not np.nanmax(density, initial=0) > 0:
        raise UnsuitableError(f"the gauges show no waves, {window}")
    caption = f"Spectra at the gauges, {window}{remark}"
    heights = (2.8, 2.0) if run.seas else (4.0,)
    page = Page(run, caption, heights, "frequency (Hz)", width=8.2, right=2.2)
    names = [shorten(str(name), 24) for name in eta["gauge"].values]
    for axes in page.panels:
        key = _draw_target(axes, run, frequency, wanted)
        key += zip(axes.plot(frequency, density), names, strict=True)
        axes.set_ylabel("variance density (m²/Hz)")
    legend_beside(page.panels[0], key)
    drawn = density if wanted is None else np.column_stack([density, wanted])
    peak = float(np.nanmax(drawn))
    floor = peak / (1e4 if run.seas else 1e7)
    highest = frequency[(drawn > 10 * floor).any(axis=1)].max()
    page.panels[0].set_ylim(0, 1.08 * peak)
    log_scale(page.panels[-1])
    page.panels[-1].set(xlim=(0, min(1.25 * highest, frequency[-1])), ylim=(floor, 3 * peak))
    return page


def spectra_of_sea(run: Run, eta: xr.DataArray, interval: float) -> tuple[Floats, Floats, Floats]:
    """Frequencies in Hz, and densities in m²/Hz: by frequency and gauge, and of the target."""
    time = times(eta)
    bins = max(1, round(time.size * interval / max(run.nominal_periods) / _BANDS_TO_THE_PEAK))
    frequency, density = _in_bands(read_block(eta, slice(None)), interval, bins)
    # A group or a record has no spectrum but that of a stretch of time, as a gauge has.
    lasting, passing = np.zeros(frequency.size), np.zeros(time.size)
    for index, sea in run.seas.items():
        if run.case.trains[index].is_transient:
            passing += target.elevation(sea, time)
        else:
            lasting += target.density(sea, frequency)
    return frequency, density, lasting + _in_bands(passing, interval, bins)[1]


def _in_bands(values: Floats, interval: float, bins: int) -> tuple[Floats, Floats]:
    """A periodogram, tapered only at its very ends so that a group counts whenever it comes."""
    frequency, density = scipy.signal.periodogram(values, 1 / interval, ("tukey", 0.04), axis=0)
    count = (frequency.size - 1) // bins
    if count < 2:
        raise UnsuitableError("the record is too short for a spectrum")

    def averaged(rows: Floats) -> Floats:
        return np.asarray(rows[1 : 1 + count * bins].reshape(count, bins, *rows.shape[1:]).mean(1))

    return averaged(frequency), averaged(density)


def _draw_target(
    axes: Axes, run: Run, frequency: Floats, wanted: Floats | None
) -> list[tuple[Artist, str]]:
    key: dict[str, Artist] = {}
    if wanted is not None:
        axes.fill_between(frequency, wanted, color=GREY, alpha=0.15, linewidth=0)
        (key["target"],) = axes.plot(frequency, wanted, color=INK, dashes=(4, 2), zorder=3)
    for train in run.case.trains:
        if train.is_regular and (period := train.nominal_period):
            label = "target frequency" if train.period else "linear frequency"
            key[label] = axes.axvline(1 / period, color=INK, linewidth=0.9, dashes=(1, 2))
    return [(artist, label) for label, artist in key.items()]
