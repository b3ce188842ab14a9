"""KinematicsNN.bin. Each record's place is known, so the file is filled a patch at a time."""

import struct
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np
import xarray as xr

from undula import _series
from undula._errors import InputError
from undula._post.export.oceanwave3d import fortran
from undula._post.export.oceanwave3d.gradients import Patch, with_ghost
from undula._post.export.oceanwave3d.selection import KEY, Selection, region_of, select, volume_of
from undula._post.export.oceanwave3d.stencils import Lines
from undula._post.export.oceanwave3d.tank import Indices, Tank, warn_of_leftovers
from undula._post.export.product import Writer
from undula._post.messages import warn
from undula._post.request import Request
from undula._series import Floats, time_blocks

_FIELDS = ("eta", "eta_x", "eta_y", "phi", "u", "v", "w")
LAYOUTS = {
    16: (*_FIELDS, "w_z", "w_x", "w_y", "u_z", "u_x", "u_y", "v_z", "v_x", "v_y"),
    10: (*_FIELDS, "w_z", "u_z", "v_z"),
    9: (*_FIELDS, "u_z", "v_z"),
}
"""The records of a time level, by their number."""

_AT_REST = 1e-6
"""The share of the depth by which a bed may move and still count as one."""


def _values_at_once() -> int:
    """Some thirty arrays of this size are alive together."""
    return _series.BLOCK_VALUES // 4


class _Records:
    """Records with the same nodes, written in pieces."""

    def __init__(self, file: IO[bytes], nodes: int) -> None:
        self._file, self._nodes = file, nodes

    def put(self, start: int, first_node: int, values: Floats) -> int:
        """Into the record at the byte `start`. Returns the byte at which the next one starts."""
        width = 8 * values.size // len(values)
        count = fortran.marker(width * self._nodes)
        before = count if first_node == 0 else b""
        after = count if first_node + len(values) == self._nodes else b""
        self._file.seek(start + fortran.MARKER + width * first_node - len(before))
        self._file.write(before + fortran.doubles(values) + after)
        return start + width * self._nodes + 2 * fortran.MARKER


def _pieces(chosen: Selection, levels: int, order: int) -> Iterator[dict[str, Indices]]:
    """Whole rows of nodes or, if those are too long, parts of one: each is a run of a record."""
    x, y = chosen.nodes["x"], chosen.nodes["y"]
    # Nodes that are stepped over are read too, as far as differences reach.
    room = _values_at_once() // levels // chosen.header[2]
    rows = max(1, room // x.size // min(chosen.header[5], order + 1))
    columns = x.size if rows > 1 else max(1, room)
    for row in range(0, y.size, rows):
        for column in range(0, x.size, columns):
            yield {"x": x[column : column + columns], "y": y[row : row + rows]}


def _fill(
    file: IO[bytes], tank: Tank, volume: xr.Dataset, chosen: Selection, names: tuple[str, ...]
) -> None:
    sigma, order = with_ghost(volume["sigma"].values), tank.run.case.order
    lines = {axis: Lines(tank, axis, region_of(tank, volume)) for axis in tank.axes}
    fortran.write_record(file, struct.pack("<9idi", *chosen.header, tank.step, sigma.size))
    bed_start, records = file.tell(), _Records(file, _node_count(chosen))
    node = short = 0
    for piece in _pieces(chosen, sigma.size, order):
        patch = Patch(tank, volume, lines, piece)
        file.seek(records.put(bed_start, node, patch.bed(chosen.rows[0])))
        fortran.write_record(file, fortran.doubles(sigma))
        start, count = file.tell(), max(1, _values_at_once() // patch.values_a_time)
        for first in range(0, chosen.rows.size, count):
            found = patch.records(chosen.rows[first : first + count])
            for moment in range(found["eta"].shape[1]):
                for name in names:
                    start = records.put(start, node, found[name][:, moment])
        node, short = node + piece["x"].size * piece["y"].size, short + patch.short_stencils
    if short:
        warn(
            f"{chosen.name}: {short} nodes lie on lines of fewer than {order + 1} in the water and "
            "in output.volume.region, so their gradients are of lower order, or NaN if alone"
        )


def _node_count(chosen: Selection) -> int:
    return chosen.nodes["x"].size * chosen.nodes["y"].size


def _write(
    tank: Tank, volume: xr.Dataset, files: list[Selection], names: tuple[str, ...], folder: Path
) -> list[Path]:
    paths = [folder / chosen.name for chosen in files]
    for chosen, path in zip(files, paths, strict=True):
        with tank.writing(path) as file:
            _fill(file, tank, volume, chosen, names)
    warn_of_leftovers(folder, r"Kinematics\d+\.bin", paths)
    return paths


def _require_one_bed(volume: xr.Dataset, chosen: Selection) -> None:
    """Scripts find the levels' heights from the header's bed."""
    if "uplift" not in volume:
        return
    plan = volume.isel({a: slice(n[0], n[-1] + 1) for a, n in chosen.nodes.items()})
    uplift = plan["uplift"].isel(time=chosen.rows)
    last, slack, moved = uplift[-1].values, _AT_REST * plan["depth"].values, -1
    for block in time_blocks(uplift):
        differs = (abs(uplift.isel(time=block).values - last) > slack).any(axis=(1, 2))
        moved = max([moved, *(block.start + np.flatnonzero(differs))])
    if moved >= 0:
        raise InputError(
            f"{chosen.name} has room for one bed, but this one moves until t = "
            f"{float(uplift['time'][moved + 1]):.12g} s: take the times from then with --start, or "
            "leave out the kinematics with --only. --format xdmf has the flow over a moving bed"
        )


def prepare(request: Request) -> Writer:
    tank = Tank(request)
    volume = volume_of(request.run)
    files = select(request, tank, volume)
    for chosen in files:
        size = 8 * _node_count(chosen) * max(5, volume.sizes["sigma"] + 1)
        fortran.require_record_fits(size, f"divide the nodes among several lists of {KEY}")
        _require_one_bed(volume, chosen)
    run = request.run
    if run.holds("structures") or run.case.has_absorbing_walls or run.depth.isnull().any():
        warn("within three cells of land, a structure or an absorbing wall, gradients are rough")
    return partial(_write, tank, volume, files, LAYOUTS[request.options.records or 16])
