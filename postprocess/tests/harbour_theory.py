"""Linear theory of a rectangular harbour in a straight coast, under waves that come straight on.

The flow through the mouth is a sum of Chebyshev polynomials with the singularity of a sharp edge.
It is found by Galerkin's method, so that the harbour's cross modes meet the half plane's Hankel
waves. Nothing here is shared with the solver.
"""

import numpy as np
from scipy import optimize, special

GRAVITY = 9.81
_TERMS, _MODES = 4, 4000


def amplification(k, length, width, sea=None):
    """The amplitude at the middle of the back wall over that of the incident waves.

    The sea is a half plane, or else a channel that is `sea` metres wide.
    """
    a, order = width / 2, 2 * np.arange(_TERMS)[:, None]

    def transform(mu):
        return np.pi * a * (-1.0) ** (order // 2) * special.jv(order, mu * a)

    mu = np.arange(_MODES) * np.pi / a
    weight, along = np.where(mu == 0, 1, 2) / width, np.sqrt(k**2 - mu**2 + 0j)
    turn = np.exp(1j * along * length)
    cot, cosec = 1j * (turn**2 + 1) / (turn**2 - 1), 2j * turn / (turn**2 - 1)
    modes = transform(mu)
    inside = (modes * weight * cot / along) @ modes.T
    # The half plane's waves travel for mu = k sin(t), and die away for mu = k cosh(t).
    t, dt = np.linspace(0, np.pi / 2, 400, endpoint=False, retstep=True)
    travelling = transform(k * np.sin(t + dt / 2))
    t, ds = np.linspace(0, np.arccosh(mu[-1] / k), 20000, endpoint=False, retstep=True)
    dying = transform(k * np.cosh(t + ds / 2))
    outside = (1j * travelling @ travelling.T * dt + dying @ dying.T * ds) / np.pi
    if sea:
        nu = 2 * np.pi * np.arange(int(_MODES * sea / width)) / sea
        across = transform(nu)
        outside = (
            across * 1j * np.where(nu == 0, 1, 2) / sea / np.sqrt(k**2 - nu**2 + 0j)
        ) @ across.T
    flow = np.linalg.solve(inside - outside, 2 * modes[:, 0])
    return abs((weight * cosec / along) @ (modes.T @ flow))


def mode(number, length, width, depth, sea=None):
    """The period in seconds of a mode, and its amplification."""
    quarter = (number - 0.5) * np.pi / length
    found = optimize.minimize_scalar(
        lambda k: -amplification(k, length, width, sea), bounds=(quarter - 0.9 / length, quarter)
    )
    k = found.x
    return 2 * np.pi / np.sqrt(GRAVITY * k * np.tanh(k * depth)), -found.fun
