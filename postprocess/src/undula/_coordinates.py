"""What a DataArray's coordinates say of the places of its values."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import xarray as xr

from undula._errors import InputError
from undula._interpolation import Floats
from undula._values import as_floats, units_of

if TYPE_CHECKING:
    from pyproj import CRS

Kind = Literal["plain", "map", "grid", "degrees"]
"""A `plain` x or y does not say whether it is the map's or runs along the grid."""

# Patterns for x and for y. They match a coordinate's name, units, standard_name or axis.
_SIGNS: dict[Kind, tuple[str, str]] = {
    "degrees": (
        r"(\w+_)?lon(g|gitude)?(_\w+)?|degrees?_?e(ast)?",
        r"(\w+_)?lat(itude)?(_\w+)?|degrees?_?n(orth)?",
    ),
    "grid": ("grid_x", "grid_y"),
    "map": ("east(ing)?s?", "north(ing)?s?"),
    "plain": (r"x(_\w+)?|projection_x_coordinate", r"y(_\w+)?|projection_y_coordinate"),
}


@dataclass(frozen=True)
class Coordinate:
    axis: int  # 0 for x, 1 for y
    kind: Kind
    array: xr.DataArray

    def places(self, name: str) -> Floats:
        """In metres or degrees; or as they are written, if they name no unit."""
        label = f"{name}'s {self.array.name}"
        units = None if self.kind == "degrees" else "m"
        if not units and not units_of(self.array).lower().startswith("deg"):
            units = "degrees"
        places = as_floats(label, self.array, units)
        if not np.isfinite(places).all():
            raise InputError(f"{label}: has missing values. Give every coordinate.")
        return places

    def rounding(self, places: Floats) -> float:
        """How far its `places` may be off, for the digits that they are stored with."""
        kind = self.array.dtype if self.array.dtype.kind == "f" else np.dtype(np.float64)
        return float(np.finfo(kind).eps * np.abs(places).max() / 2)


def identify(array: xr.DataArray) -> Coordinate | None:
    """None if it is neither an x nor a y."""
    attrs = array.attrs
    words = [str(word).lower() for word in (array.name, *map(attrs.get, ("standard_name", "axis")))]
    units = units_of(array).lower()
    for kind, patterns in _SIGNS.items():
        for axis, pattern in enumerate(patterns):
            if any(re.fullmatch(pattern, word) for word in (*words, units)):
                return Coordinate(axis, "degrees" if units.startswith("deg") else kind, array)
    return None


def find_mapping(array: xr.DataArray) -> dict[Any, Any] | None:
    """The attributes of its CF grid mapping: empty if it has none, and None if that is lost."""
    named = array.attrs.get("grid_mapping") or array.encoding.get("grid_mapping") or ""
    name = str(named).partition(":")[0].strip()
    for held in [name] if name else ["spatial_ref", "crs"]:
        if held in array.coords:
            return array[held].attrs
    if not name:
        return {"crs_wkt": array.attrs["crs"]} if "crs" in array.attrs else {}
    # xarray takes a variable out of a file without its grid mapping.
    source = Path(array.encoding.get("source", "")).absolute()
    if source.is_file():
        with (
            suppress(KeyError, OSError, ValueError),
            xr.open_dataset(source, decode_cf=False) as file,
        ):
            return file[name].attrs
    return None


def read_crs(name: str, mapping: dict[Any, Any]) -> "CRS | None":
    """None unless it has a place on the Earth."""
    if not mapping.keys() & {"crs_wkt", "spatial_ref", "epsg_code", "grid_mapping_name"}:
        return None
    import pyproj

    try:
        if "epsg_code" in mapping and not mapping.keys() & {"crs_wkt", "spatial_ref"}:
            crs = pyproj.CRS(mapping["epsg_code"])
        else:
            crs = pyproj.CRS.from_cf(mapping)
    except (pyproj.exceptions.CRSError, KeyError) as error:
        raise InputError(
            f"{name}: has a coordinate system that is not known ({error}). Correct it, or remove "
            "it if x and y are the map's."
        ) from None
    return None if crs.is_engineering else crs


def from_map(map_crs: str, crs: "CRS | None", places: list[Floats]) -> list[Floats]:
    """The map's places in another system, in its units. None stands for longitude and latitude."""
    import pyproj

    change = pyproj.Transformer.from_crs(map_crs, crs or "EPSG:4326", always_xy=True)
    x, y = np.broadcast_arrays(*places)
    return [np.asarray(part, np.float64) for part in change.transform(x, y)]
