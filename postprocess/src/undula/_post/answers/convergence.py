"""`undula converge`: a case on three grids, and the error of every number that it outputs."""

import json
import math
import subprocess
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import xarray as xr
import yaml

from undula._errors import InputError, ProgramError
from undula._post.answers.answer import Answer, Row
from undula._post.answers.numbers import Number, numbers_of
from undula._post.answers.richardson import Estimate, estimate
from undula._post.answers.seas import Sea
from undula._post.refinement import finer_grid
from undula._post.request import Options
from undula._post.run import Run
from undula._post.shore_figures import Summary
from undula._post.style import GREY, INK, SERIES, Page
from undula._post.tables import cell
from undula._post.words import heading, note, shorten
from undula._series import Floats

_MEANINGS = {
    "units": ("units of the values", ""),
    "own": ("value on the case's own grid; of a map, its rms", ""),
    "finer": ("value on the second grid", ""),
    "finest": ("value on the third grid", ""),
    "best": ("estimate for an infinitely fine grid", ""),
    "error": ("error on the case's own grid, positive if too high", "%"),
    "spread": ("greatest difference between the grids", "%"),
    "order": ("order of convergence", "1"),
    "verdict": ("whether and how it converges", ""),
    "small": ("whether the error is a share of 2% of the waves' size, and not of the value", ""),
}
_MORE_LEVELS = 2
"""The error of the levels falls exponentially, so two more serve as well as half as many again."""

_MOST_DRAWN = 45
_FAILS = "does not converge"


@dataclass(frozen=True)
class Series:
    """A case, and how to run it on ever finer grids. `options` go to the program."""

    program: str
    case: Path
    work: Path
    options: Sequence[str] = ()
    ratio: float = 1.5
    member: int | None = None
    overwrite: bool = False

    def run(self) -> list[Path]:
        """The three results. Those that the work folder has are kept, or resumed."""
        if not 1.2 <= self.ratio <= 3:
            raise InputError(f"the ratio must be from 1.2 to 3, not {self.ratio}")
        if self.member is None and self._program("check").startswith("A study of"):
            raise InputError(f"{self.case} has a study. Name its hardest member with --member")
        self.work.mkdir(parents=True, exist_ok=True)
        results = [self._result(1, [])]
        with closing(Run(results[0])) as run:
            stored = yaml.safe_load(run.surface.attrs["case"])
        for level in (1, 2):
            grid = finer_grid(stored, self.ratio**level)
            grid["nz"] = min(grid["nz"], stored["grid"]["nz"] + _MORE_LEVELS * level)
            step = float(stored["time"]["step"]) / self.ratio**level
            changes = [f"--set=grid={json.dumps(grid)}", f"--set=time.step={step!r}"]
            results.append(self._result(level + 1, changes))
        return results

    def _result(self, number: int, changes: list[str]) -> Path:
        target = self.work / (f"grid{number}" if self.member else f"grid{number}.h5")
        note(f"grid {number} of 3: {target}")
        way = "--overwrite" if self.overwrite else "--resume"
        self._program("run", way, f"--output={target}", *changes)
        return target / f"{self.member:04}.h5" if self.member else target

    def _program(self, command: str, *more: str) -> str:
        member = [f"--member={self.member}"] if self.member else []
        words = [self.program, command, *self.options, *member, *more, "--", str(self.case)]
        # A run shows its progress, and a check is heard only if it fails.
        is_check = command == "check"
        done = subprocess.run(words, capture_output=is_check, errors="replace", check=False)
        if done.returncode:
            told = done.stderr.strip().removeprefix("error: ") if is_check else ""
            ending = "a run did not complete, so no error is known"
            ending += ". After a change to the case, add --overwrite or name another --work" * (
                done.returncode == 2
            )
            raise ProgramError(told or ending, done.returncode)
        return done.stdout or ""


def convergence(results: list[Path], ratio: float) -> Answer:
    seas = [Sea({}, Options(), {1: path}) for path in results]
    each = list(map(numbers_of, seas))
    names = [name for name in each[0] if all(name in own for own in each)]
    judge = partial(estimate, ratio=ratio, is_smooth=_is_smooth(seas[0]))
    rows = [row for name in names if (row := _row(name, [own[name] for own in each], judge))]
    if not rows:
        raise InputError("the case outputs no numbers to compare. Add gauges or statistics")
    cautions = _cautions(rows)
    if lacking := list(dict.fromkeys(name for own in each for name in own if name not in names)):
        cautions.append(
            f"Only some grids give these, so they do not converge: {', '.join(lacking)}."
        )
    title = f"Errors on the case's own grid, from grids {ratio:g} and {ratio**2:g} times finer"
    answer = Answer("convergence", rows, _MEANINGS, [Summary(title, _columns(rows), cautions)])
    answer.pictures["convergence"] = partial(_plot, seas[0], rows)
    return answer


def _is_smooth(sea: Sea) -> bool:
    with sea.first() as request:
        run = request.run
        breaking = run.groups.get("statistics", xr.Dataset()).get("breaking", xr.DataArray(0))
        return not (
            run.has_land or run.holds("structures") or run.holds("shore") or breaking.max() > 0
        )


