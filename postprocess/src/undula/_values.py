"""The numbers in a user's array, in SI units."""

from typing import Any

import numpy as np
import xarray as xr

from undula._errors import InputError
from undula._series import Floats


def as_floats(name: str, values: Any, units: str | None = "m") -> Floats:
    """A user's numbers, with NaN for gaps. A DataArray is converted to `units`, if given.

    Other types that have labels or units are refused, as those would be dropped.
    """
    if isinstance(values, xr.DataArray):
        numbers = as_floats(name, values.to_numpy())
        _check_decoded(name, values.attrs, numbers)
        numbers[_marked_invalid(values, numbers)] = np.nan
        return numbers * _factor(name, values, units) if units else numbers
    if not isinstance(values, np.ndarray | np.number | list | tuple | int | float):
        raise InputError(
            f"{name}: cannot be a {type(values).__name__}. Give a NumPy array or a DataArray."
        )
    try:
        array: Any = np.ma.asarray(values)
    except ValueError as error:
        raise InputError(f"{name}: is no array of numbers ({error})") from None
    if array.dtype.kind not in "fiu":
        raise InputError(f"{name}: holds values of type {array.dtype}. Give real numbers.")
    return np.asarray(array.astype(np.float64).filled(np.nan))


def units_of(array: xr.DataArray) -> str:
    return str(array.attrs.get("units", array.attrs.get("unit", ""))).strip()


def require_upward(name: str, values: Any) -> None:
    if isinstance(values, xr.DataArray) and str(values.attrs.get("positive", "up")).lower() != "up":
        raise InputError(
            f"{name}: is marked positive {values.attrs['positive']}, but must be positive up. "
            "Negate it, and remove that attribute."
        )


def _factor(name: str, array: xr.DataArray, wanted: str) -> float:
    from _undula import core

    units = units_of(array) or wanted
    factor = core.conversion(units, wanted)
    if factor is None:
        raise InputError(
            f"{name}: has the units '{units}', which cannot be converted to {wanted}. Convert "
            f'it yourself, and mark it with .assign_attrs(units="{wanted}").'
        )
    return factor


def _check_decoded(name: str, attrs: dict[Any, Any], numbers: Floats) -> None:
    """Refuse packing and marks of gaps, which xarray drops from the attributes once applied."""
    gaps = [attrs[key] for key in ("_FillValue", "missing_value", "nodata") if key in attrs]
    is_packed = attrs.get("scale_factor", 1) != 1 or attrs.get("add_offset", 0) != 0
    if is_packed or any(np.isin(numbers, gap).any() for gap in gaps):
        raise InputError(
            f"{name}: holds packed values or marks of gaps. Open it with mask_and_scale=True, or "
            "decode it with xarray.decode_cf."
        )


def _marked_invalid(array: xr.DataArray, numbers: Floats) -> Any:
    """The gaps that xarray leaves in a file's values: outside CF's valid range, or never written.

    Arithmetic drops the encoding, and with it the meaning of the range.
    """
    attrs, encoding = array.attrs, array.encoding
    if "dtype" not in encoding:
        return False
    kind = np.dtype(encoding["dtype"])
    scale, offset = encoding.get("scale_factor", 1), encoding.get("add_offset", 0)
    stored = (numbers - offset) / scale
    if kind.kind in "iu":
        stored = np.rint(stored)
    ends = np.ravel(attrs.get("valid_range", [-np.inf, np.inf]))
    is_invalid = np.zeros(numbers.shape, bool)
    for end, is_beyond in (
        (np.asarray(attrs.get("valid_min", ends[0])), np.less),
        (np.asarray(attrs.get("valid_max", ends[-1])), np.greater),
    ):
        if end.dtype.kind == "i" and encoding.get("_Unsigned") == "true":
            end = end.astype(f"u{kind.itemsize}")
        if end.dtype.kind in "fiu":
            # Limits that are not of the packed type are of the unpacked values.
            is_unpacked = end.dtype.kind == "f" and kind.kind != "f"
            is_invalid |= is_beyond(numbers if is_unpacked else stored, end)
    if kind.kind in "iu" and kind.itemsize > 1 and encoding.get("_FillValue") is None:
        limits = np.iinfo(kind)
        is_invalid |= stored == (limits.max if kind.kind == "u" else -limits.max)  # NetCDF's fill
    return is_invalid
