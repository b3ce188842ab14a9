"""Wave heights at berths, against the sea that was made."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy

from undula._confidence import of_means, parts_of_a_record
from undula._errors import InputError, UnsuitableError
from undula._post.answers import agitation_plots
from undula._post.answers.answer import Answer, Cautions, Row, key_columns
from undula._post.answers.records import Places, incident_records, places_of
from undula._post.answers.seas import Sea
from undula._post.request import Request
from undula._post.run import Run
from undula._post.shore_figures import Summary
from undula._post.tables import LIMITS, cell, number, with_limits
from undula._post.window import Window, choose_window
from undula._series import Floats, times

_MEANINGS = {
    "hm0": ("Hm0, averaged over the berth", "m"),
    "disturbance": ("that Hm0 over the incident one", "1"),
    "hm0_short": ("Hm0 of the short waves", "m"),
    "hm0_long": ("Hm0 of the long waves", "m"),
    "disturbance_short": ("Hm0 of the short waves over the incident one", "1"),
    "disturbance_long": ("Hm0 of the long waves over the incident one", "1"),
    "hm0_greatest": ("Hm0 at the berth's roughest point", "m"),
    "incident_hm0": ("Hm0 of the sea that was made", "m"),
    "split": ("period that parts short waves from long", "s"),
    "duration": ("length of the records, summed over the seeds", "s"),
}
_SHOWN = {
    "hm0": "Hm0 (m)",
    "disturbance": "Kd",
    "hm0_short": "short (m)",
    "hm0_long": "long (m)",
}
_AMPLE_PERIODS = 100
_TAPERED_PERIODS = 4


@dataclass(frozen=True)
class _Batches:
    """The variances in m² of one run: by batch, band (long, short) and point; and by batch."""

    places: Places
    local: Floats
    incident: Floats
    split: float
    window: Window


def agitation(seas: list[Sea]) -> Answer:
    rows, cautions = [], Cautions(seas)
    for sea in seas:
        runs = [_batches(request, len(sea.paths)) for request in sea.requests()]
        own, doubts = _rows(runs)
        rows += [sea.keys | row for row in own]
        cautions.add(sea, doubts)
    noun = runs[0].places.noun
    columns = key_columns(seas, rows) | {noun: [row["berth"] for row in rows]}
    columns |= {text: [with_limits(row[key]) for row in rows] for key, text in _SHOWN.items()}
    columns["roughest (m)"] = [cell(number(row["hm0_greatest"][0]), "#.3g") for row in rows]
    columns["incident (m)"] = [f"{row['incident_hm0']:#.3g}" for row in rows]
    columns["long from (s)"] = [f"{row['split']:.3g}" for row in rows]
    title = f"Wave heights and the disturbance coefficient Kd at each {noun}, with {LIMITS}"
    answer = Answer("agitation", rows, _MEANINGS, [Summary(title, columns, cautions.sentences())])
    answer.pictures = agitation_plots.pictures(seas, rows)
    return answer


def _batches(request: Request, seeds: int) -> _Batches:
    run, places = request.run, places_of(request)
    if not run.nominal_periods:
        raise UnsuitableError("agitation is measured against incident waves, and the case has none")
    period, key = max(run.nominal_periods), f"output.{places.noun}s.every"
    window = choose_window(run, request.within(places.eta), request.options.start is None, key)
    if request.options.split is not None and not request.options.split > 0:
        raise InputError(f"the split must be a period in seconds, not {request.options.split}")
    parts = parts_of_a_record(seeds, (window.end - window.start) / period)
    split = request.options.split or 2 * period
    values = places.values(run, window.series)
    local = _band_variances(values, window.interval, split, parts)
    return _Batches(places, local, _incident(run, window, parts), split, window)


def _band_variances(values: Floats, interval: float, split: float, parts: int) -> Floats:
    """The variances by part of the record, band (long, short) and column of `values`."""
    # Abrupt ends would leak as much of the short waves into the long band as a harbour has there.
    share = min(1, 2 * _TAPERED_PERIODS * split / (len(values) * interval))
    taper = scipy.signal.get_window(("tukey", share), len(values))[:, None]
    values = values - (taper * values).sum(axis=0) / taper.sum()
    transform = np.fft.rfft(taper * values, axis=0)
    transform[np.fft.rfftfreq(len(values), interval) >= 1 / split] = 0
    whole, passed, weight = (
        np.array([(part**2).mean(axis=0) for part in np.array_split(series, parts)])
        for series in (values, np.fft.irfft(transform, len(values), axis=0), taper)
    )
    long = np.minimum(passed / weight, whole)
    return np.stack([long, whole - long], axis=1)


def _incident(run: Run, window: Window, parts: int) -> Floats:
    """The variance in m² of the waves that were made, in each part of the window."""
    gathered = run.groups["statistics"].attrs if run.holds("statistics") else {}
    regular = sum((train.height or 0) ** 2 / 8 for train in run.case.trains if train.is_regular)

    def squares(time: Floats) -> Floats:
        random = (incident_records(run, time) ** 2).mean(axis=1) if run.seas else 0 * time
        return np.asarray(random + regular)

    own = np.array([part.mean() for part in np.array_split(squares(times(window.series)), parts)])
    if "incident_hm0" in gathered:
        # The run's own figure also counts what the sea lost to breaking where it was made.
        time = np.arange(gathered["start"], gathered["end"], window.interval)
        own *= (gathered["incident_hm0"] / 4) ** 2 / squares(time).mean()
    if not own.sum() > 0:
        raise UnsuitableError(f"the case sends in no waves, {window}: choose times with --start")
    return own


def _rows(runs: list[_Batches]) -> tuple[list[Row], list[str]]:
    first, local = runs[0], np.concatenate([run.local for run in runs])
    incident = np.concatenate([run.incident for run in runs])
    duration = sum(run.window.end - run.window.start for run in runs)
    common = {
        "incident_hm0": 4 * math.sqrt(incident.mean()),
        "split": first.split,
        "duration": duration,
    }
    rows, cautions = [], _cautions(first, duration, len(incident))
    for name, points in first.places.points.items():
        wet = points[np.isfinite(local[..., points]).all(axis=(0, 1))]
        if wet.size < points.size:
            share = "all" if wet.size == 0 else f"{1 - wet.size / points.size:.0%}"
            cautions.append(f"'{name}' falls dry at times, and {share} of it is left out.")
        batches = np.column_stack([incident, local[..., wet].reshape(len(local), -1)])
        figures = of_means(partial(_figures, points=wet.size), batches).clip(0)
        rows.append({"berth": name} | dict(zip(_MEANINGS, figures.T, strict=False)) | common)
    return rows, cautions


def _figures(variances: Floats, points: int) -> Floats:
    """The first figures of `_MEANINGS`, from the incident variance and then each band's points."""
    if points == 0:
        return np.full(7, np.nan)
    incident, bands = 4 * np.sqrt(variances[0]), variances[1:].reshape(2, points)
    whole = 4 * np.sqrt(bands.sum(axis=0))
    long, short = 4 * np.sqrt(bands).mean(axis=1)
    hm0 = whole.mean()
    return np.array(
        [hm0, hm0 / incident, short, long, short / incident, long / incident, whole.max()]
    )


def _cautions(run: _Batches, duration: float, batches: int) -> list[str]:
    cautions = [] if run.window.settled else [f"The figures may be low: {run.window.reason}."]
    cautions += run.places.cautions
    if batches < 2:
        cautions.append("The record is too short for confidence limits.")
    elif duration < _AMPLE_PERIODS * run.split / 2:
        cautions.append("The records hold few long waves. Run longer, or add seeds.")
    return cautions
