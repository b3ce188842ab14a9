"""Which of the wavespectra package's readers takes a file, and what each needs checked."""

import gzip
import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import xarray as xr

from undula._errors import InputError

_SATURATION = 5.0e-4  # Phillips' range is this over f^5, in m²/Hz with f in Hz.


@dataclass(frozen=True)
class Format:
    sign: bytes  # a pattern that the start of such a file holds
    read: Callable[[list[Path]], Any]
    takes_several: bool = False
    is_magnetic: bool = False  # Its directions are those of the instrument's own compass.


def _wavespectra(name: str) -> Any:
    import wavespectra  # It takes long to load, and no other command needs it.

    return getattr(wavespectra, f"read_{name}")


def _one(name: str) -> Callable[[list[Path]], Any]:
    return lambda paths: _wavespectra(name)(str(paths[0]))


def _several(name: str) -> Callable[[list[Path]], Any]:
    """A list keeps the readers from taking a name for a pattern."""
    return lambda paths: _wavespectra(name)(list(map(str, paths)))


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        is_packed = file.read(2) == b"\x1f\x8b"
        file.seek(0)
        return (gzip.GzipFile(fileobj=file) if is_packed else file).read(2**16)


def _swan(paths: list[Path]) -> Any:
    spectra = _wavespectra("swan")(str(paths[0]), as_site=True)
    is_dated = re.search(rb"(?m)^TIME", _start_of(paths[0]))
    return spectra if is_dated else spectra.isel(time=0, drop=True)


def _funwave(name: str) -> Callable[[list[Path]], Any]:
    def read(paths: list[Path]) -> Any:
        spectra = _one(name)(paths)
        if "dir" not in spectra.dims:
            raise ValueError("wavespectra would drop its one direction")
        return spectra

    return read


def _spotter(paths: list[Path]) -> Any:
    kind = "json" if _start_of(paths[0]).lstrip().startswith(b"{") else "csv"
    return _wavespectra("spotter")(list(map(str, paths)), filetype=kind)


def _datawell(paths: list[Path]) -> Any:
    """The reader needs a time in each name. Files with none become records in the order given."""
    if all("}" in path.stem for path in paths):
        return _several("datawell")(paths)
    with tempfile.TemporaryDirectory(prefix="undula-post-") as folder:
        links = [Path(folder, f"buoy}}{np.datetime64(n, 'D')}.spt") for n in range(len(paths))]
        for link, path in zip(links, paths, strict=True):
            link.symlink_to(path)
        return _several("datawell")(links).drop_vars("time").squeeze()


def _are_seas(density: xr.DataArray) -> bool:
    """Whether most records fall off on both sides of a peak, by the program's rule for NDBC."""
    frequency, peak = density["freq"], density.max("freq")
    ceiling = (peak / 10).where(frequency < 0.035, 5 * _SATURATION / frequency**5)
    return bool(2 * (density > ceiling).any("freq").sum() <= (peak > 0).sum())


def _ndbc(paths: list[Path]) -> Any:
    """Its files of directions have the header of its densities, and 999 marks a gap in all."""
    from wavespectra.input.ndbc import from_ndbc

    order = "the densities alone, or those and then alpha1, alpha2, r1 and r2"
    if len(paths) not in (1, 5):
        raise ValueError(f"it takes {order}")
    tables = [
        _wavespectra("ndbc_ascii")(str(path))["efth"].isel(dir=0, drop=True) for path in paths
    ]
    density, *rest = xr.align(*(table.where(table != 999) for table in tables), join="left")
    header = _start_of(paths[0]).partition(b"\n")[0]
    if re.search(rb"alpha|r[12]", header) or not _are_seas(density):
        raise ValueError(f"its values are like directions or spreads. Give {order}")
    if not rest:
        return density
    first, second, r1, r2 = rest
    if max(r1.max(), r2.max()) > 100 or min(first.max(), second.max()) <= 1:
        raise ValueError(f"the files are out of order. Give {order}")
    full = 100 if r1.max() > 1 else 1  # Historical files have r1 and r2 in per cent.
    series = {"mean_wave_dir": first, "principal_wave_dir": second}
    series |= {"wave_spectrum_r1": r1 / full, "wave_spectrum_r2": r2 / full}
    whole = xr.Dataset(series | {"spectral_wave_density": density}).rename(freq="frequency")
    # A band with no energy has no direction.
    return from_ndbc(whole)["efth"].where(density != 0, 0)


FORMATS = {
    "netcdf": Format(rb"\A(CDF[\x01\x02\x05]|\x89HDF)", lambda paths: xr.open_dataset(paths[0])),
    "ww3": Format(rb"\A'WAVEWATCH III SPECTRA'", _one("ww3_station")),
    "swan": Format(rb"\ASWAN", _swan),
    "triaxys": Format(
        rb"(?s)TRIAXYS BUOY.*DIRECTIONAL SPECTRUM", _several("triaxys"), True, is_magnetic=True
    ),
    "datawell": Format(
        rb"\A([-+.\dEe \t]+\r?\n){12}([-+.\dEe \t]+,){5}", _datawell, True, is_magnetic=True
    ),
    "spotter": Format(rb'"frequencyData"|"spotterId"|\A[^\n]*varianceDensity_', _spotter, True),
    "obscape": Format(rb"Rows \[Hz\]", _several("obscape"), True),
    "awac": Format(rb"\$PNOR[WEF]", _one("awac"), is_magnetic=True),
    "octopus": Format(rb"\A[^\n]*\nnfreqs?,", _one("octopus")),
    "ndbc": Format(rb"\A#?YY(YY)? +MM", _ndbc, True),
    "funwave": Format(rb"(?i)\A\s*\d+\s+\d+[^\n]*numfreq", _funwave("funwave")),
    "funwave_new": Format(rb"(?i)\A\s*\d+[^\n\d]*(numfreq|comp)", _funwave("funwave_new")),
    "xwaves": Format(rb"\AMATLAB", _one("xwaves")),
    "json": Format(rb'\A\s*\{\s*"(coords|attrs|dims|data_vars)"', _one("json")),
}


def find_format(path: Path) -> str:
    try:
        start = _start_of(path)
    except EOFError:
        raise InputError(f"{path} is cut short") from None
    for name, form in FORMATS.items():
        if re.search(form.sign, start):
            return name
    raise InputError(
        f"{path} has no format that is known by its start. Name it with --format: "
        f"{', '.join(FORMATS)}. A table of densities needs no converting: name it in waves.file"
    )
