"""Linear wave theory."""

import math

import numpy as np
from numpy.typing import ArrayLike

from undula._errors import InputError
from undula._series import Floats


def wavenumber(omega: ArrayLike, depth: float, gravity: float, current: float = 0) -> Floats:
    """The wavenumber k, in rad/m, of waves whose angular frequency `omega` is above zero.

    It solves (omega − k current)² = gravity k tanh(k depth). The current is positive with the
    waves, and k is NaN where it blocks them.
    """
    for name, value in (("depth", depth), ("gravity", gravity)):
        if not (math.isfinite(value) and value > 0):
            raise InputError(f"the {name} must be a positive number, not {value}")
    if not math.isfinite(current):
        raise InputError(f"the current must be a number of metres a second, not {current}")
    return solve_dispersion(omega, depth, gravity, current)[0]


def solve_dispersion(
    omega: ArrayLike, depth: ArrayLike, gravity: float, current: float
) -> tuple[Floats, Floats]:
    """The `wavenumber`, and the group speed over the bed in m/s. Blocked waves give NaN."""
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
