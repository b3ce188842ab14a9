"""A study's folder: its list of members, and their results as one dataset."""

import csv
import warnings
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import xarray as xr
from xarray.backends import BackendArray
from xarray.core import indexing

from undula._errors import IncompleteResultWarning, ResultError

LIST_NAME = "members.csv"


@dataclass(frozen=True)
class Member:
    number: int
    keys: dict[str, Any]
    status: str
    message: str
    path: Path


def read_members(folder: Path) -> list[Member]:
    """The rows of a study's list. A column that holds only numbers gives numbers."""
    listing = folder / LIST_NAME
    if not listing.is_file():
        raise ResultError(f"{folder} is not an Undula result or study: it has no {LIST_NAME}")
    with listing.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        headings, *rows = list(filter(None, csv.reader(file))) or [[]]
    is_whole = all(len(row) == len(headings) and row[0].isdecimal() for row in rows)
    if not rows or not is_whole or headings[:1] + headings[-2:] != ["member", "status", "message"]:
        raise ResultError(
            f"{listing} is not as `undula run` wrote it. Run the study with --resume to write it "
            "again"
        )
    values = zip(*(_typed(column) for column in list(zip(*rows, strict=True))[1:-2]), strict=True)
    return [
        Member(
            int(row[0]),
            dict(zip(headings[1:-2], own, strict=True)),
            row[-2],
            row[-1],
            folder / f"{int(row[0]):04}.h5",
        )
        for row, own in zip(rows, values, strict=True)
    ]


def _typed(cells: Sequence[str]) -> list[Any]:
    for kind in (int, float):
        with suppress(ValueError):
            return [kind(cell) for cell in cells]
    return [cell.removeprefix("'") for cell in cells]


def complete_members(folder: Path, members: list[Member]) -> list[Member]:
    """The members that may be analysed. A warning tells of the others."""
    complete = [member for member in members if member.status == "complete"]
    if not complete:
        raise ResultError(f"no member of {folder} is complete: see {folder / LIST_NAME}")
    if others := [f"{m.number} ({m.status})" for m in members if m.status != "complete"]:
        listed = ", ".join(others[:8]) + (", ..." if others[8:] else "")
        message = f"{len(others)} of {len(members)} members of {folder} are left out: {listed}"
        warnings.warn(message, IncompleteResultWarning, stacklevel=3)
    return complete


def with_keys(dataset: xr.Dataset, dim: str, keys: Sequence[dict[str, Any]]) -> xr.Dataset:
    """Label a dimension by the varied keys, so that `sel` takes any of them."""
    columns = {key: (dim, [own[key] for own in keys]) for key in keys[0]}
    return dataset.assign_coords(columns).set_xindex(list(columns))


def stacked(members: list[Member], parts: dict[int, xr.Dataset]) -> xr.Dataset:
    """The same group of several members, by their numbers, along a first dimension `member`."""
    own = [parts.get(member.number) for member in members]
    first, *rest = parts.values()
    sizes = {
        d: max(p.sizes.get(d, 0) for p in parts.values()) for q in parts.values() for d in q.dims
    }
    variables: dict[Hashable, xr.Variable] = {}
    for name, like in {k: v for part in parts.values() for k, v in part.variables.items()}.items():
        each = [part.variables.get(name) if part is not None else None for part in own]
        is_shared = name in first.coords and all(
            name in part and np.array_equal(like, part[name]) for part in parts.values()
        )
        variables[name] = like if is_shared else _stack(each, like, sizes)
    coords = {name for part in parts.values() for name in part.coords}
    dataset = xr.Dataset(variables).set_coords(coords)
    for name, value in first.attrs.items():
        if all(np.array_equal(value, part.attrs.get(name, [])) for part in rest):
            dataset.attrs[name] = value
        elif isinstance(value, float):
            values = [np.nan if part is None else part.attrs.get(name, np.nan) for part in own]
            dataset[name] = "member", values
    dataset.attrs.pop("status", None)
    dataset.coords["number"] = "member", [member.number for member in members]
    dataset.coords["status"] = "member", [member.status for member in members]
    labelled = with_keys(dataset, "member", [member.keys for member in members])

    def close() -> None:
        for part in parts.values():
            part.close()

    labelled.set_close(close)
    return labelled


def _stack(
    each: list[xr.Variable | None], like: xr.Variable, sizes: dict[Hashable, int]
) -> xr.Variable:
    array = _Members(each, like.dtype, tuple(sizes[dim] for dim in like.dims))
    return xr.Variable(("member", *like.dims), indexing.LazilyIndexedArray(array), like.attrs)


class _Members(BackendArray):
    """One variable of all members, with NaN beyond each one's end, and for those that lack it."""

    def __init__(self, each: list[xr.Variable | None], dtype: Any, shape: tuple[int, ...]) -> None:
        self._each, self.shape = each, (len(each), *shape)
        self.dtype = np.result_type(dtype, np.float32) if dtype.kind in "fiu" else np.dtype(object)

    def __getitem__(self, key: indexing.ExplicitIndexer) -> Any:
        support = indexing.IndexingSupport.BASIC
        return indexing.explicit_indexing_adapter(key, self.shape, support, self._select)

    def _select(self, key: tuple[Any, ...]) -> np.ndarray:
        spans = [k if isinstance(k, slice) else slice(k, k + 1 or None) for k in key]
        members, *picks = (range(n)[span] for n, span in zip(self.shape, spans, strict=True))
        values = np.full([len(members), *map(len, picks)], np.nan, self.dtype)
        for row, member in enumerate(members):
            if (own := self._each[member]) is not None:
                part = own[tuple(slice(p.start, p.stop, p.step) for p in picks)].values
                values[row, ...][tuple(slice(size) for size in part.shape)] = part
        return values.squeeze(tuple(n for n, k in enumerate(key) if not isinstance(k, slice)))
