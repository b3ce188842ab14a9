"""Distributions of crests, loads, run-up and overtopping over the seeds, and the worst events."""

import math
import shlex
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import xarray as xr

from undula._confidence import of_means, parts_of_a_record
from undula._errors import UnsuitableError
from undula._post.answers import extremes_plots
from undula._post.answers.answer import Answer, Cautions, Row, key_columns
from undula._post.answers.distribution import Distribution
from undula._post.answers.peaks import Peaks, peaks_of
from undula._post.answers.seas import Sea
from undula._post.shore_figures import Summary
from undula._post.tables import LIMITS, with_limits
from undula._post.words import handy_units
from undula._series import Floats, times

_SHARES = {"two_percent": 0.02, "one_percent": 0.01, "tenth_percent": 0.001}
_MEANINGS = {
    "units": ("units of the levels", ""),
    "events": ("number of events, over all seeds", "1"),
    **{key: (f"level that {100 * p:g}% of the events exceed", "") for key, p in _SHARES.items()},
    "mean_maximum": ("mean over the seeds of each run's greatest event", ""),
    "greatest": ("greatest event", ""),
    "discharge": ("mean overtopping discharge", "l/s/m"),
    "duration": ("length of one run's record", "s"),
    "seeds": ("number of runs", "1"),
    "member": ("member with the greatest event", ""),
    "time": ("time of that event", "s"),
    "replay": ("command that replays it", ""),
}
_WORST = 3
_UNKNOWN = np.full(3, np.nan)


@dataclass(frozen=True)
class _Event:
    value: float
    member: int
    time: float
    path: Path

    @property
    def replay(self) -> str:
        # It has a name of its own, since one member may hold several of the worst events.
        again = f"{self.path.parent.name or 'replay'}_" * self.path.stem.isdecimal()
        again += f"{self.path.stem}_at_{self.time:.2f}s.h5"
        path = f"./{self.path}" if str(self.path).startswith("-") else str(self.path)
        time = f"{self.time:.2f}"
        return shlex.join(["undula-post", "replay", path, "--time", time, f"--output={again}"])


def extremes(seas: list[Sea]) -> Answer:
    rows, cautions, distributions, worst = [], Cautions(seas), [], []
    for sea in seas:
        for runs in _series_of(sea):
            first = next(iter(runs.values()))
            distributions.append(_distribution(sea, list(runs.values())))
            labels = sea.keys | {"quantity": first.quantity, "place": first.place}
            events = _worst_events(sea, runs)
            rows.append(labels | _figures(distributions[-1], list(runs.values()), events))
            worst += [(rows[-1], event) for event in events]
            doubts = (text for run in runs.values() for text in _cautions(run))
            named = f"{first.quantity.capitalize()} at '{first.place}': "
            cautions.add(sea, (named + text for text in doubts))
    if not rows:
        raise UnsuitableError("no series holds a whole wave")
    answer = Answer("extremes", rows, _MEANINGS)
    answer.tables = [
        _levels(seas, rows, cautions.sentences()),
        *_discharges(seas, rows),
        _worst(seas, worst),
    ]
    answer.pictures["extremes"] = partial(extremes_plots.plot_distributions, distributions)
    if len(seas) > 1:
        answer.pictures["seas"] = partial(extremes_plots.plot_seas, seas, rows)
    answer.extras = _curves(distributions)
    return answer


def _series_of(sea: Sea) -> list[dict[int, Peaks]]:
    """The peaks of each series, by member."""
    series: dict[tuple[str, str], dict[int, Peaks]] = {}
    for member, request in zip(sea.paths, sea.requests(), strict=True):
        for peaks in peaks_of(request):
            series.setdefault((peaks.quantity, peaks.place), {})[member] = peaks
    return list(series.values())


def _parts(runs: list[Peaks]) -> list[Floats]:
    """The times in seconds that cut each run into independent batches."""
    count = parts_of_a_record(len(runs), runs[0].periods)
    return [np.linspace(run.window.start, run.window.end, count + 1) for run in runs]


def _distribution(sea: Sea, runs: list[Peaks]) -> Distribution:
    batches = []
    for run, ends in zip(runs, _parts(runs), strict=True):
        part = np.searchsorted(ends[1:-1], run.time)
        batches += [run.values[part == n] for n in range(ends.size - 1)]
    names = [name for name in runs[0].theories if all(name in run.theories for run in runs)]
    theories = {name: np.mean([run.theories[name] for run in runs], axis=0) for name in names}
    return Distribution(sea, runs[0].quantity, runs[0].place, runs[0].units, batches, theories)


def _worst_events(sea: Sea, runs: dict[int, Peaks]) -> list[_Event]:
    events = [
        _Event(float(run.values[n]), member, float(run.time[n]), sea.paths[member])
        for member, run in runs.items()
        for n in np.argsort(run.values)[-_WORST:]
    ]
    return sorted(events, key=lambda event: -event.value)[:_WORST]


