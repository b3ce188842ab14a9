"""Spectral Wave Data, for a periodic case on a level bed: shape 2 for a flume, 5 for a basin."""

import struct
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import numpy as np
import scipy
from numpy.typing import NDArray

from undula import __version__
from undula._errors import InputError, UnsuitableError
from undula._grading import is_even
from undula._post.export.volume_flow import advised_interval, coarsest_interval
from undula._post.products import Product, Products, Writer, writing
from undula._post.request import Request
from undula._post.run import Run
from undula._post.words import warn
from undula._series import Floats, even_span, extremes, times

Spectrum = NDArray[np.complex128]

_MOST_GROWTH = 3.5
"""A mode's potential may grow by e to this power up to the highest crest. Shorter modes, which
would turn noise into velocity, are left out."""
_LARGEST_MISFIT = 0.01


def _require_periodic_and_level(run: Run) -> None:
    case, depth = run.case, run.depth.values
    reasons = {
        "it is not periodic along every axis": not all(map(run.is_periodic, run.axes)),
        "it has structures or land": run.holds("structures") or not (depth > 0).all(),
        "its bed is not level": np.ptp(depth) > 1e-6 * depth.max(),
        "its bed moves": case.uplift,
        "it has a current": any(case.current),
        "it has a pressure on its surface": case.pressure,
        "it has friction": isinstance(case.keys.get("friction"), dict),
        "its grid is graded": not all(is_even(run.surface[axis].values) for axis in run.axes),
    }
    for reason in (reason for reason, holds in reasons.items() if holds):
        raise UnsuitableError(
            f"SWD holds only free waves that are periodic on a level bed, and {reason}. "
            "--format openfast and openfoam take any case"
        )


