"""`undula-post convert`: spectra that the program does not read, into NetCDF that it does."""

import argparse
from pathlib import Path

import numpy as np
import xarray as xr

from undula._errors import InputError
from undula._post.files import file_for, refuse_existing, refuse_inputs, replacing
from undula._post.messages import note, say, warn
from undula._post.spectrum_files import FORMATS, find_format
from undula._wave_spectra import as_spectra, to_netcdf

_MOST_LISTED = 12
_OWN_FORMATS = ("swan", "ndbc", "funwave")


def convert(arguments: argparse.Namespace) -> None:
    sources: list[Path] = arguments.spectra
    for source in (source for source in sources if not source.is_file()):
        raise InputError(f"{source} is not a file on this machine. Check the path")
    target = file_for(sources[0], arguments.output, (".nc",))
    refuse_inputs(target, sources)
    refuse_existing(target, arguments.overwrite)
    name = arguments.format or find_format(sources[0])
    spectra = _to_true_north(_read(name, sources), name, arguments.declination)
    with replacing(target, arguments.overwrite) as partial:
        partial.write_bytes(to_netcdf(spectra))
    note(f"{sources[0]}: read as {name}: {_describe(spectra)}")
    say(str(target))


def _read(name: str, sources: list[Path]) -> xr.DataArray:
    form, first = FORMATS[name], sources[0]
    if len(sources) > 1 and not form.takes_several:
        raise InputError(f"files of the format {name} are converted one at a time")
    try:
        # No reader takes a full path for an address.
        data = form.read([source.absolute() for source in sources])
        spectra = as_spectra(str(first), data).compute()
    except (InputError, MemoryError):
        raise
    except Exception as error:  # The readers raise whatever a strange file happens to cause.
        remedy = "Check that it is whole, and as it was written"
        if name in _OWN_FORMATS:
            remedy = "The program reads this format itself, when waves.file names it"
        cause = str(error).rstrip(".") or type(error).__name__
        raise InputError(f"{first} cannot be read as {name}: {cause}. {remedy}") from error
    if not (spectra > 0).any():
        raise InputError(f"{first} has no spectrum with any energy. Check its sites and times")
    return spectra


def _to_true_north(spectra: xr.DataArray, name: str, declination: float | None) -> xr.DataArray:
    if "dir" not in spectra.dims:
        return spectra
    if declination is None and FORMATS[name].is_magnetic:
        warn(
            f"directions of the format {name} count from magnetic north, unless the instrument "
            "was set to correct them. Give the site's --declination, or 0 if it was"
        )
    turned = (spectra["dir"].to_numpy() + (declination or 0)) % 360
    return spectra.assign_coords(dir=("dir", turned, spectra["dir"].attrs))


def _describe(spectra: xr.DataArray) -> str:
    """With what the keys `record` and `site` choose between."""
    sizes, frequencies = spectra.sizes, spectra["freq"].to_numpy()
    parts = [
        f"{frequencies.size} frequencies from {frequencies.min():.4g} to {frequencies.max():.4g}"
    ]
    parts[0] += f" {spectra['freq'].attrs['units']}"
    parts.append(f"{sizes.get('dir', 'no')} directions")
    parts += [
        f"{sizes[dim]} {word}"
        for dim, word in (("site", "sites"), ("time", "records"))
        if sizes.get(dim, 1) > 1
    ]
    if "time" in spectra.coords:
        dates = np.datetime_as_string(np.unique(np.sort(spectra["time"].to_numpy())[[0, -1]]), "m")
        parts.append(f"{' to '.join(dates)} UTC")
    lines = [", ".join(parts)]
    if sizes.get("site", 1) > 1 and {"lon", "lat"} <= spectra.coords.keys():
        places = zip(spectra["lon"].to_numpy(), spectra["lat"].to_numpy(), strict=True)
        lines += [f"  site {n}: {x:.7g}, {y:.7g}" for n, (x, y) in enumerate(places, 1)]
    if len(lines) > _MOST_LISTED + 1:
        lines[_MOST_LISTED + 1 :] = [
            "  The file's variables lon and lat have the places of the rest."
        ]
    return "\n".join(lines)