def _figures(distribution: Distribution, runs: list[Peaks], worst: list[_Event]) -> Row:
    maxima = np.array([[run.values.max(initial=0)] for run in runs])
    levels = distribution.levels(np.array(list(_SHARES.values())))
    event = worst[0] if worst else None
    return {
        "units": distribution.units,
        "events": distribution.values.size,
        **dict(zip(_SHARES, levels.T, strict=True)),
        "mean_maximum": of_means(lambda mean: mean, maxima)[:, 0].clip(0) if event else _UNKNOWN,
        "greatest": event.value if event else math.nan,
        "discharge": _discharge(runs),
        "duration": runs[0].window.end - runs[0].window.start,
        "seeds": len(runs),
        "member": event.member if event else 0,
        "time": event.time if event else math.nan,
        "replay": event.replay if event else "",
    }


def _discharge(runs: list[Peaks]) -> Floats:
    rates = [
        1000 * np.diff(np.interp(ends, times(run.passed), run.passed.values)) / np.diff(ends)
        for run, ends in zip(runs, _parts(runs), strict=True)
        if run.passed is not None
    ]
    if not rates:
        return _UNKNOWN
    batches = np.concatenate(rates)
    if not batches.any():
        return np.array([0, np.nan, np.nan])
    figure = of_means(lambda mean: mean, batches[:, None])[:, 0]
    return figure.clip(0) if (batches >= 0).all() else figure


def _cautions(run: Peaks) -> list[str]:
    return run.cautions + ([] if run.window.settled else [f"This is {run.window.reason}."])


def _subject(row: Row) -> tuple[float, str]:
    """The factor by which a row's levels are shown, and words for them."""
    scale, units = handy_units(row["greatest"], row["units"])
    return scale, f"{row['quantity']} at {row['place']} ({units})"


def _levels(seas: list[Sea], rows: list[Row], cautions: list[str]) -> Summary:
    subjects = [_subject(row) for row in rows]
    columns = key_columns(seas, rows) | {"series": [words for _, words in subjects]}
    columns["events"] = [str(row["events"]) for row in rows]
    headings = {key: f"{100 * share:g}%" for key, share in _SHARES.items()}
    if any(row["seeds"] > 1 for row in rows):
        headings["mean_maximum"] = "a run's greatest"
    for key, heading in headings.items():
        scaled = (row[key] / scale for row, (scale, _) in zip(rows, subjects, strict=True))
        columns[heading] = list(map(with_limits, scaled))
    columns["greatest"] = [
        with_limits([row["greatest"] / scale, math.nan, math.nan])
        for row, (scale, _) in zip(rows, subjects, strict=True)
    ]
    if any(np.isnan(row[key]).any() for row in rows for key in _SHARES):
        cautions.append(
            "Levels or limits that are left out need more events. Run longer, or add seeds."
        )
    records = [f"{row['seeds']} × {row['duration']:.0f} s" for row in rows]
    title = f"Levels that a share of the events exceed, with {LIMITS}"
    if len(set(records)) == 1:
        return Summary(f"{title}, from records of {records[0]}", columns, cautions)
    return Summary(title, columns | {"records": records}, cautions)


def _discharges(seas: list[Sea], rows: list[Row]) -> list[Summary]:
    if not (rows := [row for row in rows if row["quantity"] == "overtopping"]):
        return []
    columns = key_columns(seas, rows) | {"line": [row["place"] for row in rows]}
    columns["q (l/s/m)"] = [with_limits(row["discharge"]) for row in rows]
    columns["events"] = [str(row["events"]) for row in rows]
    few = any(row["events"] < 30 for row in rows)
    caution = "A discharge from under 30 events, or from none, is uncertain beyond any limits."
    cautions = [caution] * few
    return [Summary(f"Mean overtopping discharge, with {LIMITS}", columns, cautions)]


def _worst(seas: list[Sea], events: list[tuple[Row, _Event]]) -> Summary:
    """The worst events of each series, over all the seas."""
    chosen = []
    for series in dict.fromkeys((row["quantity"], row["place"]) for row, _ in events):
        own = [pair for pair in events if (pair[0]["quantity"], pair[0]["place"]) == series]
        chosen += sorted(own, key=lambda pair: -pair[1].value)[:_WORST]
    subjects = [_subject(row) for row, _ in chosen]
    columns = {
        "series": [words for _, words in subjects],
        "value": [f"{e.value / s:#.4g}" for (_, e), (s, _) in zip(chosen, subjects, strict=True)],
        **key_columns(seas, (row for row, _ in chosen)),
    }
    commands = ["replay it with", *(event.replay for _, event in chosen)]
    heading, *cells = (text.ljust(max(map(len, commands))) for text in commands)
    columns[heading] = cells
    return Summary("The worst events", columns, [])


def _curves(distributions: list[Distribution]) -> dict[str, xr.DataArray]:
    """Each distribution at the same probabilities, ten to a decade."""
    most = max(10, *(one.values.size for one in distributions))
    shares = 10 ** -np.arange(0.1, math.log10(most) + 1e-9, 0.1)
    levels = np.stack([one.levels(shares) for one in distributions], axis=1)
    return {
        f"level{end}": xr.DataArray(own, {"probability": shares}, ("row", "probability"))
        for end, own in zip(("", "_low", "_high"), levels, strict=True)
    }