class _Modes:
    """The Fourier modes of a periodic grid, in the order of `rfft2`."""

    def __init__(self, run: Run, highest: float) -> None:
        """`highest` is the greatest elevation in metres, up or down."""
        self.shape = run.depth.shape
        self.gravity, self.depth = run.case.gravity, float(run.depth[0, 0])
        self.corner = [float(run.surface[axis][0]) for axis in "xy"]
        self.steps = [2 * np.pi / np.ptp(run.positions(axis)) for axis in run.axes]
        ny, nx = self.shape
        self.counts = [(nx - 1) // 2, (ny - 1) // 2]  # They leave out the wave of two nodes.
        jx, jy = np.arange(nx // 2 + 1), np.rint(np.fft.fftfreq(ny) * ny)[:, None]
        self.kx, self.ky = jx * self.steps[0], jy * self.steps[-1]
        self.k = np.hypot(self.kx, self.ky)
        self.is_stored = (jx <= self.counts[0]) & (abs(jy) <= self.counts[1])
        self.is_fitted = self.is_stored & (self.k * highest <= _MOST_GROWTH)
        self._tanh = np.tanh(self.k * self.depth)
        reach = self.k[self.is_fitted].max() * highest
        self._terms = next(n for n in range(1, 99) if reach**n < 1e-8 * scipy.special.factorial(n))

    def field(self, spectrum: Spectrum) -> Floats:
        return scipy.fft.irfft2(spectrum, self.shape)

    def on_surface(self, at_zero: Spectrum, eta: Floats, dz: int = 0) -> Floats:
        """A harmonic function or its derivative in z, by Taylor's series about z = 0."""
        total, power = np.zeros(self.shape), np.ones(self.shape)
        for n in range(self._terms):
            order = n + dz
            total += power * self.field(at_zero * self.k**order * self._tanh ** (order % 2))
            power *= eta / (n + 1)
        return total

    def fit(self, values: Floats, eta: Floats) -> Spectrum:
        """The spectrum at z = 0 of the harmonic function that has these values on the surface."""

        def spectrum_of(flat: Floats) -> Spectrum:
            return np.asarray(scipy.fft.rfft2(flat.reshape(self.shape)) * self.is_fitted)

        def lifted(flat: Floats) -> Floats:
            return self.field(spectrum_of(self.on_surface(spectrum_of(flat), eta))).ravel()

        operator = scipy.sparse.linalg.LinearOperator((eta.size,) * 2, lifted, dtype=np.float64)
        wanted = self.field(spectrum_of(values)).ravel()
        atol = 1e-7 * float(np.linalg.norm(wanted - wanted.mean()))
        found, _ = scipy.sparse.linalg.gmres(
            operator, wanted, wanted, rtol=1e-12, atol=atol, restart=200, maxiter=2
        )
        return spectrum_of(found)

    def amplitudes(self, spectrum: Spectrum) -> bytes:
        """SWD's coefficients of exp(-i k·x), with jy from -ny to ny running fastest."""
        x0, y0 = self.corner
        own = np.conj(spectrum) * np.exp(1j * (self.kx * x0 + self.ky * y0)) / np.prod(self.shape)
        own[:, 1:] *= 2
        nx, ny = self.counts
        return bytes(own[np.arange(-ny, ny + 1), : nx + 1].T.astype("<c8").tobytes())


def _arrays(modes: _Modes, eta: Floats, phi: Floats) -> tuple[list[Spectrum], float]:
    """The elevation, the potential and their rates, and the share of phi that the fit misses."""
    h, c = scipy.fft.rfft2(eta) * modes.is_stored, modes.fit(phi, eta)
    u, v = (modes.on_surface(1j * k * c, eta) for k in (modes.kx, modes.ky))
    w = modes.on_surface(c, eta, dz=1)
    rise = w - u * modes.field(1j * modes.kx * h) - v * modes.field(1j * modes.ky * h)
    rate = modes.fit(-modes.gravity * eta - (u**2 + v**2 + w**2) / 2, eta)
    misfit = np.abs(modes.on_surface(c, eta) - phi).max() / (np.ptp(phi) or 1)
    return [h, scipy.fft.rfft2(rise), c, rate], float(misfit)


def _header(run: Run, modes: _Modes, time: Floats) -> Iterator[bytes]:
    case = str(run.surface.attrs["case"]).encode()
    program, date = f"Undula {__version__}".ljust(30), f"{datetime.now():%Y:%m:%d %H:%M:%S} "
    at_zero, fully_nonlinear = 1, -1
    yield struct.pack("<fiii", 37.0221, 100, 2 if run.is_flume else 5, at_zero)
    yield struct.pack("<30s20si", program.encode(), date.encode(), len(case)) + case
    yield struct.pack(
        "<ffiifi", modes.gravity, 1, 0, time.size, np.diff(time).mean(), fully_nonlinear
    )
    axes = len(run.axes)
    yield struct.pack(f"<{axes}i{axes}ff", *modes.counts[:axes], *modes.steps, modes.depth)


def _prepare(request: Request) -> Writer:
    run = request.run
    _require_periodic_and_level(run)
    surface = request.within(run.surface[["eta", "phi"]])
    surface = surface.isel(time=even_span(times(surface["eta"])))
    time = times(surface["eta"])
    if time.size < 4 or np.diff(time).max() > 1.001 * max(
        2 * coarsest_interval(run), run.case.step
    ):
        raise UnsuitableError(
            "its snapshots are too few or too far apart. Add these lines, and run the case again:\n"
            f"output:\n  surface: {{every: {advised_interval(run):.6g}}}"
        )
    highest = max(float(np.abs(end.values).max()) for end in extremes(surface["eta"]))
    if not np.isfinite(highest):
        raise InputError("the surface is not finite at some times. Leave them out with --end")
    modes = _Modes(run, highest)

    def write(target: Path) -> None:
        misfits = []
        with writing(request, target) as file:
            file.writelines(_header(run, modes, time))
            for n in range(time.size):
                eta, phi = (surface[name][n].values.astype(float) for name in ("eta", "phi"))
                arrays, misfit = _arrays(modes, eta, phi)
                file.writelines(map(modes.amplitudes, arrays))
                misfits.append(misfit)
        if max(misfits) > _LARGEST_MISFIT:
            warn(
                f"at t = {time[np.argmax(misfits)]:g} s the file's potential misses the run's by "
                f"{max(misfits):.1%} of its range. SWD cannot hold a wave that breaks"
            )

    return write


def products(_: Run) -> Products:
    return {"waves": Product(_prepare)}
