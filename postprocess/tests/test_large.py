"""Results that are larger than memory."""

import json
import os
import subprocess
import sys

import h5netcdf
import h5py
import numpy as np
import pytest

from synthetic import WAVES, ZONES, elevation, stored_case, write_result
from undula import _series, _store
from undula._post.report import pictures

FLOW = ("u", "v", "w", "dudt", "dvdt", "dwdt", "ax", "ay", "az", "pressure")
COMMANDS = [
    ["plot"],
    ["animate", "--frames", "4"],
    ["stats"],
    ["report"],
    *(["export", "--format", name] for name in ("csv", "geotiff", "xdmf")),
]
MEASURED = """
import json, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (1_000_000_000, 1_000_000_000))
from undula._post.cli import main
sys.exit(max(main(arguments) for arguments in json.loads(sys.argv[1])))
"""


def write_sparse(path, count, written):
    """Waves in the last rows; those before take no room. Each field holds 1 GB or more."""
    time, x, y = np.arange(count) / 4, np.linspace(0, 20, 41), np.linspace(0, 4, 21)
    places = {"x": np.linspace(5, 15, 40), "y": np.full(40, 2.0)}

    def group(parent, name, sizes, fixed, fields):
        node = parent.create_group(name) if name else parent
        node.dimensions = {"time": count, **sizes}
        node.create_variable("time", ("time",), data=time)
        for key, (dims, values) in fixed.items():
            node.create_variable(key, dims, data=values)
        for key, dims in fields.items():
            chunks = (written, *(sizes[dim] for dim in dims))
            field = node.create_variable(key, ("time", *dims), "f8", chunks=chunks, fillvalue=0)
            field.attrs["units"] = "m"
            last = time[-written:].reshape(-1, *[1] * len(dims))
            field[-written:] = elevation(last, np.ones(chunks[1:]), 0)

    def sites(dim):
        names = np.array([f"{dim}{n}" for n in range(40)], h5py.string_dtype())
        return {key: ((dim,), values) for key, values in (places | {"name": names}).items()}

    plan = {"x": (("x",), x), "y": (("y",), y), "depth": (("y", "x"), np.ones((21, 41)))}
    case = {"waves": WAVES, "boundaries": ZONES, "domain": {"rotation": 1}}
    with h5netcdf.File(path, "w") as file:
        file.attrs.update(format_version=1, status="complete", undula_version="0", device="cpu")
        file.attrs["case"] = stored_case(case)
        group(file, "", {"y": 21, "x": 41}, plan, {"eta": ("y", "x")})
        group(file, "gauges", {"gauge": 40}, sites("gauge"), {"eta": ("gauge",)})
        points = sites("point") | {"z": (("point",), -np.ones(40))}
        group(file, "kinematics", {"point": 40}, points, dict.fromkeys(FLOW, ("point",)))
        fields = dict.fromkeys((*FLOW, "z"), ("level", "column")) | {"eta": ("column",)}
        group(file, "columns", {"level": 3, "column": 40}, sites("column"), fields)
        fields = dict.fromkeys(("u", "v", "w", "pressure", "phi"), ("sigma", "y", "x"))
        levels = plan | {"sigma": (("sigma",), [0, 0.5, 1])}
        group(file, "volume", {"sigma": 3, "y": 21, "x": 41}, levels, fields | {"eta": ("y", "x")})


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits mapped memory so")
def test_every_command_takes_a_result_of_400_gb_in_1_gb(tmp_path):
    count = 3_200_000
    write_sparse(tmp_path / "a.h5", count, 20)
    start = ["--start", str((count - 20) / 4)]
    commands = json.dumps([[*command, "a.h5", *start] for command in COMMANDS])
    threads = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}  # each reserves memory
    done = subprocess.run(
        [sys.executable, "-c", MEASURED, commands],
        cwd=tmp_path,
        env=os.environ | threads,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    for name in ("volume.png", "columns.png", "kinematics.csv", "hm0.tif", "waves_volume.xdmf"):
        assert name in done.stdout


def test_a_whole_record_is_read_in_blocks_and_gives_the_same(post, monkeypatch):
    gauges = {str(n): (5 + n / 2, 1.0) for n in range(23)} | {"dry": (0.25, 0.0)}

    def surface(t, x, y):
        return np.where(x == 0.25, np.nan, elevation(t, x, y))

    write_result("a.h5", gauges=gauges, time=np.arange(121) / 4, surface=surface)
    whole = json.loads(post("stats", "a.h5", "--json", "--start", 0).out)["gauges"]
    sizes, select = [], _store._Array._select

    def counted(array, key):
        values = select(array, key)
        sizes.append(values.size)
        return values

    monkeypatch.setattr(_store._Array, "_select", counted)
    monkeypatch.setattr(pictures, "_MOST_FRAMES", 2)
    monkeypatch.setattr(_series, "BLOCK_VALUES", 2500)
    for command in COMMANDS:
        assert post(*command, "a.h5", "--start", 0).status == 0
    assert max(sizes) <= 10_000  # of 24,805 snapshot values and 28,824 at the gauges
    in_blocks = json.loads(post("stats", "a.h5", "--json", "--start", 0).out)["gauges"]
    for one, other in zip(whole[:-1], in_blocks[:-1], strict=True):
        for key in ("name", "hm0", "h_max", "peak_period", "amplitudes"):
            assert other[key] == pytest.approx(one[key], abs=1e-12)
