"""Readers of OceanWave3D's files, as a user's script would have them."""

import os
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.io import FortranEOFError, FortranFile

from solver import ROOT

SAMPLES = Path(os.environ.get("UNDULA_DATA", ROOT / "../shared/data"))
SAMPLES /= "oceanwave3d/results/sample_output"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason=f"no data in {SAMPLES}")

RECORDS = {
    16: "eta eta_x eta_y phi u v w w_z w_x w_y u_z u_x u_y v_z v_x v_y",
    10: "eta eta_x eta_y phi u v w w_z u_z v_z",
    9: "eta eta_x eta_y phi u v w u_z v_z",
}


def read_fort(path):
    """Its four columns, each by y and x."""
    *rows, rest = Path(path).read_text().split("\n\n")
    lines = [row.split("\n") for row in rows]
    assert (rest, {len(line) for row in lines for line in row}) == ("", {64})
    fields = [[[float(line[n : n + 16]) for line in row] for row in lines] for n in (0, 16, 32, 48)]
    return np.array(fields)


def read_ep(path):
    with FortranFile(path, header_dtype="<u4") as file:
        nx, ny = file.read_ints("<i4")
        return np.concatenate([file.read_reals("<f8").reshape(2, ny, nx) for _ in range(2)])


def read_kinematics(path, records=16):
    """All arrays are by level in time, j, i and k, so that they broadcast."""
    with FortranFile(path, header_dtype="<u4") as file:
        ranges, (dt,), (nz,) = file.read_record(("<i4", 9), "<f8", "<i4")
        i, j, m = (np.arange(a, b + 1, by) for a, b, by in ranges.reshape(3, 3))
        bed = np.moveaxis(file.read_reals("<f8").reshape(1, j.size, i.size, 1, 5), -1, 0)
        data = dict(zip(("x", "y", "h", "h_x", "h_y"), bed, strict=True))
        data["sigma"] = file.read_reals("<f8").reshape(nz)
        names = RECORDS[records].split()
        levels = [[file.read_reals("<f8") for _ in names] for _ in m]
        with pytest.raises(FortranEOFError):
            file.read_reals("<f8")
    for name, values in zip(names, zip(*levels, strict=True), strict=True):
        data[name] = np.reshape(values, (m.size, j.size, i.size, 1 if "eta" in name else nz))
    z = data["sigma"] * (data["h"] + data["eta"]) - data["h"]
    t = ((m - 1) * dt).reshape(-1, 1, 1, 1)
    return SimpleNamespace(**data, z=z, t=t, ranges=ranges.tolist())
