"""What the user asked for, and the choices made where they did not say."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import xarray as xr

from undula._errors import UnsuitableError
from undula._harmonics import harmonics, resolved_harmonics
from undula._heights import envelope, wave_heights
from undula._post.messages import note, warn
from undula._post.run import Line, Run, in_water
from undula._post.window import Window, between, choose_window, fundamental_period, require_resolved
from undula._spectra import spectrum

_DEFAULT_HARMONICS = 3
_SEGMENT_PERIODS = 32


@dataclass(frozen=True)
class Options:
    """Named as on the command line; None where an option was left out."""

    time: float | None = None
    start: float | None = None
    end: float | None = None
    x: float | None = None
    y: float | None = None
    mirror: str | None = None
    gauge: list[str] | None = None
    period: float | None = None
    harmonics: int | None = None
    measurements: Path | None = None
    separator: str | None = None
    decimal: str | None = None
    skip_rows: int | None = None
    map: str | None = None
    reflection: bool | None = None
    records: int | None = None
    overwrite: bool | None = None

    def besides(self, *taken: tuple[str, ...]) -> list[str]:
        """Those given that are not among these. All take --start, --end and --overwrite."""
        used = {"start", "end", "overwrite"}.union(*taken)
        return [name for name, value in vars(self).items() if not (value is None or name in used)]


class Request:
    """Each choice is made once, so that all the pictures of one command agree."""

    def __init__(self, run: Run, options: Options, *, announce: bool = True) -> None:
        self.run = run
        self.options = options
        self._announce = announce
        self._said: set[str] = set()
        self.cautions: list[str] = []

    def narrowed(self, options: Options) -> "Request":
        """One with other options, which does not repeat what this one has said."""
        other = Request(self.run, options, announce=self._announce)
        other._said, other.cautions = self._said, self.cautions
        return other

    def note_once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            note(message)

    @cached_property
    def surface_window(self) -> Window:
        return self._window(self.run.eta, "output.surface.every")

    @cached_property
    def gauge_window(self) -> Window:
        return self._window(self.run.select_gauges(self.options.gauge), "output.gauges.every")

    @cached_property
    def wet_gauges(self) -> list[str]:
        """The names of those asked for that have values."""
        eta = in_water(self.run.select_gauges(self.options.gauge), "gauge")
        return [str(name) for name in eta["gauge"].values]

    def _window(self, series: xr.DataArray, key: str) -> Window:
        window = choose_window(self.run, series, self.options.start, self.options.end)
        require_resolved(self.run, window, key)
        message = f"analysing {window} ({window.reason})"
        if message not in self._said:
            self._said.add(message)
            if not window.settled:
                warn(message)
                self.cautions.append(
                    f"Series and snapshots are analysed over {window}: {window.reason}."
                )
            elif self._announce:
                note(message)
        return window

    @cached_property
    def envelope(self) -> tuple[xr.DataArray, xr.DataArray] | None:
        """Troughs and crests over the window, if the snapshots can give them."""
        try:
            return envelope(self.surface_window.series)
        except UnsuitableError:
            return None

    @cached_property
    def heights(self) -> xr.Dataset:
        """Maps of `undula.wave_heights`, over the window."""
        return wave_heights(self.surface_window.series)

    def snapshot(self) -> xr.DataArray:
        run, time = self.run, self.options.time
        if time is None and self.options.end is not None:
            time = float(between(run.eta, None, self.options.end)["time"][-1])
        return run.eta[run.snapshot_index(time)].load()

    def uplift(self) -> xr.DataArray:
        """At the time of the `snapshot`."""
        if self.run.uplift is None:
            raise UnsuitableError("the case has no bathymetry.uplift")
        return self.run.uplift.sel(time=self.snapshot()["time"]).load()

    @cached_property
    def line(self) -> Line:
        if self.options.y is not None:
            return self.run.line_at("y", self.options.y)
        if self.options.x is not None:
            return self.run.line_at("x", self.options.x)
        if self.envelope is None:
            return self.run.telling_line(abs(self.run.eta[self.run.snapshot_index(None)]))
        low, high = self.envelope
        return self.run.telling_line(high - low)

    def harmonics(self, series: xr.DataArray, interval: float) -> xr.Dataset:
        """The harmonics asked for; by default three, or as many as the sampling resolves."""
        period, source = fundamental_period(self.run, series, self.options.period)
        resolved = max(1, resolved_harmonics(period, interval))
        count = self.options.harmonics or min(_DEFAULT_HARMONICS, resolved)
        return harmonics(series, period, count=count).assign_attrs(period_source=source)

    def spectra(self, series: xr.DataArray) -> xr.DataArray:
        """A long record is averaged over segments; a short one needs all its resolution."""
        segment = _SEGMENT_PERIODS * max(self.run.nominal_periods, default=0)
        duration = float(series["time"][-1] - series["time"][0])
        # Without its last sample, a window of whole periods has each harmonic on a frequency.
        series = series.isel(time=slice(-1))
        return spectrum(series, segment=segment if 0 < 2 * segment < duration else None)
