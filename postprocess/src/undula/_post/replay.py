"""`undula-post replay` and `compare`: a storm's worst wave again, and how far it differs."""

import argparse
import math
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
import scipy
import xarray as xr

from undula._errors import InputError, ProgramError
from undula._post.files import refuse_existing, refuse_inputs
from undula._post.program import find_program
from undula._post.run import Run
from undula._post.tables import cell, table_lines
from undula._post.window import start_up_time
from undula._post.words import note, printable, say
from undula._series import times

_PERIODS_AROUND = 6
"""By default a replay covers so many of the longest periods on each side of its event."""


def _records(run: Run) -> Iterator[tuple[str, xr.DataArray]]:
    """Each series that tells of an event, with words for it. The loads come first."""
    if loads := run.groups.get("loads"):
        for name in loads["body"].values.tolist():
            for part in ("my", "fx") if run.is_flume else ("my", "mx", "fx", "fy"):
                yield f"{part} on {name}", loads[part].sel(body=name)
    for group, dim, series in (("runup", "transect", "level"), ("discharge", "line", "rate")):
        for name in run.groups[group][dim].values.tolist() if run.holds(group) else []:
            yield f"{group} at {name}", run.groups[group][series].sel({dim: name})
    for name in run.gauges["gauge"].values.tolist() if run.gauges else []:
        yield f"eta at {name}", run.select_gauges([name]).isel(gauge=0)


def _worst_time(run: Run) -> float:
    """The time in seconds of the greatest moment on the first body, or of the highest crest."""
    if loads := run.groups.get("loads"):
        sizes = (loads["mx"] ** 2 + loads["my"] ** 2).isel(body=0)
    elif run.gauges:
        sizes = run.gauges["eta"].max("gauge")
    elif first := next(_records(run), None):
        sizes = first[1]
    else:
        raise InputError(f"{run.path} has no series, by which a replay could be judged")
    if not np.isfinite(sizes).any():
        raise InputError(f"{run.path} holds no wave to replay")
    return float(sizes.idxmax("time"))


def _may_start_late(run: Run) -> bool:
    """Only a lasting sea can skip its beginning. Any other case is replayed from its start."""
    case = run.case
    has_history = case.uplift or case.pressure or run.tide is not None
    has_history = has_history or any("file" in side for side in case.keys["boundaries"].values())
    return bool(case.trains) and not (has_history or any(t.is_transient for t in case.trains))


def _overrides(run: Run, event: float, reach: float) -> list[str]:
    """They start the sea so that it has filled the domain `reach` seconds before the event."""
    lead = start_up_time(run, by_statistics=False) - run.case.start
    start = run.case.step * max(0, math.floor((event - reach - lead) / run.case.step))
    start = start if _may_start_late(run) else run.case.start
    end = min(event + reach, float(run.case.keys["time"]["end"]))
    settings = [f"time.start={start:.12g}", f"time.end={end:.12g}"]
    for name, keys in run.case.keys["output"].items():
        if isinstance(keys, dict) and "start" in keys:
            first = (
                0 if name in ("gauges", "loads", "runup", "discharge") else max(0, event - reach)
            )
            settings += [f"output.{name}.start={first:.12g}", f"output.{name}.end={end:.12g}"]
    return settings


def replay(given: argparse.Namespace) -> None:
    target = given.output or given.original.with_name(f"{given.original.stem}_replay.h5")
    refuse_inputs(target, given.original)
    refuse_existing(target, given.overwrite)
    with closing(Run(given.original)) as run, tempfile.TemporaryDirectory() as folder:
        worst = _worst_time(run)
        event = worst if given.time is None else given.time
        reach = given.span / 2 if given.span else _PERIODS_AROUND * max(run.nominal_periods or [1])
        note(f"replaying t = {max(0, event - reach):.6g} to {event + reach:.6g} s")
        case = Path(folder) / f"{given.original.stem}.yaml"
        case.write_text(str(run.surface.attrs["case"]), encoding="utf-8", errors="surrogateescape")
        settings = [f"--set={one}" for one in (*_overrides(run, event, reach), *(given.set or []))]
        command = [find_program(given.program), "run", str(case), "--overwrite", "--quiet"]
        if status := subprocess.run([*command, f"--output={target}", *settings]).returncode:
            raise ProgramError("the replay did not complete", status)
        with closing(Run(target)) as again:
            _report(again, run)
    say(str(target))


def compare(given: argparse.Namespace) -> None:
    with closing(Run(given.replay)) as again, closing(Run(given.original)) as run:
        _report(again, run)


def _report(again: Run, original: Run) -> None:
    """Print the differences of the series that both have, from the end of the replay's start-up."""
    settled, known = start_up_time(again, by_statistics=False), dict(_records(original))
    rows = [
        (name, found)
        for name, series in _records(again)
        if name in known and (found := _differences(series, known[name], settled))
    ]
    if not rows:
        raise InputError(
            f"{again.path} and {original.path} share no series after t = {settled:.6g} s, "
            "when the replay's sea has filled the domain. Give it an earlier time.start, or a "
            "later time.end"
        )
    columns = {"series": [printable(name) for name, _ in rows]}
    forms = {"extreme at t (s)": ".6g", "original": "#.4g", "replay": "#.4g"}
    forms |= {"difference (%)": "+.1f", "rms difference (%)": ".1f"}
    for n, (heading, form) in enumerate(forms.items()):
        columns[heading] = [cell(found[n], form) for _, found in rows]
    say(
        "\n".join(
            table_lines(f"The replay against the original, from t = {settled:.6g} s", columns)
        )
    )


def _differences(own: xr.DataArray, original: xr.DataArray, settled: float) -> list[float]:
    """The original's extreme and the replay's in the same wave, and the rms of their difference."""
    own = own.dropna("time")
    if own.size < 4:
        return []
    original = original.sel(time=slice(max(settled, times(own)[0]), times(own)[-1])).dropna("time")
    time, wanted = times(original), original.values.astype(np.float64)
    if time.size < 4 or not wanted.any():
        return []
    found = scipy.interpolate.PchipInterpolator(times(own), own.values)(time)
    at = int((wanted if original.name in ("eta", "level") else np.abs(wanted)).argmax())
    waves = np.cumsum(np.diff(np.sign(wanted), prepend=np.sign(wanted[0])) != 0)
    sign = np.sign(wanted[at])
    extreme = sign * (sign * found[waves == waves[at]]).max()
    rms = np.sqrt(np.mean((found - wanted) ** 2) / np.mean(wanted**2))
    return [time[at], wanted[at], extreme, 100 * (extreme / wanted[at] - 1), 100 * rms]