def _row(name: str, numbers: list[Number], judge: Callable[..., Estimate]) -> Row | None:
    values = _comparable([number.value for number in numbers])
    if not values.any():
        return None
    found = judge(values, floor=numbers[2].floor)
    own, finer, finest, best = (
        float(one[0]) if one.size == 1 else float(np.sqrt(np.mean(one**2)))
        for one in (*values, found.best)
    )
    error = 100 * (found.error + found.doubt * np.array([0, -1, 1]))
    row = {"name": name, "units": numbers[0].units, "own": own, "finer": finer, "finest": finest}
    row |= {"best": best, "error": error, "spread": 100 * found.spread}
    return row | {
        "order": found.order,
        "verdict": found.verdict,
        "small": bool(abs(finest) < numbers[2].floor),
    }


def _comparable(values: list[float | xr.DataArray]) -> Floats:
    """A row for each grid. Maps are taken at the first grid's nodes where all have values."""
    first = values[0]
    if isinstance(first, xr.DataArray):
        nodes = {axis: first[axis].values for axis in "xy" if first.sizes[axis] > 1}
        rows = np.array([_at_nodes(xr.DataArray(one), nodes).ravel() for one in values])
    else:
        rows = np.array(values, np.float64)[:, None]
    return np.asarray(rows[:, np.isfinite(rows).all(axis=0)])


def _at_nodes(field: xr.DataArray, nodes: dict[str, Floats]) -> Floats:
    """By cubic splines, since straight lines would add an error that passes for the grid's."""
    field = field.reset_coords(drop=True).astype(np.float64)
    is_known = field.interp(nodes).notnull().values
    for axis in nodes:
        field = field.interpolate_na(axis, "nearest", fill_value="extrapolate")
    for axis, places in nodes.items():
        field = field.fillna(0).interp({axis: places}, method="cubic")
    return np.where(is_known, field.values, np.nan)


def _columns(rows: list[Row]) -> dict[str, list[str]]:
    columns = {"number": [heading(row["name"], row["units"]) for row in rows]}
    for key, words in (
        ("own", "own grid"),
        ("finer", "finer"),
        ("finest", "finest"),
        ("best", "best"),
    ):
        columns[words] = [cell(row[key] if math.isfinite(row[key]) else None) for row in rows]
    columns["error (%)"] = list(map(_error_text, rows))
    columns["verdict"] = list(map(_verdict_text, rows))
    return columns


def _error_text(row: Row) -> str:
    error, _, high = row["error"]
    return (
        f"{error:+.1f} ± {high - error:.1f}{'*' * row['small']}"
        if math.isfinite(error)
        else "unknown"
    )


def _verdict_text(row: Row) -> str:
    if row["verdict"] == _FAILS:
        return f"{_FAILS}: grids differ by {row['spread']:.2g}%"
    return (
        f"converges at order {row['order']:.1f}"
        if row["verdict"] == "converges"
        else str(row["verdict"])
    )


def _cautions(rows: list[Row]) -> list[str]:
    cautions = []
    if any(row["name"].startswith("map of") for row in rows):
        cautions.append("A map's values and its error are root mean squares over its nodes.")
    if any(row["small"] for row in rows):
        cautions.append(
            "* This number is under 2% of its kind's size, and its error is a share of that 2%."
        )
    if failing := sum(row["verdict"] == _FAILS for row in rows):
        cautions.append(
            f"{failing} of {len(rows)} numbers do not converge, and their errors may be larger "
            "than the grids differ. Start from a finer grid. Where waves break, single waves "
            "never converge: run longer, and use statistics."
        )
    return cautions


def _plot(sea: Sea, rows: list[Row]) -> Page:
    shown = sorted(range(len(rows)), key=lambda n: -rows[n]["spread"])[:_MOST_DRAWN]
    caption = "The error of each number on the case's own grid, with its doubt"
    caption += f"; the worst {len(shown)} of {len(rows)}" * (len(shown) < len(rows))
    with sea.first() as request:
        heights = [0.22 * len(shown) + 0.5]
        page = Page(request.run, caption, heights, "error (%)", width=6.0, right=3.4)
    axes = page.panels[0]
    axes.axvline(0, color=GREY, linewidth=0.8)
    for place, row in enumerate(rows[n] for n in sorted(shown)):
        error, low, high = row["error"]
        if row["verdict"] == _FAILS:
            axes.plot([-row["spread"], row["spread"]], [place] * 2, ":", color=SERIES[1])
            text = axes.text(0, place, _FAILS, color=SERIES[1], size=8, ha="center", va="center")
            text.set_backgroundcolor("white")
        else:
            axes.errorbar(error, place, xerr=(high - low) / 2, fmt="o", color=SERIES[0], ms=4)
    axes.set_yticks(
        range(len(shown)), [shorten(rows[n]["name"], 42) for n in sorted(shown)], color=INK
    )
    axes.yaxis.tick_right()
    axes.set(ylim=(len(shown) - 0.3, -0.7), xmargin=0.05)
    return page
