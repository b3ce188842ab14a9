"""The bed, the surface and the volume for ParaView: XDMF, with its numbers in HDF5 beside it.

The result itself will not do for those: it has no heights of the levels, and NaN on land.
"""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import h5py
import numpy as np
import xarray as xr

from undula._errors import InputError, UnsuitableError
from undula._post.export.mesh import Mesh
from undula._post.export.product import Format, Product, Writer, check_target, places
from undula._post.files import replacing
from undula._post.messages import note, printable
from undula._post.request import Request
from undula._post.run import Run
from undula._post.window import within
from undula._series import Floats, times

Level = Mapping[str, np.ndarray]
"""The heights `z` of a level's wet nodes, and the fields there."""


class _Part:
    """A mesh whose points move up and down."""

    def __init__(self, run: Run, name: str, source: xr.Dataset, store: Any, link: str) -> None:
        self.name, self._source, self._link = name, source, link
        self.times = times(source["time"]) if "time" in source.sizes else np.empty(0)
        self._store = store.create_group(name)
        self._mesh = mesh = Mesh(np.isfinite(source["depth"].values), source.sizes.get("sigma", 1))
        self._plan = [along[mesh.wet] for along in places(run, source)]
        self._grids: dict[int, Element] = {}
        width, count = mesh.cells_a_layer, mesh.layers
        kind = np.int32 if mesh.nodes * mesh.levels < 2**31 else np.int64
        self._cells = self._store.create_dataset("cells", (width * count, mesh.corners), kind)
        for layer in range(count):
            self._cells[layer * width : (layer + 1) * width] = mesh.layer(layer)

    def grid_at(self, time: float) -> Element:
        """The last snapshot up to that time, or else the first: ParaView's own rule."""
        index = max(0, int(np.searchsorted(self.times, time, side="right")) - 1)
        if index not in self._grids:
            state = self._source.isel(time=index, missing_dims="ignore")
            levels = _LEVELS[self.name](state, self._mesh.wet)
            grid = self._grid(self._write(self._store.create_group(str(index)), levels))
            if "time" in state:
                stamp = SubElement(grid, "Attribute", Name=f"{self.name}_time", Center="Grid")
                item = SubElement(stamp, "DataItem", Format="XML", Dimensions="1", Precision="8")
                item.text = f"{self.times[index]:.14g}"
            self._grids[index] = grid
        return self._grids[index]

    def _grid(self, stored: dict[str, Any]) -> Element:
        grid = Element("Grid", Name=self.name, GridType="Uniform")
        topology = SubElement(grid, "Topology", TopologyType=self._mesh.shape)
        topology.set("NumberOfElements", str(len(self._cells)))
        topology.set("NodesPerElement", str(self._mesh.corners))
        self._refer(topology, self._cells)
        self._refer(SubElement(grid, "Geometry", GeometryType="XYZ"), stored.pop("points"))
        for field, values in stored.items():
            kind = "Vector" if values.ndim == 2 else "Scalar"
            attribute = SubElement(grid, "Attribute", Name=field, AttributeType=kind, Center="Node")
            self._refer(attribute, values)
        return grid

    def _write(self, group: Any, levels: Iterator[Level]) -> dict[str, Any]:
        nodes, stored = self._mesh.nodes, dict[str, Any]()
        for index, level in enumerate(levels):
            fields = dict(level)
            # Doubles, as a float would round a UTM northing to half a metre.
            fields["points"] = np.column_stack([*self._plan, fields.pop("z")])
            for name, values in fields.items():
                if name not in stored:
                    shape = (nodes * self._mesh.levels, *values.shape[1:])
                    stored[name] = group.create_dataset(name, shape, values.dtype)
                stored[name][index * nodes : (index + 1) * nodes] = values
        return stored

    def _refer(self, parent: Element, values: Any) -> None:
        item = SubElement(parent, "DataItem", Format="HDF", Precision=str(values.dtype.itemsize))
        item.set("NumberType", "Float" if values.dtype.kind == "f" else "Int")
        item.set("Dimensions", " ".join(map(str, values.shape)))
        item.text = f"{self._link}:{values.name}"


def _lifted_depth(state: xr.Dataset, wet: np.ndarray) -> Floats:
    return np.asarray((state["depth"].astype(np.float64) - state.get("uplift", 0)).values[wet])


