"""Linear wave theory."""

import math

import numpy as np
from numpy.typing import ArrayLike

from undula._errors import InputError
from undula._series import Floats


def wavenumber(omega: ArrayLike, depth: float, gravity: float, current: float = 0) -> Floats:
    """The root of (omega − k current)² = g k tanh(k depth), for omega above zero.

    The current is positive with the waves. NaN where it blocks them.
    """
    for name, value in (("depth", depth), ("gravity", gravity)):
        if not (math.isfinite(value) and value > 0):
            raise InputError(f"the {name} must be a positive number, not {value}")
    if not math.isfinite(current):
        raise InputError(f"the current must be a number of metres a second, not {current}")
    if current:
        return on_current(omega, depth, gravity, current)[0]
    deep = np.asarray(omega, dtype=np.float64) ** 2 * depth / gravity
    # Newton's method from Eckart's guess, which is within 5%.
    kh: Floats = deep / np.sqrt(np.tanh(deep))
    for _ in range(5):
        tanh = np.tanh(kh)
        kh = kh - (kh * tanh - deep) / (tanh + kh * (1 - tanh**2))
    return kh / depth


def on_current(
    omega: ArrayLike, depth: ArrayLike, gravity: float, current: float
) -> tuple[Floats, Floats]:
    """The wavenumber and the group speed over the bed, or NaN for waves that make no headway."""
    omega, h = np.asarray(omega, np.float64), np.asarray(depth, np.float64)
    k, miss, speed = 0 * omega * h, omega, np.sqrt(gravity * h) + current
    # The frequency is concave in k, so Newton's method climbs from zero to the first root.
    for _ in range(100):
        k = k + miss / np.where(speed > 0, speed, np.nan)
        tanh = np.tanh(k * h)
        own = np.sqrt(gravity * k * tanh)
        speed = gravity * (tanh + k * h * (1 - tanh**2)) / (2 * own) + current
        miss = omega - own - k * current
        if not (abs(miss) > 1e-13 * omega).any():
            break
    return k, speed
