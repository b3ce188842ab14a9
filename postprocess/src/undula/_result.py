"""Opening result files."""

import errno
import io
import os
import warnings
from collections.abc import Sequence
from numbers import Integral
from pathlib import Path
from typing import Any

import h5py
import xarray as xr
from xarray.backends import CachingFileManager

from undula._errors import IncompleteResultWarning, ResultError
from undula._flushes import mend, read_between_flushes
from undula._store import GroupStore, RememberingFile, read_stores
from undula._study import complete_members, read_members, stacked

FORMAT_VERSION = 2


def open(path: str | os.PathLike[str], group: str | None = None) -> xr.Dataset:
    """Open a result file, or one of its groups such as "gauges" or "diagnostics".

    Values are read only when they are used. Time is in seconds, as floats. A group carries the
    file's attributes too, and gauges, points, columns, transects and lines are labelled by name:
    `gauges.eta.sel(gauge="focus")`.

    A result that is being written shows the times of its last flush; open it again for more. A
    flush that a kill has cut short is completed.

    A study's folder gives all its members along a dimension `member`, with the varied keys as
    coordinates: `gauges.eta.sel({"waves.hs": 2, "seed": 1})`. Members that are not complete hold
    NaN. Where their times or nodes differ, each has its own, with NaN after the end.

    Raises FileNotFoundError if there is no such file, and ResultError if it is not a result that
    this version can read or has no such group. Warns with IncompleteResultWarning unless the run
    is complete.
    """
    if (folder := Path(path).expanduser()).is_dir():
        members = read_members(folder)
        complete = complete_members(folder, members)
        return stacked(members, {one.number: open_group(one.path, group) for one in complete})
    dataset = open_group(Path(path).expanduser(), group)
    if dataset.attrs["status"] != "complete":
        warnings.warn(describe_incomplete(path, dataset), IncompleteResultWarning, stacklevel=2)
    return dataset


def open_group(path: Path, group: str | None = None) -> xr.Dataset:
    """Open a result or a group as `open` does, but without the warning."""
    name = (group or "").strip("/")
    return open_groups(path, [name])[name]


def open_groups(path: Path, names: Sequence[str] | None = None) -> dict[str, xr.Dataset]:
    """Open the groups named, or all, as of a single flush. The root's name is empty."""
    if not path.exists():
        raise FileNotFoundError(errno.ENOENT, "No such result file", str(path))
    if not path.is_file() or not h5py.is_hdf5(path):
        raise ResultError(f"{path} is not an Undula result: `undula run` writes those, as HDF5")
    mend(path)
    # This handle keeps the file if another takes its name, and reopens it after `close`.
    manager = CachingFileManager(io.FileIO, str(path.absolute()), mode="r")

    def read(view: io.RawIOBase) -> dict[str, GroupStore]:
        with RememberingFile(view) as file:
            _check_format(path, file)
            held = [name for name in file if isinstance(file[name], h5py.Group)]
            for name in set(names or []) - {"", *held}:
                others = ", ".join(held) or "none"
                raise ResultError(f"{path} has no group '{name}'; it has {others}")
            return read_stores(manager, file, dict.fromkeys(["", *(names or held)]))

    try:
        with manager.acquire_context() as file:
            stores = read_between_flushes(file, read)
    except PermissionError:
        raise
    except (OSError, KeyError, RuntimeError) as error:
        raise ResultError(f"{path} is damaged or cut short: {error}") from error
    return {name: _decode(stores[name], stores[""]) for name in names or stores}


def describe_incomplete(path: str | os.PathLike[str], dataset: xr.Dataset) -> str:
    message = f"{path} is not complete: its status is '{dataset.attrs['status']}'"
    failure = dataset.attrs.get("failure")
    return f"{message} ({failure})" if failure else message


def _check_format(path: Path, file: Any) -> None:
    version = file.attrs.get("format_version")
    if getattr(version, "size", 0) == 1:
        version = version.item()
    if not isinstance(version, Integral) or "undula_version" not in file.attrs:
        raise ResultError(f"{path} is an HDF5 file, but not an Undula result")
    if int(version) > FORMAT_VERSION:
        raise ResultError(
            f"{path} has format version {version}, and this package reads up to "
            f"{FORMAT_VERSION}: install a newer undula"
        )
    missing = [name for name in ("x", "y", "time", "depth", "eta") if name not in file]
    missing += [name for name in ("status", "case") if name not in file.attrs]
    if missing:
        raise ResultError(f"{path} is not a whole Undula result: it lacks {', '.join(missing)}")


def _decode(store: GroupStore, root: GroupStore) -> xr.Dataset:
    dataset = xr.open_dataset(store, engine="store", decode_times=False, decode_timedelta=False)
    if "crs" in dataset:  # so that a field which is taken out keeps its coordinate system
        dataset.coords["crs"] = dataset["crs"]
    dataset.attrs = root.get_attrs() | dataset.attrs
    if "name" not in dataset.variables or dataset["name"].ndim != 1:
        return dataset
    labels = {dataset["name"].dims[0]: dataset["name"].values.tolist()}
    # The water's edge has a place at each time, and a line of discharge has none.
    fixed = [key for key in ("x", "y", "name") if key in dataset and dataset[key].ndim == 1]
    labelled = dataset.set_coords(fixed).assign_coords(labels)
    labelled.set_close(dataset.close)
    return labelled