def _bed(state: xr.Dataset, wet: np.ndarray) -> Iterator[Level]:
    fields = {name: state[name].values[wet] for name in ("depth", "uplift") if name in state}
    yield {"z": -_lifted_depth(state, wet), **fields}


def _surface(state: xr.Dataset, wet: np.ndarray) -> Iterator[Level]:
    fields = {name: state[name].values[wet] for name in ("eta", "phi") if name in state}
    yield {"z": fields["eta"], **fields}


def _volume(state: xr.Dataset, wet: np.ndarray) -> Iterator[Level]:
    depth, eta = _lifted_depth(state, wet), state["eta"].values[wet]
    # A few large reads are quicker than one for each level.
    count = max(1, 2**20 // wet.size)
    for first in range(0, state.sizes["sigma"], count):
        some = state.isel(sigma=slice(first, first + count))
        flow = (some[name].values[:, wet] for name in ("u", "v", "w", "pressure", "phi"))
        for sigma, *velocity, pressure, phi in zip(some["sigma"].values, *flow, strict=True):
            z = sigma * (depth + eta) - depth
            yield {"z": z, "velocity": np.column_stack(velocity), "pressure": pressure, "phi": phi}


_LEVELS = {"bed": _bed, "surface": _surface, "volume": _volume}


def _together(parts: list[_Part], time: float) -> Element:
    """All parts are there at every time. With a series each, they would come and go."""
    state = Element("Grid", Name="waves", GridType="Collection", CollectionType="Spatial")
    state.extend([part.grid_at(time) for part in parts])
    return state


def _series(moments: Floats, grid_at: Callable[[float], Element]) -> Element:
    series = Element("Grid", Name="series", GridType="Collection", CollectionType="Temporal")
    for time in moments:
        grid = copy(grid_at(time))
        grid.insert(0, Element("Time", Value=f"{time:.14g}"))
        series.append(grid)
    return series if moments.size else grid_at(0)


def _write_index(run: Run, grid: Element, path: Path) -> None:
    root = Element("Xdmf", Version="2.0")
    SubElement(root, "Domain").append(grid)
    SubElement(root, "Information", Name="title", Value=printable(run.title))
    ElementTree.indent(root, " ")
    ElementTree.ElementTree(root).write(path, "utf-8", xml_declaration=True)


def _write(request: Request, sources: dict[str, xr.Dataset], target: Path) -> list[Path]:
    """Each part also gets a file of its own, since readers rename blocks from time to time."""
    run = request.run
    singles = [target.with_stem(f"{target.stem}_{name}") for name in sources]
    # Readers split the link at a colon, and trip over other signs.
    numbers = target.with_name(quote(os.fsencode(f"{target.name}.h5"), safe=""))
    for path in (*singles, numbers):
        check_target(request, path)
    # Through Python's file, a full disk is an OSError like any other.
    with replacing(numbers) as path, path.open("r+b") as file, h5py.File(file, "w") as store:
        parts = [_Part(run, *named, store, numbers.name) for named in sources.items()]
        moments = np.unique(np.concatenate([part.times for part in parts]))
        grids = [_series(moments, partial(_together, parts))]
        grids += [_series(part.times, part.grid_at) for part in parts]
    for grid, index in zip(grids, (target, *singles), strict=True):
        with replacing(index) as path:
            _write_index(run, grid, path)
    return [*singles, numbers]


def _prepare(request: Request) -> Writer:
    run, span = request.run, (request.options.start, request.options.end)
    sources = {"surface": within(run.surface, "eta", *span)}
    if run.holds("volume"):
        with suppress(InputError):
            sources["volume"] = within(run.group("volume", "volume"), "eta", *span)
        if "volume" not in sources:
            note("left out the volume, which has no snapshot at those times")
    sources["bed"] = sources["surface"][["depth", *["uplift"] * run.holds("uplift")]]
    for name, source in list(sources.items()):
        if Mesh(np.isfinite(source["depth"].values), 1).cells_a_layer == 0:
            if name != "volume":
                raise UnsuitableError("no cell of the grid lies wholly in the water")
            note("left out the volume, which has no cell wholly in the water")
            del sources[name]
    if "volume" in sources and not np.array_equal(sources["volume"].time, sources["surface"].time):
        note("the surface and the volume have different times: each stands still between its own")
    return partial(_write, request, sources)


FORMAT = Format((".xdmf", ".xmf"), {"waves": Product(_prepare)})
