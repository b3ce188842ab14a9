"""The shape of a harbour's mode, from the snapshots of the surface."""

import numpy as np
import xarray as xr

from undula._errors import UnsuitableError
from undula._post.answers.records import places_of
from undula._post.request import Request
from undula._series import evenly_sampled, over_points, read_block, time_blocks, times

_FEWEST_PERIODS = 8
_SAMPLES_A_PERIOD = 3


def mode_shape(request: Request, period: float, place: str, periods: list[float]) -> xr.DataArray:
    """The elevation when it is 1 at the mode's antinode in `place`. `periods` are all the modes'.

    It is the regression of the snapshots on the antinode's record, in a narrow band about `period`.
    """
    run, places = request.run, places_of(request)
    eta = request.within(run.eta)
    eta, interval = evenly_sampled(eta) if eta.sizes["time"] > 3 else (eta, np.inf)
    time, every = times(eta), min(periods + run.nominal_periods) / (2 * _SAMPLES_A_PERIOD)
    if np.ptp(time) < _FEWEST_PERIODS * period or interval > period / _SAMPLES_A_PERIOD:
        raise UnsuitableError(
            "The snapshots are too few for the shapes of all modes. Give "
            f"`output.surface: {{start: 0, every: {every:.2g}}}`."
        )
    records = places.eta[:, places.points[place]].compute().dropna(places.eta.dims[1])
    taper = np.hanning(records.sizes["time"])[:, None]
    frequency = np.fft.fftfreq(records.sizes["time"], float(np.diff(times(records)).mean()))
    gaps = [abs(period / other - 1) for other in periods if other != period]
    width = max(min([0.05, *(gap / 4 for gap in gaps)]) / period, frequency[1])
    passed = np.exp(-0.5 * ((frequency - 1 / period) / width) ** 2)
    band = np.fft.ifft(
        np.fft.fft(taper * (records - records.mean("time")).values, axis=0) * passed[:, None],
        axis=0,
    )
    antinode = int(abs(band).sum(axis=0).argmax())
    carrier = np.exp(2j * np.pi * times(records) / period)
    envelope = np.interp(time, times(records), band[:, antinode] / carrier)
    weights = (envelope * np.exp(2j * np.pi * time / period)).conj() * np.hanning(time.size)
    weights -= weights.mean()
    total = sum(weights[block] @ read_block(eta, block) for block in time_blocks(eta))
    own = records[:, antinode]
    shape = (total / (weights @ own.interp(time=time, method="cubic").fillna(0).values)).real
    return over_points(eta, shape, "elevation over that at the antinode", "1").rename("shape")
