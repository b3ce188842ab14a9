"""The answers of `undula-post`, for Python. The pictures' libraries load only when one is used."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import xarray as xr

from undula._solver import Device

Source = str | os.PathLike[str]


def agitation(source: Source, output: Source | None = None, **options: Any) -> xr.Dataset:
    """Hm0 and the disturbance coefficient at each berth of a result, or of a study's folder.

    `output` names a table or a picture to write, or a folder for both. `options` are those of
    `undula-post agitation`, such as `start=600`. Each figure NAME has its 95% confidence limits
    in NAME_low and NAME_high. Select rows by `berth` and by the study's keys.
    """
    return _answer("agitation", source, output, options)


def resonance(source: Source, output: Source | None = None, **options: Any) -> xr.Dataset:
    """A harbour's modes, with the `response` by frequency and each mode's `shape`.

    The arguments are those of `agitation`.
    """
    return _answer("resonance", source, output, options)


def extremes(source: Source, output: Source | None = None, **options: Any) -> xr.Dataset:
    """Crests, loads, run-up and overtopping, by `quantity` and `place`, pooled over the seeds.

    `level` is each distribution, by `probability`. The arguments are those of `agitation`.
    """
    return _answer("extremes", source, output, options)


def converge(
    case: Source,
    work: Source,
    output: Source | None = None,
    *,
    ratio: float = 1.5,
    member: int | None = None,
    overrides: Sequence[str] = (),
    device: Device = "auto",
    overwrite: bool = False,
) -> xr.Dataset:
    """Run a case file on three grids in the folder `work`, as `undula converge` does.

    Returns the `error` of each number in percent, and the `verdict`, by `name`.
    """
    from undula._post.answers.convergence import Series, convergence
    from undula._post.program import find_program

    options = [f"--device={device}", "--quiet", *(f"--set={one}" for one in overrides)]
    series = Series(find_program(None), _path(case), _path(work), options, ratio, member, overwrite)
    return _delivered(convergence(series.run(), ratio), output, overwrite)


def _path(name: Source) -> Path:
    return Path(name).expanduser()


def _answer(kind: str, source: Source, output: Source | None, given: dict[str, Any]) -> xr.Dataset:
    from undula._post.answers.command import ANSWERS
    from undula._post.answers.seas import seas_of
    from undula._post.request import Options

    options = Options(**given)
    return _delivered(ANSWERS[kind](seas_of(_path(source), options)), output, options.overwrite)


def _delivered(answer: Any, output: Source | None, overwrite: bool | None) -> xr.Dataset:
    from undula._post.style import house_style

    if output is not None:
        with house_style():
            answer.save(str(_path(output)) + "/" * str(output).endswith("/"), overwrite)
    dataset: xr.Dataset = answer.dataset()
    return dataset
