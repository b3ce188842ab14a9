"""The way into the compiled solver, which is loaded only when a case is run."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from functools import partial
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
import xarray as xr

from undula._arrays import FinerDepth, on_nodes
from undula._errors import InputError, NumericalError, ResourceError
from undula._places import Nodes
from undula._series import Floats
from undula._stand_ins import StandIns

if TYPE_CHECKING:
    from _undula import core

Case: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
Overrides: TypeAlias = Mapping[str, Any] | Sequence[str]
Device: TypeAlias = Literal["auto", "cpu", "cuda"]

_ARRAY_KEYS = ("bathymetry.depth", "initial.eta", "initial.phi")
_DICT_NAME = "<case>"


def load() -> None:
    """Raise ImportError, with the remedy, unless `_undula.core` can be imported."""
    try:
        from _undula.libraries import explain
    except ModuleNotFoundError:
        raise ImportError(
            "this copy of the package has no solver. Build one with `pip install .` in Undula's "
            "source, without `-C wheel.cmake=false`; or with `./dev test` for the checkout's .venv"
        ) from None
    try:
        import _undula.core  # noqa: F401
    except ImportError as error:
        raise ImportError(explain(error)) from error


@contextmanager
def public_errors() -> Iterator[None]:
    """Turn the solver's errors into the package's, which exist also where it is not built."""
    from _undula import core

    try:
        yield
    except core.InputError as error:
        raise InputError(for_users(str(error))) from None
    except core.NumericalError as error:
        raise NumericalError(str(error)) from None
    except core.ResourceError as error:
        raise ResourceError(str(error)) from None


def for_users(message: str) -> str:
    """A message without line numbers in a case that was a dict, where they would mislead."""
    return re.sub(rf"{_DICT_NAME}:\d+", _DICT_NAME, message)


def make_options(device: str, threads: int | None, warn: Callable[[str], None]) -> "core.Options":
    from _undula import core

    if threads is not None and not (isinstance(threads, Integral) and 0 < threads < 2**31):
        raise InputError(f"threads cannot be {threads!r}. Give a whole number from 1, or None")
    return core.Options(str(device), int(threads or 0), warn)


def make_case(case: Case, overrides: Overrides | None, stand_ins: StandIns) -> "core.Case":
    from _undula import core

    if isinstance(case, Mapping):
        file, text = Path(_DICT_NAME), _as_yaml(_plain(case, "", stand_ins), indent=0)
    else:
        file, text = Path(case).expanduser(), ""
    assignments = list(_assignments(overrides or (), stand_ins))
    fields = _Fields(stand_ins.arrays)
    depth, eta, phi = (
        partial(fields.on_nodes, key) if key in stand_ins.arrays else None for key in _ARRAY_KEYS
    )
    return core.Case(file, text, assignments, depth, eta, phi, fields.place, fields.finer_depth)


class _Fields:
    """A case's arrays, which the solver asks for once it has a grid."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self._arrays = dict(arrays)
        self._finer: FinerDepth | None = None

    def place(self, placement: "core.Placement") -> None:
        self._placement = placement
        self._finer = None

    def on_nodes(self, key: str, x: list[float], y: list[float]) -> Floats:
        self._nodes = Nodes(np.array(x), np.array(y), self._placement)
        return on_nodes(key, self._arrays[key], self._nodes)

    def finer_depth(self, x: list[float], y: list[float]) -> Floats:
        key = _ARRAY_KEYS[0]
        if not isinstance(self._arrays[key], xr.DataArray):
            return np.empty(0)
        self._finer = self._finer or FinerDepth(key, self._arrays[key], self._nodes)
        return self._finer(np.array(x), np.array(y))


def _assignments(overrides: Overrides, stand_ins: StandIns) -> Iterator[str]:
    """The overrides as `--set` takes them. Arrays that they replace lose their stand-ins."""
    arrays = stand_ins.arrays
    for item in [overrides] if isinstance(overrides, str) else overrides:
        key = item.partition("=")[0]
        for replaced in [name for name in arrays if f"{name}.".startswith(f"{key}.")]:
            del arrays[replaced]
        if isinstance(overrides, Mapping):
            yield f"{item}={_as_yaml(_plain(overrides[item], item, stand_ins, overrides))}"
        else:
            yield item


def _as_yaml(value: Any, indent: int | None = None) -> str:
    """A value as JSON, which is YAML that leaves no doubt about what is text."""
    return json.dumps(value, ensure_ascii=False, indent=indent)


def _plain(value: Any, key: str, stand_ins: StandIns, beside: Iterable[str] = ()) -> Any:
    """A value as YAML can hold it. An array is put aside, and leaves a word in its place.

    `beside` has the keys that were given with this one.
    """
    if isinstance(value, xr.Dataset | xr.DataArray) and key.endswith(".file"):
        has_record = any(str(name).endswith("record") for name in beside)
        return stand_ins.name_for(key, value, has_record)
    if isinstance(value, xr.Dataset):
        remedy = "Give one of its variables" if key in _ARRAY_KEYS else "Give it as a `file`"
        raise InputError(f"{key}: cannot be a Dataset. {remedy}.")
    if isinstance(value, Mapping):
        return {
            str(name): _plain(member, f"{key}.{name}" if key else str(name), stand_ins, value)
            for name, member in value.items()
        }
    if value is None or isinstance(value, str | bool | int | float):
        return value
    if key in _ARRAY_KEYS and not isinstance(value, np.generic):
        stand_ins.arrays[key] = value
        return "array"
    return _from_other_type(value, key, stand_ins)


def _from_other_type(value: Any, key: str, stand_ins: StandIns) -> Any:
    if isinstance(value, os.PathLike | date | np.datetime64):
        return os.fspath(value) if isinstance(value, os.PathLike) else str(value)
    if isinstance(value, xr.DataArray):
        return _plain(value.to_numpy(), key, stand_ins)
    if isinstance(value, np.timedelta64):
        raise InputError(f"{key}: cannot be a timedelta64. Give a number of seconds.")
    if value is np.ma.masked:
        raise InputError(f"{key}: is masked. Give it a value.")
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return _plain(value[()], key, stand_ins)
    if isinstance(value, np.floating | np.integer | np.bool_):
        return float(value) if isinstance(value, np.floating) else value.item()
    if isinstance(value, list | tuple | range | np.ndarray):
        return [_plain(item, f"{key}.{n}", stand_ins) for n, item in enumerate(value)]
    raise InputError(
        f"{key}: cannot be a {type(value).__name__}. Give a number, text, a list or a dict."
    )
