"""Numbers and records as a program compiled with gfortran writes them."""

import math
import struct
from typing import IO

import numpy as np
from numpy.typing import ArrayLike, NDArray

from undula._errors import InputError

MARKER = 4
"""The size in bytes of the count before a record, and of the one after it."""

_LONGEST_RECORD = 2**31 - 9


def _not_finite(value: float) -> str:
    return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"


def exponential(values: ArrayLike) -> NDArray[np.uint8]:
    """A row of 16 characters for each value, by the edit descriptor E16.6E3."""
    numbers = np.ravel(values).astype(np.float64)
    finite = np.isfinite(numbers)
    # C rounds to the same six digits, but puts the point after the first: +d.ddddde+xx[x].
    plain = "%+-13.5e" * numbers.size % tuple(np.where(finite, numbers, 0).tolist())
    given = np.frombuffer(plain.encode(), np.uint8).reshape(-1, 13)
    digits = given[:, 10:].astype(np.int64) - ord("0")
    power = np.where(digits[:, 2] < 0, digits[:, :2] @ [10, 1], digits @ [100, 10, 1])
    power = np.where(given[:, 9] == ord("-"), -power, power) + (numbers != 0)
    text = np.tile(np.frombuffer(b"   0.000000E+000", np.uint8), (numbers.size, 1))
    text[given[:, 0] == ord("-"), 2] = ord("-")
    text[:, 5], text[:, 6:11] = given[:, 1], given[:, 3:8]
    text[power < 0, 12] = ord("-")
    text[:, 13:] = abs(power)[:, None] // [100, 10, 1] % 10 + ord("0")
    words = "".join(_not_finite(value).rjust(16) for value in numbers[~finite].tolist())
    text[~finite] = np.frombuffer(words.encode(), np.uint8).reshape(-1, 16)
    return text


def listed(value: float) -> str:
    """A double in list-directed output: 17 digits in 26 characters."""
    if not math.isfinite(value):
        return _not_finite(value).rjust(26)
    digits, _, exponent = f"{value:.16e}".partition("e")
    if -1 <= (power := int(exponent)) < 17:
        return f"{value:#21.{16 - power}f}     "
    return f"{digits}E{power:+04d}".rjust(26)


def ten_wide(value: float) -> str:
    """A number as F10.6, with fewer decimals where it would touch its neighbour or overflow."""
    if not math.isfinite(value):
        return _not_finite(value).rjust(10)
    texts = (f"{value:.{decimals}f}" for decimals in range(6, -1, -1))
    return next((text for text in texts if len(text) < 10), f"{value:.1e}").rjust(10)


def require_record_fits(size: int, remedy: str) -> None:
    """Refuse a record of so many bytes that it would be split, which scripts do not expect."""
    if size > _LONGEST_RECORD:
        raise InputError(f"a record of {size / 2**30:.3g} GiB is over the format's 2 GiB: {remedy}")


def marker(size: int) -> bytes:
    return struct.pack("<i", size)


def doubles(values: ArrayLike) -> bytes:
    return np.asarray(values, "<f8").tobytes()


def write_record(file: IO[bytes], *parts: bytes) -> None:
    count = marker(sum(map(len, parts)))
    file.writelines([count, *parts, count])
